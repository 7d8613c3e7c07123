core_sources += files(
  'director.c',
  'recipes.c',
  'stack.c',
  'transition.c',
)
