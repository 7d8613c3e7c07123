core_sources += files(
  'memory.c',
  'names.c',
  'pool.c',
)
