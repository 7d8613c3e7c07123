foreach name : ['float_text', 'recorder', 'trace']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: harness_test_dep)
  test(name, program, suite: 'trace', workdir: meson.current_build_dir(), timeout: 300)
endforeach
