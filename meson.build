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
private_includes = include_directories('src/core')
libm = cc.find_library('m', required: false)
# Only the header: its functions are inlined.
xxhash_package = dependency('libxxhash', required: false)
xxhash = xxhash_package.partial_dependency(includes: true, compile_args: true)
cc.has_header_symbol('xxhash.h', 'XXH3_64bits', dependencies: xxhash, required: true)

# As a subproject, Offstage is static libraries and no more: it adds nothing to its parent's install or tests.
standalone = not meson.is_subproject()

subdir('src/core')

harness_option = get_option('harness')
harness_required = standalone and harness_option.auto() ? true : harness_option
harness_needs = [
  dependency('libcjson', version: '>= 1.7.13', include_type: 'system', required: harness_required),
  dependency('libxml-2.0', include_type: 'system', required: harness_required),
  dependency('freetype2', include_type: 'system', required: harness_required),
  dependency('libjpeg', required: harness_required),
  dependency('zlib', required: harness_required),
  dependency('spng', required: harness_required),
  dependency('threads', required: harness_required),
]
has_harness = true
foreach need : harness_needs
  has_harness = has_harness and need.found()
endforeach
if has_harness
  subdir('src/harness')
  subdir('src/lua')
  subdir('tools/cli')
  meson.override_find_program('offstage', offstage_exe)
endif

if standalone
  subdir('include')
  subdir('packaging')
endif
if standalone and has_harness
  subdir('tools/bench')
  subdir('examples')
  subdir('tests')
endif
