harness_sources = []
subdir('actors')
subdir('assets')
subdir('golden')
subdir('json')
subdir('replay')
subdir('scenario')
subdir('support')
subdir('trace')

cjson = dependency('libcjson', version: '>= 1.7.13', include_type: 'system')
harness_needs = [cjson, dependency('expat'), dependency('spng'), xxhash, dependency('threads'), libm]

# Two targets from one set of objects, because each must link with the core of its own kind.
harness_static = static_library(
  'offstage-harness',
  harness_sources,
  c_args: '-D_XOPEN_SOURCE=700',
  include_directories: public_includes,
  dependencies: harness_needs,
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: true,
)
harness_shared = shared_library(
  'offstage-harness',
  link_whole: harness_static,
  link_with: core.get_shared_lib(),
  dependencies: harness_needs,
  version: meson.project_version(),
  install: true,
)
pkgconfig.generate(
  name: 'offstage-harness',
  description: 'Scenarios, traces and golden tests for Offstage',
  libraries: '-L${libdir} -loffstage-harness'.split(),
  libraries_private: harness_needs,
  requires: 'offstage',
)

offstage_harness_dep = declare_dependency(link_with: harness_static, dependencies: [offstage_dep, harness_needs])
meson.override_dependency('offstage-harness', offstage_harness_dep)
