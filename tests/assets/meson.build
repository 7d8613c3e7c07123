foreach name : ['atlas', 'float_text']
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    c_args: '-D_POSIX_C_SOURCE=200809L',
    include_directories: [private_includes, include_directories('..')],
    dependencies: [offstage_harness_dep, cmocka],
  )
  test(name, program, suite: 'assets', workdir: meson.current_build_dir(), timeout: 300)
endforeach
