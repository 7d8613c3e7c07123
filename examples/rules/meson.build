darts = executable('darts', 'darts.c', dependencies: offstage_server_dep)

if bash.found()
  test('rules', bash, args: [files('story'), darts], suite: ['examples', 'replay'])
endif
