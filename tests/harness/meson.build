harness_test_dep = declare_dependency(
  compile_args: ['-D_XOPEN_SOURCE=700', '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures')],
  include_directories: include_directories('.', '..', '../../src/harness'),
  link_with: static_library('harness-kit', 'kit.c', dependencies: [offstage_harness_dep, cmocka]),
  dependencies: [offstage_harness_dep, cmocka],
)

# For failing_alloc.h. A test that needs it is left out if the linker cannot do this.
failing_alloc_args = '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=strndup'
failing_alloc_dep = cc.has_link_argument(failing_alloc_args) ? declare_dependency(link_args: failing_alloc_args) : disabler()
