foreach name : ['compare', 'golden']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: harness_test_dep)
  test(name, program, suite: 'golden', workdir: meson.current_build_dir(), timeout: 300)
endforeach

test('command', python, args: ['-B', files('test_command.py'), offstage_exe], suite: 'golden', timeout: 300)
