harness_sources += files(
  'action.c',
  'action_manager.c',
  'animate.c',
  'animate_3d.c',
  'argument.c',
  'calls.c',
  'director.c',
  'scheduler.c',
  'transition.c',
)
