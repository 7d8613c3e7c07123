cli_sources += files(
  'console.c',
  'destination.c',
  'diff.c',
  'discover.c',
  'junit.c',
  'progress.c',
  'report.c',
  'review.c',
  'test.c',
  'tolerances.c',
)
