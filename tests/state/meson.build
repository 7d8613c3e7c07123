foreach name : []
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: harness_test_dep)
  test(name, program, suite: 'state', workdir: meson.current_build_dir(), timeout: 300)
endforeach
