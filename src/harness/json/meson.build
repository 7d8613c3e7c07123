harness_sources += files(
  'parse.c',
  'place.c',
  'values.c',
)
