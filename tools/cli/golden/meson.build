cli_sources += files(
  'console.c', 'coverage.c',
  'diff.c',
  'discover.c',
  'junit.c',
  'lint.c',
  'progress.c',
  'reports.c',
  'review.c',
  'session.c',
  'test.c',
)
