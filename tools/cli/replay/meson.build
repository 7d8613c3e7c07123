server_sources += files(
  'lines.c',
  'replay.c',
  'results.c',
  'server.c',
  'verify.c',
)
