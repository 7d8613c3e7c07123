package_args = [files('check_package.py'), meson.project_source_root() / 'include']

test('headers as C', python, args: [package_args, 'headers', 'c', cc.cmd_array()], suite: 'package', timeout: 300)

cxx = find_program('c++', 'g++', 'clang++', required: false)
if cxx.found()
  test('headers as C++', python, args: [package_args, 'headers', 'c++', cxx.full_path()], suite: 'package', timeout: 300)
endif

# These read ELF symbols.
if host_machine.system() == 'linux' and find_program('nm', required: false).found()
  test('exports', python, args: [package_args, 'exports', core_shared], suite: 'package')
  # Instrumentation brings globals and imports of its own.
  if get_option('b_sanitize') == 'none' and not get_option('b_coverage')
    test('imports', python, args: [package_args, 'imports', core_shared], suite: 'package')
    test('globals', python, args: [package_args, 'globals', core_static], suite: 'package')
  endif
endif
