test('recorder', python, args: ['-B', files('test_recorder.py'), offstage_exe], suite: 'clients', timeout: 900)

if has_lua
  foreach name : ['lua_client', 'lua_replay']
    test(name, python, args: ['-B', files('test_' + name + '.py'), offstage_exe], suite: ['clients', 'replay'], timeout: 600)
  endforeach
endif
