harness_test_dep = declare_dependency(
  compile_args: ['-D_XOPEN_SOURCE=700', '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures')],
  include_directories: include_directories('.', '..', '../../src/harness'),
  link_with: static_library('harness-kit', 'kit.c', dependencies: [offstage_harness_dep, cmocka]),
  dependencies: [offstage_harness_dep, cmocka],
)
