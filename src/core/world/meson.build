core_sources += files(
  'arguments.c',
  'clock.c',
  'error.c',
  'listeners.c',
  'profile.c',
  'random.c',
  'registry.c',
  'texts.c',
  'timers.c',
  'updates.c',
  'world.c',
)
