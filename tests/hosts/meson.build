# What a host may put the libraries through.
surroundings = executable('test_surroundings', 'test_surroundings.c', 'host_workflow.c', dependencies: harness_test_dep)
test('surroundings', surroundings, suite: ['hosts', 'threads'], workdir: meson.current_build_dir(), timeout: 300)

wraps = []
foreach function : ['malloc', 'calloc', 'realloc', 'strdup', 'strndup', 'fsync']
  wraps += '-Wl,--wrap=' + function
endforeach
if cc.has_multi_link_arguments(wraps)
  allocation = executable(
    'test_allocation',
    'test_allocation.c',
    'host_workflow.c',
    link_args: wraps,
    dependencies: harness_test_dep,
  )
  test('allocation', allocation, suite: 'hosts', workdir: meson.current_build_dir(), timeout: 600)
endif
