// Running and stopping actions, through a node or through the ActionManager. The manager's methods are the node's, with
// the node as one more argument, whose place is the row's number.
#include "game/actions/action_manager.h"
#include "actions/actions.h"
#include "game/actions/director.h"

#include <offstage/playback.h>

// NULL if the manager was given nil, for which its methods do nothing.
static cc_node *target_of(const method_call *call) {
    return call->method->number ? arg_optional_node(call, call->method->number) : call->self;
}

// The first argument that is not the node.
static uint32_t tag_of(const method_call *call) {
    return (uint32_t)whole_number(arg_number(call, call->method->number == 1 ? 2 : 1));
}

static cc_action *action_to_run(const method_call *call) {
    cc_action *action = arg_optional_object(call, 1, ACTION_CLASS(Action));
    if (!action) {
        ofs_game_warn(call->game, "%s got an action that is nil or has been freed; retain() an action to keep it",
                      call->name);
    }
    return action;
}

static int run_action(method_call *call) {
    cc_action *action = action_to_run(call);
    if (action) {
        ofs_cc_node_run_action(call->self, action);
    }
    return return_object(call, action);
}

static int add_action(method_call *call) {
    cc_node *node = arg_node(call, 2);
    cc_action *action = action_to_run(call);
    if (action) {
        ofs_cc_node_add_action(node, action, arg_flag(call, 3));
    }
    return RETURN_SELF;
}

static int stop_action(method_call *call) {
    const cc_action *action = arg_optional_object(call, 1, ACTION_CLASS(Action));
    if (action) {
        ofs_cc_action_stop(action);
    }
    return RETURN_SELF;
}

static int stop_all(method_call *call) {
    const cc_node *node = target_of(call);
    if (node) {
        ofs_game_check(call->game, ofs_node_stop_all(call->game->world, node->handle));
    }
    return RETURN_SELF;
}

static int stop_matching(const method_call *call, action_filter *filter, size_t most) {
    const cc_node *node = target_of(call);
    if (node) {
        ofs_cc_node_stop_actions(node, filter, tag_of(call), most);
    }
    return RETURN_SELF;
}

static int stop_by_tag(method_call *call) {
    return stop_matching(call, ofs_action_has_tag, 1);
}

static int stop_all_by_tag(method_call *call) {
    return stop_matching(call, ofs_action_has_tag, SIZE_MAX);
}

static int stop_by_flags(method_call *call) {
    return stop_matching(call, ofs_action_has_any_flag, SIZE_MAX);
}

static int get_by_tag(method_call *call) {
    const cc_node *node = target_of(call);
    return return_object(call, node ? ofs_cc_node_find_action(node, ofs_action_has_tag, tag_of(call)) : NULL);
}

static int count_actions(method_call *call) {
    const cc_node *node = target_of(call);
    return return_number(call, node ? ofs_cc_node_state(node).actions : 0);
}

static int count_by_tag(method_call *call) {
    const cc_node *node = target_of(call);
    return return_number(call, node ? (double)ofs_cc_node_count_actions(node, ofs_action_has_tag, tag_of(call)) : 0);
}

static void set_paused(cc_node *node, bool paused) {
    if (node) {
        SET_NODE(node, ofs_node_set_actions_paused, paused);
    }
}

static int pause_target(method_call *call) {
    set_paused(arg_optional_node(call, 1), call->method->number);
    return RETURN_SELF;
}

static int resume_targets(method_call *call) {
    size_t count = lua_objlen(call->state, arg_index(call, 1));
    for (int i = 1; (size_t)i <= count; i++) {
        lua_rawgeti(call->state, arg_index(call, 1), i);
        set_paused(ofs_lua_to_object(call->state, -1, &ofs_node_class), false);
        lua_pop(call->state, 1);
    }
    return RETURN_SELF;
}

static int pause_all(method_call *call) {
    size_t count = 0;
    cc_node *const *nodes = ofs_action_targets(call->game, &count);
    lua_newtable(call->state);
    for (size_t i = 0; i < count; i++) {
        if (!ofs_cc_node_actions_are_paused(nodes[i])) {
            set_paused(nodes[i], true);
            ofs_lua_append_object(call->state, nodes[i]);
        }
    }
    return 1;
}

static int stop_everything(method_call *call) {
    ofs_stop_every_action(call->game);
    return RETURN_SELF;
}

static int count_everything(method_call *call) {
    size_t count = 0;
    cc_node *const *nodes = ofs_action_targets(call->game, &count);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += ofs_cc_node_state(nodes[i]).actions;
    }
    return return_number(call, total);
}

static int get_manager(method_call *call) {
    return return_object(call, ofs_action_manager(call->game));
}

static const method node_methods[] = {
    METHOD("runAction", "o", run_action),
    METHOD("stopAction", "o", stop_action),
    METHOD("stopAllActions", "", stop_all),
    METHOD("stopActionByTag", "n", stop_by_tag),
    METHOD("stopAllActionsByTag", "n", stop_all_by_tag),
    METHOD("stopActionsByFlags", "n", stop_by_flags),
    METHOD("getActionByTag", "n", get_by_tag),
    METHOD("getNumberOfRunningActions", "", count_actions),
    METHOD("getNumberOfRunningActionsByTag", "n", count_by_tag),
    METHOD("getActionManager", "", get_manager),
    UNSUPPORTED("setActionManager"),
    END_OF_METHODS,
};

static const method manager_methods[] = {
    METHOD("addAction", "oob", add_action),
    METHOD("removeAction", "o", stop_action),
    METHOD("removeAllActions", "", stop_everything),
    METHOD_WITH("removeAllActionsFromTarget", "o", stop_all, 1, NULL),
    METHOD_WITH("removeActionByTag", "no", stop_by_tag, 2, NULL),
    METHOD_WITH("removeAllActionsByTag", "no", stop_all_by_tag, 2, NULL),
    METHOD_WITH("removeActionsByFlags", "no", stop_by_flags, 2, NULL),
    METHOD_WITH("getActionByTag", "no", get_by_tag, 2, NULL),
    METHOD("getNumberOfRunningActions", "", count_everything),
    METHOD_WITH("getNumberOfRunningActionsInTarget", "o", count_actions, 1, NULL),
    METHOD_WITH("getNumberOfRunningActionsInTargetByTag", "on", count_by_tag, 1, NULL),
    METHOD_WITH("pauseTarget", "o", pause_target, true, NULL),
    METHOD_WITH("resumeTarget", "o", pause_target, false, NULL),
    METHOD("pauseAllRunningActions", "", pause_all),
    METHOD("resumeTargets", "t", resume_targets),
    UNSUPPORTED("new update"),
    END_OF_METHODS,
};

static const method director_methods[] = {
    METHOD("getActionManager", "", get_manager),
    UNSUPPORTED("setActionManager"),
    END_OF_METHODS,
};

const class_binding ofs_lua_action_manager[] = {
    {&ofs_node_class, node_methods},
    {&ofs_action_manager_class, manager_methods},
    {&ofs_director_class, director_methods},
    END_OF_CLASSES,
};
