harness_sources += files(
  'parse.c',
  'place.c',
  'syntax.c',
  'values.c',
)
