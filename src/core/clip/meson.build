core_sources += files(
  'engine_stepping.c',
  'exact_stepping.c',
  'keyframes.c',
  'keys.c',
  'player.c',
  'saving.c',
  'system.c',
)
