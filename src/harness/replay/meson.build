harness_sources += files(
  'inputs.c',
  'log.c',
  'log_reader.c',
  'match.c',
  'parameters.c',
  'recording.c',
  'replayer.c',
  'rules.c',
  'scenario_hash.c',
  'scenario_cache.c',
  'verdict.c',
)
