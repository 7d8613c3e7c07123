foreach name : ['ease', 'view']
  test(name, python, args: ['-B', files('test_' + name + '.py'), offstage_exe], suite: 'viewer', timeout: 300)
endforeach
test('ease --check', python, args: ['-B', files('test_ease_check.py'), offstage_exe, 'Check'], suite: 'viewer', timeout: 300)
# It installs tween.js from npm.
test(
  'tween.js',
  python,
  args: ['-B', files('test_ease_check.py'), offstage_exe, 'Example'],
  suite: ['viewer', 'slow'],
  timeout: 300,
)
foreach browser : ['chromium', 'firefox']
  test(
    'page in ' + browser,
    python,
    args: ['-B', files('in_browser.py'), offstage_exe, browser],
    suite: ['viewer', 'slow'],
    priority: 1,
    timeout: 900,
  )
endforeach
