cli_sources += files(
  'diff.c',
  'discover.c',
  'review.c',
  'test.c',
)
