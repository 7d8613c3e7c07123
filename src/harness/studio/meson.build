harness_sources += files(
  'changes.c',
  'csb.c',
  'csd.c',
  'fields.c',
  'file.c',
  'flatbuffer.c',
  'lint.c',
  'lint_events.c',
  'lint_resources.c',
  'node_changes.c',
  'resources.c',
  'track_changes.c',
)
