core_tests = include_directories('..')
actor_test_dep = declare_dependency(
  include_directories: core_tests,
  link_with: [
    static_library(
      'actor-test-support',
      files('field.c', 'random_battle.c'),
      include_directories: core_tests,
      dependencies: [offstage_dep, cmocka],
    ),
    core_test_support,
  ],
  dependencies: [offstage_dep, cmocka, xxhash],
)

foreach topic : ['fixed_defects', 'host', 'saving', 'scenarios']
  dependency = topic == 'scenarios' ? harness_test_dep : actor_test_dep
  test(topic, executable('test_' + topic, 'test_' + topic + '.c', dependencies: dependency), suite: 'actor', timeout: 300)
endforeach

battle_printers = [
  executable('print_battles', 'print_battles.c', dependencies: actor_test_dep),
  executable('print_battles_all_pairs', 'print_battles.c', dependencies: [all_pairs_dep, actor_test_dep]),
]
test('all pairs', python, args: [files('same_output.py'), battle_printers], suite: 'actor', timeout: 300)
