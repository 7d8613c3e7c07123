asset_test_support = static_library('asset-test-support', files('disk.c', 'game.c'), dependencies: harness_test_dep)

threaded_topics = ['cache', 'loading', 'replays', 'scenarios']
foreach topic : ['animations', 'atlas', 'fonts', 'pictures', 'readers'] + threaded_topics
  program = executable(
    'test_' + topic,
    'test_' + topic + '.c',
    link_with: asset_test_support,
    dependencies: [harness_test_dep, topic == 'readers' ? failing_alloc_dep : []],
  )
  suites = topic in threaded_topics ? ['assets', 'threads'] : ['assets']
  test(topic, program, suite: suites, workdir: meson.current_build_dir(), timeout: 300)
endforeach

test_animate = executable(
  'test_animate',
  'test_animate.c',
  include_directories: '../..',
  link_with: core_test_support,
  dependencies: [offstage_dep, cmocka],
)
test('animate', test_animate, suite: 'assets')
test('atlas command', python, args: [files('test_command.py'), offstage_exe], suite: 'assets')
