core_sources += files(
  'clock.c',
  'hash.c',
  'snapshot.c',
  'world.c',
)
