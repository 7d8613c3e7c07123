foreach profile : ['cocos2d-x-3.17', 'cocos2d-x-4.0', 'standard']
  arguments = ['test', meson.current_source_dir(), '--profile', profile]
  test('actions under ' + profile, offstage_exe, args: arguments, suite: 'lua')
endforeach
test('crashes in actions', offstage_exe, args: ['test', meson.current_source_dir() / '../crashes'], suite: 'lua')
