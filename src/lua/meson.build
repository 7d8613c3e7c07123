luajit = dependency('luajit', version: '>= 2.1', include_type: 'system', required: get_option('lua'))
has_lua = luajit.found()
lua_if_built = declare_dependency()
if not has_lua
  subdir_done()
endif

lua_sources = files(
  'calls.c',
  'classes.c',
  'coverage.c',
  'families.c',
  'fields.c',
  'memory.c',
  'methods.c',
  'objects.c',
  'places.c',
  'remembered.c',
  'script.c',
  'tolua.c',
  'values.c',
)
subdir('stdlib')
subdir('base')
subdir('actions')
subdir('nodes')
subdir('ui')
subdir('studio')

lua_static = static_library(
  'offstage-lua',
  lua_sources,
  c_args: '-D_XOPEN_SOURCE=700',
  include_directories: [public_includes, harness_includes],
  dependencies: [harness_needs, xxhash, luajit],
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: standalone,
)

offstage_lua_dep = declare_dependency(link_with: lua_static, dependencies: [offstage_harness_dep, luajit])
meson.override_dependency('offstage-lua', offstage_lua_dep)
lua_if_built = declare_dependency(compile_args: '-DOFS_HAVE_LUA', dependencies: offstage_lua_dep)
