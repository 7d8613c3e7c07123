harness_sources += files(
  'archetypes.c',
  'plugin.c',
)
