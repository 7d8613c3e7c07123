lua_sources += files(
  'buttons.c',
  'families.c',
  'layout_components.c',
  'layouts.c',
  'list_views.c',
  'pictures.c',
  'rows.c',
  'scroll_views.c',
  'texts.c',
  'widgets.c',
)
