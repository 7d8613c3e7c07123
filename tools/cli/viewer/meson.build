cli_sources += files(
  'ease.c',
  'list.c',
  'view.c',
)
