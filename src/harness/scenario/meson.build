harness_sources += files(
  'action_commands.c',
  'actions.c',
  'by_hand.c',
  'commands.c',
  'director_commands.c',
  'load.c',
  'nodes.c',
  'parts.c',
  'perform.c',
  'properties.c',
  'rehearsal.c',
  'snapshot.c',
)
