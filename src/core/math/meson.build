core_sources += files(
  'dispatch.c',
  'maths.c',
)
