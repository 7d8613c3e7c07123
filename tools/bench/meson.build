# What links this has a core whose actors compare all pairs.
all_pairs_dep = declare_dependency(
  link_whole: static_library('all-pairs', 'all_pairs.c', include_directories: [public_includes, private_includes]),
)

bench_sources = files('battle.c', 'lifelike.c', 'main.c', 'studio.c', 'traces.c', 'workloads.c')
bench_args = '-DSTUDIO_FILES="@0@"'.format(meson.project_source_root() / 'fixtures/studio/own')
offstage_bench = executable('offstage-bench', bench_sources, c_args: bench_args, dependencies: offstage_harness_dep)
executable('offstage-bench-all-pairs', bench_sources, c_args: bench_args, dependencies: [all_pairs_dep, offstage_harness_dep])

# Only that each workload still reaches its closed form: no time is judged.
foreach workload : ['move', 'mixed', 'varied', 'churn', 'mixed+world', 'rollback', 'trace-cjson']
  test(workload, offstage_bench, args: [workload, 'standard', '100', '1'], suite: 'bench')
endforeach
foreach workload : ['load-csb', 'load-csd']
  test(workload, offstage_bench, args: [workload, 'standard', '4', '1'], suite: 'bench')
endforeach
test('battle', offstage_bench, args: ['battle', 'standard', '200', '1'], suite: 'bench', timeout: 120)
# Enough nodes for the paths that prefetch.
foreach profile : ['standard', 'cocos2d-x-3.17']
  foreach workload : ['loops', 'paths', 'popups', 'eased', 'keys', 'lone-keys']
    test(workload + ' ' + profile, offstage_bench, args: [workload, profile, '300', '1'], suite: 'bench')
  endforeach
  test('large ' + profile, offstage_bench, args: ['mixed', profile, '5000', '1'], suite: 'bench', timeout: 120)
endforeach
foreach workload : ['popups', 'eased']
  test('large ' + workload, offstage_bench, args: [workload, 'standard', '5000', '1'], suite: 'bench', timeout: 120)
endforeach

if has_lua
  script_bench = executable(
    'offstage-bench-script',
    'script.c',
    c_args: '-D_XOPEN_SOURCE=700',
    include_directories: harness_includes,
    dependencies: offstage_lua_dep,
  )
  fireflies_match = meson.project_source_root() / 'examples/fireflies/tests/match.scenario.json'
  test('script', script_bench, args: [fireflies_match, '4000'], suite: 'bench', timeout: 120)
endif
