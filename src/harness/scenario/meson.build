harness_sources += files(
  'actions.c',
  'commands.c',
  'load.c',
  'nodes.c',
  'perform.c',
  'properties.c',
)
