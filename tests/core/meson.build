core_test_support = static_library(
  'core-test-support',
  files('notation.c', 'random_action.c', 'random_play.c', 'seeds.c', 'fixture.c', 'view.c'),
  dependencies: [offstage_dep, cmocka],
)

core_topics = [
  'catalogue',
  'chaos',
  'easings',
  'frame_rates',
  'handles',
  'keyframes',
  'labels',
  'limits',
  'listeners',
  'many_actions',
  'memory',
  'nodes',
  'once',
  'playbacks',
  'retracing',
  'scenes',
  'time',
  'values',
]
foreach topic : core_topics
  program = executable(
    'test_' + topic,
    'test_' + topic + '.c',
    link_with: core_test_support,
    dependencies: [offstage_dep, cmocka, xxhash],
  )
  test(topic, program, suite: 'core', timeout: 300)
endforeach

test(
  'standard goldens',
  offstage_exe,
  args: ['test', meson.project_source_root() / 'fixtures' / 'standard'],
  suite: 'core',
)
