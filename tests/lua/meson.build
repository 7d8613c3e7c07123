if not has_lua
  subdir_done()
endif

foreach name : ['scripts', 'limits', 'methods']
  test(
    name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      'fixture.c',
      c_args: '-DSCRIPTS="@0@"'.format(meson.current_source_dir() / 'scripts'),
      dependencies: [harness_test_dep, offstage_lua_dep],
    ),
    suite: 'lua',
    timeout: 300,
  )
endforeach
test('explore', python, args: ['-B', files('test_explore.py'), offstage_exe], suite: 'lua', timeout: 600)
test('commands', python, args: ['-B', files('test_commands.py'), offstage_exe], suite: 'lua', timeout: 300)
test('depth', python, args: ['-B', files('test_depth.py'), offstage_exe], suite: 'lua')
