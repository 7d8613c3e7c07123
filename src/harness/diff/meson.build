harness_sources += files(
  'clues.c',
  'coverage.c',
  'diagnosis.c',
  'excerpt.c',
  'notes.c',
  'rename.c',
  'shift.c',
  'spread.c',
  'tolerance.c',
  'trace_diff.c',
  'trace_stream.c',
  'value.c',
)
