cli_sources += files(
  'replay.c',
  'verify.c',
)
