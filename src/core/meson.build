core_sources = []
subdir('base')
subdir('math')
subdir('runtime')
subdir('scene')
subdir('action')
subdir('director')
subdir('runner')
subdir('runner/exact')
subdir('runner/cocos')
subdir('actor')
subdir('clip')
subdir('world')

core_args = ['-DOFS_VERSION_TEXT="@0@"'.format(meson.project_version())]

# One source for every vector width.
kernel_paths = {'scalar': ['-DLANE_COUNT=1'], 'baseline': ['-DLANE_COUNT=2']}
# On Windows, GCC does not align the stack for 32-byte vectors.
if host_machine.cpu_family() == 'x86_64' and host_machine.system() != 'windows'
  kernel_paths += {'avx2': ['-DLANE_COUNT=4', '-mavx2']}
  core_args += '-DOFS_HAVE_AVX2'
endif
kernel_objects = []
foreach path, args : kernel_paths
  kernel_objects += static_library(
    'kernels-' + path,
    'math/kernels.c',
    c_args: args + ['-DKERNEL_SET=ofs_kernels_' + path],
    include_directories: [public_includes, private_includes],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ).extract_all_objects(recursive: false)
endforeach

core_static = static_library(
  'offstage',
  core_sources,
  objects: kernel_objects,
  c_args: core_args,
  include_directories: [public_includes, private_includes],
  dependencies: [libm, xxhash],
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: standalone,
)

# The command, the tests and the benchmark link statically, so that they run from anywhere.
offstage_dep = declare_dependency(link_with: core_static, include_directories: public_includes, dependencies: libm)
meson.override_dependency('offstage', offstage_dep)
