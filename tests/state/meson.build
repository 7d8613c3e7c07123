foreach topic : ['hash', 'refusals', 'rollback']
  program = executable(
    'test_' + topic,
    'test_' + topic + '.c',
    include_directories: include_directories('../core'),
    link_with: core_test_support,
    dependencies: [offstage_dep, cmocka, xxhash],
  )
  test(topic, program, suite: 'state', timeout: 300)
endforeach
