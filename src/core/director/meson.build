core_sources += files(
  'director.c',
  'recipes.c',
  'saving.c',
  'stack.c',
  'transition.c',
)
