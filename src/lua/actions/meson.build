lua_sources += files(
  'action.c',
  'action_manager.c',
  'animate.c',
  'composites.c',
  'director.c',
  'easings.c',
  'families.c',
  'grids.c',
  'leaves.c',
  'scheduler.c',
  'transitions.c',
)
