harness_sources += files(
  'content_hash.c',
  'inputs.c',
  'log.c',
  'log_reader.c',
  'match.c',
  'parameters.c',
  'recording.c',
  'replayer.c',
  'rules.c',
  'shelf.c',
  'verdict.c',
)
