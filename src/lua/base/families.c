#include "binding.h"

extern const class_binding ofs_lua_nodes[], ofs_lua_node_trees[], ofs_lua_scenes[], ofs_lua_events[], ofs_lua_devices[],
    ofs_lua_audio[], ofs_lua_user_defaults[], ofs_lua_file_utils[], ofs_lua_plists[], ofs_lua_http[], ofs_lua_menus[],
    ofs_lua_script_handlers[];

const class_binding *const ofs_lua_base_families[] = {
    ofs_lua_nodes,
    ofs_lua_node_trees,
    ofs_lua_scenes,
    ofs_lua_events,
    ofs_lua_devices,
    ofs_lua_audio,
    ofs_lua_user_defaults,
    ofs_lua_file_utils,
    ofs_lua_plists,
    ofs_lua_http,
    ofs_lua_menus,
    ofs_lua_script_handlers,
    NULL,
};
