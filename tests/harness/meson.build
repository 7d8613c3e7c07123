harness_test_dep = declare_dependency(
  compile_args: ['-D_XOPEN_SOURCE=700', '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures')],
  include_directories: include_directories('.', '..', '../../src/harness'),
  link_with: static_library('harness-kit', 'kit.c', dependencies: [offstage_harness_dep, cmocka]),
  dependencies: [offstage_harness_dep, cmocka],
)

# For scarcity.h. A test that needs it is left out if the linker cannot do this.
scarcity_args = '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=strndup'
scarcity_dep = cc.has_link_argument(scarcity_args) ? declare_dependency(link_args: scarcity_args) : disabler()
