package_args = [files('check_package.py'), meson.project_source_root() / 'include']

test('headers as C', python, args: [package_args, 'headers', 'c', cc.cmd_array()], suite: 'package', timeout: 300)

cxx = find_program('c++', 'g++', 'clang++', required: false)
if cxx.found()
  test('headers as C++', python, args: [package_args, 'headers', 'c++', cxx.full_path()], suite: 'package', timeout: 300)
endif

test(
  'manuals',
  python,
  args: ['-B', files('test_manuals.py'), offstage_exe, meson.project_build_root() / 'packaging'],
  depends: manual_files,
  suite: 'package',
  timeout: 120,
)

# The rest reads ELF files.
if host_machine.system() != 'linux'
  subdir_done()
endif

libraries = {
  'offstage': ['offstage.h', core_shared, core_static],
  'offstage-harness': ['harness.h', harness_shared, harness_static],
}
if has_lua
  libraries += {'offstage-lua': ['lua.h', lua_shared, lua_static]}
endif
# Instrumentation brings symbols of its own.
if get_option('b_sanitize') == 'none' and not get_option('b_coverage')
  foreach name, parts : libraries
    export_args = ['exports', parts[0], files(name + '.symbols'), parts[1], parts[2]]
    export_args += name == 'offstage-lua' ? files('offstage-harness.symbols') : []
    test('exports of ' + name, python, args: [package_args, export_args], suite: 'package')
  endforeach
  test('imports', python, args: [package_args, 'imports', core_shared], suite: 'package')
  test('globals', python, args: [package_args, 'globals', core_static], suite: 'package')
endif

test(
  'installed',
  python,
  args: ['-B', files('test_installed.py'), meson.project_source_root(), meson.project_version()],
  suite: ['package', 'slow'],
  priority: 1,
  timeout: 900,
)
