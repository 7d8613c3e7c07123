cli_sources += files(
  'console.c',
  'diff.c',
  'discover.c',
  'junit.c',
  'progress.c',
  'report.c',
  'review.c',
  'test.c',
  'tolerances.c',
)
