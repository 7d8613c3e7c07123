lua_sources += files(
  'audio.c',
  'device.c',
  'events.c',
  'families.c',
  'file_utils.c',
  'http.c',
  'menus.c',
  'node.c',
  'node_tree.c',
  'plists.c',
  'scene.c',
  'user_default.c',
)
