offstage_bench = executable('offstage-bench', 'main.c', 'traces.c', 'workloads.c', dependencies: offstage_harness_dep)

# Only that each workload still reaches its closed form: no time is judged.
foreach workload : ['move', 'mixed', 'varied', 'churn', 'mixed+world', 'trace-cjson']
  test(workload, offstage_bench, args: [workload, 'standard', '100', '1'], suite: 'bench')
endforeach
# Enough nodes for the paths that prefetch.
foreach profile : ['standard', 'cocos2d-x-3.17']
  test('large ' + profile, offstage_bench, args: ['mixed', profile, '5000', '1'], suite: 'bench', timeout: 120)
endforeach
