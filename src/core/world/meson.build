core_sources += files(
  'clock.c',
  'counts.c',
  'hash.c',
  'snapshot.c',
  'world.c',
)
