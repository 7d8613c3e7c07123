foreach name : ['ease', 'view']
  test(name, python, args: ['-B', files('test_' + name + '.py'), offstage_exe], suite: 'viewer', timeout: 300)
endforeach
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
