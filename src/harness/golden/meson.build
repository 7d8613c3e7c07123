harness_sources += files(
  'compare.c',
  'expectations.c',
  'judge.c',
  'test.c',
)
