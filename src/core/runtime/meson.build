core_sources += files(
  'archive.c',
  'arguments.c',
  'error.c',
  'listeners.c',
  'profile.c',
  'random.c',
  'registry.c',
  'saving.c',
  'tables.c',
  'texts.c',
)
