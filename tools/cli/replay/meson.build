cli_sources += files(
  'lines.c',
  'replay.c',
  'results.c',
  'verify.c',
)
