match_client = executable('client', 'client.c', dependencies: offstage_harness_dep)

if bash.found()
  test('match', bash, args: [files('story'), offstage_exe, match_client], suite: ['examples', 'replay'])
endif
