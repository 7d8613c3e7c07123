cli_sources = files('atlas.c', 'curve.c', 'files.c', 'jobs.c', 'list.c', 'main.c', 'options.c', 'run.c', 'terminal.c', 'tolerances.c')
subdir('ease')
subdir('golden')
subdir('init')
subdir('replay')
subdir('viewer')
subdir('worker')

offstage_exe = executable(
  'offstage',
  cli_sources,
  c_args: '-D_DEFAULT_SOURCE',
  include_directories: harness_includes,
  dependencies: [offstage_harness_dep, lua_if_built, dependency('threads'), worker_dep],
  install: true,
)
