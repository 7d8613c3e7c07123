harness_sources = []
subdir('actors')
subdir('assets')
subdir('diff')
subdir('explore')
subdir('game')
subdir('golden')
subdir('json')
subdir('keyframes')
subdir('platform')
subdir('replay')
subdir('scenario')
subdir('scripted')
subdir('simulation')
subdir('studio')
subdir('support')
subdir('trace')
subdir('view')

harness_includes = include_directories('.')
harness_needs += libm
harness_static = static_library(
  'offstage-harness',
  harness_sources,
  c_args: '-D_XOPEN_SOURCE=700',
  include_directories: public_includes,
  dependencies: [harness_needs, xxhash],
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: standalone,
)

offstage_harness_dep = declare_dependency(link_with: harness_static, dependencies: [offstage_dep, harness_needs, xxhash])
meson.override_dependency('offstage-harness', offstage_harness_dep)
