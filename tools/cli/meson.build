offstage_exe = executable(
  'offstage',
  'diff.c',
  'discover.c',
  'main.c',
  'options.c',
  'run.c',
  'terminal.c',
  'test.c',
  c_args: '-D_DEFAULT_SOURCE',
  dependencies: [offstage_harness_dep, dependency('threads')],
  install: true,
)
