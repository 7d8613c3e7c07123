# For CMake's find_package(offstage). They are plain templates, so CMake is not needed to install them.
cmake_values = {
  'VERSION': meson.project_version(),
  'POINTER_SIZE': cc.sizeof('void *'),
  'HAS_HARNESS': has_harness.to_int(),
  'HAS_LUA': (has_harness and has_lua).to_int(),
  'BINDIR': get_option('prefix') / get_option('bindir'),
  'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
  'LIBDIR': get_option('prefix') / get_option('libdir'),
}
foreach name : ['offstage-config.cmake', 'offstage-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_values,
    install_dir: get_option('libdir') / 'cmake/offstage',
  )
endforeach
