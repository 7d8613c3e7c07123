project(
  'offstage',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release'],
)

cc = meson.get_compiler('c')

# The same bits on every machine: no fused multiply-add, and no arithmetic wider than its type.
add_project_arguments('-ffp-contract=off', '-fno-math-errno', language: 'c')
if host_machine.cpu_family() == 'x86'
  add_project_arguments('-msse2', '-mfpmath=sse', language: 'c')
elif host_machine.cpu_family() == 's390x'
  add_project_arguments('-fexcess-precision=fast', language: 'c')
endif
add_project_arguments(
  cc.get_supported_arguments('-Wvla', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wundef'),
  language: 'c',
)

public_includes = include_directories('include')
private_includes = include_directories('src')
libm = cc.find_library('m', required: false)
# Only the header: its functions are inlined.
xxhash = dependency('libxxhash', version: '>= 0.8.0').partial_dependency(includes: true, compile_args: true)
pkgconfig = import('pkgconfig')

subdir('include')
subdir('src')
subdir('src/harness')
subdir('tools/cli')
subdir('tools/bench')
subdir('examples')
subdir('tests')
