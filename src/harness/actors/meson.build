harness_sources += files(
  'cast.c',
  'part.c',
)
