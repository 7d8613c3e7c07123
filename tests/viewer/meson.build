foreach name, suites : {'ease': ['viewer'], 'view': ['viewer'], 'page': ['viewer', 'slow']}
  test(name, python, args: ['-B', files('test_' + name + '.py'), offstage_exe], suite: suites, timeout: 300)
endforeach
