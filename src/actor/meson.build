core_sources += files(
  'archetypes.c',
  'behaviour.c',
  'combat.c',
  'commands.c',
  'events.c',
  'grid.c',
  'life.c',
  'marks.c',
  'saving.c',
  'separation.c',
  'steering.c',
  'system.c',
)
