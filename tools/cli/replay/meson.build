server_sources += files(
  'lines.c',
  'replay.c',
  'results.c',
  'server.c',
  'verify.c',
)

cli_sources += files('client.c')
cli_sources += custom_target(
  'lua_client_source',
  input: '../../../clients/offstage_client.lua',
  output: 'lua_client_source.c',
  command: [find_program('python3'), files('embed_client.py'), 'lua_client_source', '@INPUT@', '@OUTPUT@'],
)
