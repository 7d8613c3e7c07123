core_sources += files(
  'system.c',
)
