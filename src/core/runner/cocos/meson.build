core_sources += files(
  'actions.c',
  'common_leaves.c',
  'composites.c',
  'easings.c',
  'leaves.c',
  'paths.c',
  'runner.c',
  'saving.c',
  'scene_switch.c',
  'target_list.c',
  'timers.c',
)
