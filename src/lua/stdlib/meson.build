lua_sources += files(
  'cjson.c',
  'costs.c',
  'garbage.c',
  'io.c',
  'library.c',
  'maths.c',
  'modules.c',
  'os.c',
  'pairs.c',
  'printing.c',
)
