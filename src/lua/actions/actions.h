// What the bindings of actions share.
#ifndef OFS_LUA_ACTIONS_H
#define OFS_LUA_ACTIONS_H

#include "binding.h"
#include "game/actions/action.h"

extern const class_binding ofs_lua_actions[], ofs_lua_leaf_actions[], ofs_lua_composite_actions[], ofs_lua_easings[],
    ofs_lua_animate_actions[], ofs_lua_grid_actions[], ofs_lua_action_manager[], ofs_lua_scheduler[],
    ofs_lua_director[], ofs_lua_transitions[];

// A class of action with its rows. `new` would make an action that has not been set up.
// clang-format off
#define BIND_ACTION(name, ...) {ACTION_CLASS(name), (const method[]){__VA_ARGS__, UNSUPPORTED("new"), END_OF_METHODS}}
// clang-format on

static inline double arg_duration(const method_call *call, int number) {
    return ofs_action_seconds(call->game, arg_number(call, number));
}

// For a `create`: the leaf that a builder has made, as the class that the method belongs to.
static inline int return_leaf(const method_call *call, ofs_action built) {
    return return_object(call, ofs_cc_leaf_action(call->game, call->kind, built));
}

static inline int return_wrapper(const method_call *call, ofs_action built, cc_action *inner) {
    return return_object(call, ofs_cc_composite_action(call->game, call->kind, built, &inner, 1));
}

// The part of a wrapper. For nil the engine asserts and makes nothing, so this warns and gives NULL.
cc_action *ofs_lua_inner_argument(const method_call *call, int number, const cc_class *kind);

method_fn ofs_lua_get_inner_action, ofs_lua_get_action_parameter;

#endif
