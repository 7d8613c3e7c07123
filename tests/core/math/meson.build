test('pinned', executable('test_pinned', 'test_pinned.c', dependencies: [offstage_dep, cmocka]), suite: 'math')

mpfr = dependency('mpfr', required: get_option('tests'))
if mpfr.found()
  test_accuracy = executable('test_accuracy', 'test_accuracy.c', dependencies: [offstage_dep, cmocka, mpfr])
  test('accuracy', test_accuracy, suite: 'math', timeout: 300)
endif
