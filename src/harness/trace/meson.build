harness_sources += files(
  'events.c',
  'fields.c',
  'reader.c',
  'recorder.c',
  'stream.c',
  'tracer.c',
)
