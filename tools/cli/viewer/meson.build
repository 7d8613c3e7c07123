web_files = files(
  'web/page.html',
)

cli_sources += files(
  'ease.c',
  'list.c',
  'page.c',
  'view.c',
)
cli_sources += custom_target(
  'page_text',
  input: web_files,
  output: 'page_text.c',
  command: [find_program('python3'), files('embed.py'), '@OUTPUT@', '@INPUT@'],
)
