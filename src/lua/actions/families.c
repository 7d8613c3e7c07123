#include "actions/actions.h"

const class_binding *const ofs_lua_action_families[] = {
    ofs_lua_actions,
    ofs_lua_leaf_actions,
    ofs_lua_composite_actions,
    ofs_lua_easings,
    ofs_lua_animate_actions,
    ofs_lua_grid_actions,
    ofs_lua_action_manager,
    ofs_lua_scheduler,
    ofs_lua_director,
    ofs_lua_transitions,
    NULL,
};
