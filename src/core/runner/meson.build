core_sources += files(
  'control.c',
  'objects.c',
  'playbacks.c',
  'runs.c',
  'saving.c',
  'timers.c',
)
