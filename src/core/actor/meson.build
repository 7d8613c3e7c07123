core_sources += files(
  'archetypes.c',
  'behaviour.c',
  'combat.c',
  'commands.c',
  'enemy_index.c',
  'events.c',
  'grid.c',
  'life.c',
  'saving.c',
  'separation.c',
  'steering.c',
  'system.c',
)
