harness_sources += files(
  'action_commands.c',
  'actions.c',
  'stepping.c',
  'commands.c',
  'director_commands.c',
  'load.c',
  'nodes.c',
  'plugins.c',
  'perform.c',
  'properties.c',
  'dry_run.c',
  'snapshot.c',
)
