# These also make liboffstage-server.
server_sources = files('files.c', 'jobs.c', 'options.c', 'program.c', 'terminal.c')
cli_sources = files('atlas.c', 'curve.c', 'list.c', 'main.c', 'run.c', 'tolerances.c')
subdir('ease')
subdir('explore')
subdir('golden')
subdir('init')
subdir('replay')
subdir('viewer')
subdir('worker')

server_needs = [lua_if_built, dependency('threads'), worker_dep]
server_static = static_library(
  'offstage-server',
  server_sources,
  c_args: '-D_DEFAULT_SOURCE',
  include_directories: harness_includes,
  dependencies: [offstage_harness_dep, server_needs],
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
offstage_server_dep = declare_dependency(link_with: server_static, dependencies: offstage_harness_dep)
meson.override_dependency('offstage-server', offstage_server_dep)

offstage_exe = executable(
  'offstage',
  cli_sources,
  c_args: '-D_DEFAULT_SOURCE',
  include_directories: harness_includes,
  dependencies: [offstage_server_dep, lua_if_built, dependency('threads')],
  install: true,
)
