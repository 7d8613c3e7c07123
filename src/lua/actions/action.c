// What every action has, and the instant actions.
#include "actions/actions.h"
#include "game/actions/calls.h"

cc_action *ofs_lua_inner_argument(const method_call *call, int number, const cc_class *kind) {
    cc_action *inner = arg_optional_object(call, number, kind);
    if (!inner) {
        ofs_game_warn(call->game, "%s:%s got an action that is nil or has been freed", call->kind->name, call->name);
    }
    return inner;
}

// The engine does not know the class of a CallFunc that a script has not made itself.
static int return_copy(const method_call *call, cc_action *copy) {
    const cc_class *kind = copy ? copy->ref.kind : NULL;
    ofs_lua_push_object_as(call->state, copy, kind == ACTION_CLASS(CallFunc) ? ACTION_CLASS(Action) : kind);
    return 1;
}

DEFINE_GETTER(clone_action, ofs_cc_action_clone, return_copy)
DEFINE_GETTER(reverse_action, ofs_cc_action_reverse, return_copy)
DEFINE_SETTER(set_duration, ofs_cc_action_set_duration, arg_number)
DEFINE_CALL(execute, ofs_call_func_execute)

int ofs_lua_get_inner_action(method_call *call) {
    return return_object(call, ofs_cc_action_inner(call->self));
}

int ofs_lua_get_action_parameter(method_call *call) {
    return return_number(call, ofs_cc_action_state(call->self).parameter);
}

static int is_done(method_call *call) {
    return return_flag(call, ofs_cc_action_state(call->self).done);
}

static int get_target(method_call *call) {
    ofs_action_state state = ofs_cc_action_state(call->self);
    return return_object(call, ofs_cc_node_of(call->game, call->method->number ? state.original_target : state.target));
}

// Scripts know a RepeatForever by its duration of 0.
static int get_duration(method_call *call) {
    double duration = ofs_cc_action_state(call->self).duration;
    return return_number(call, ofs_is_a(call->self, ACTION_CLASS(RepeatForever)) ? 0 : duration);
}

static int get_elapsed(method_call *call) {
    return return_number(call, ofs_cc_action_state(call->self).elapsed);
}

static int create_plain(method_call *call) {
    ofs_world *world = call->game->world;
    if (call->kind == ACTION_CLASS(ToggleVisibility)) {
        return return_leaf(call, ofs_toggle_visibility(world));
    }
    return return_leaf(call, call->kind == ACTION_CLASS(Show) ? ofs_show(world) : ofs_hide(world));
}

static int create_flip(method_call *call) {
    return return_leaf(
        call, (call->kind == ACTION_CLASS(FlipX) ? ofs_flip_x : ofs_flip_y)(call->game->world, arg_flag(call, 1)));
}

static int create_place(method_call *call) {
    ofs_point place = arg_point(call, 1);
    return return_leaf(call, ofs_place(call->game->world, place.x, place.y));
}

static int create_remove_self(method_call *call) {
    return return_object(call, ofs_remove_self_create(call->game, arg_flag_or(call, 1, true)));
}

typedef struct call_arguments {
    cc_node *target;
    script_handler data;
} call_arguments;

static int push_call_arguments(lua_State *state, void *context) {
    const call_arguments *arguments = context;
    ofs_lua_push_object(state, arguments->target);
    if (!arguments->data.id) {
        return 1;
    }
    ofs_lua_push_handler(state, arguments->data);
    return 2;
}

static void call_function(game *game, script_handler handler, cc_node *target, script_handler data) {
    call_arguments arguments = {target, data};
    ofs_lua_call(game, handler, &(custom_call){.push = push_call_arguments, .context = &arguments});
}

static int create_call_func(method_call *call) {
    script_handler data = call->count == 2 ? ofs_lua_keep_value(call->state, arg_index(call, 2)) : (script_handler){0};
    return return_object(call, ofs_call_func_create(call->game, call_function, arg_handler(call, 1), data));
}

const class_binding ofs_lua_actions[] = {
    BIND_ACTION(Action, METHOD("clone", "", clone_action), METHOD("reverse", "", reverse_action),
                METHOD("isDone", "", is_done), METHOD("getTarget", "", get_target),
                METHOD_WITH("getOriginalTarget", "", get_target, 1, NULL), FIELD_GETTER("getTag", cc_action, tag),
                FIELD_SETTER("setTag", "n", cc_action, tag), FIELD_GETTER("getFlags", cc_action, flags),
                FIELD_SETTER("setFlags", "n", cc_action, flags),
                UNSUPPORTED("startWithTarget step update stop setTarget setOriginalTarget")),
    BIND_ACTION(FiniteTimeAction, METHOD("getDuration", "", get_duration), METHOD("setDuration", "n", set_duration)),
    BIND_ACTION(ActionInterval, METHOD("getElapsed", "", get_elapsed),
                REMEMBERED("setAmplitudeRate", "getAmplitudeRate", "n", "1"), UNSUPPORTED("initWithDuration")),
    {ACTION_CLASS(ActionInstant), NULL},
    BIND_ACTION(Show, STATIC("create", "", create_plain)),
    BIND_ACTION(Hide, STATIC("create", "", create_plain)),
    BIND_ACTION(ToggleVisibility, STATIC("create", "", create_plain)),
    BIND_ACTION(FlipX, STATIC("create", "b", create_flip), UNSUPPORTED("initWithFlipX")),
    BIND_ACTION(FlipY, STATIC("create", "b", create_flip), UNSUPPORTED("initWithFlipY")),
    BIND_ACTION(Place, STATIC("create", "t", create_place), UNSUPPORTED("initWithPosition")),
    BIND_ACTION(RemoveSelf, STATIC("create", "[b", create_remove_self), UNSUPPORTED("init")),
    BIND_ACTION(CallFunc, STATIC("create", "f[t", create_call_func), METHOD("execute", "", execute),
                UNSUPPORTED("getTargetCallback setTargetCallback")),
    END_OF_CLASSES,
};
