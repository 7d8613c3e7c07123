harness_sources += files(
  'data.c',
  'events.c',
  'fields.c',
  'reader.c',
  'recorder.c',
  'stream.c',
  'tracer.c',
)
