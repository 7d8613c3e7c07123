foreach topic : ['hash', 'refusals', 'rollback', 'versions']
  program = executable(
    'test_' + topic,
    'test_' + topic + '.c',
    c_args: '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures'),
    include_directories: include_directories('..'),
    link_with: core_test_support,
    dependencies: [offstage_dep, cmocka, xxhash],
  )
  test(topic, program, suite: 'snapshot', timeout: 300)
endforeach
