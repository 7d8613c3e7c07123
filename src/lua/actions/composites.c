// The actions that contain others, and Follow.
#include "actions/actions.h"
#include "game/actions/action_manager.h"

// An array is not checked as arguments are: the engine passes over what is no object.
static cc_action *item_of_array(const method_call *call, int place) {
    lua_rawgeti(call->state, arg_index(call, 1), place);
    void *object = ofs_lua_to_object(call->state, -1, &ofs_ref_class);
    lua_pop(call->state, 1);
    if (object && !ofs_is_a(object, ACTION_CLASS(FiniteTimeAction))) {
        ofs_lua_fail(call, "item %d of the array is a %s, and not a cc.FiniteTimeAction", place,
                     ((cc_ref *)object)->kind->name);
    }
    return object;
}

static int create_list(method_call *call) {
    enum {
        USUAL_PARTS = 16
    };
    bool is_spawn = call->kind == ACTION_CLASS(Spawn);
    bool is_array = call->count == 1 && arg_type(call, 1) == LUA_TTABLE;
    size_t given = is_array ? lua_objlen(call->state, arg_index(call, 1)) : (size_t)call->count;
    cc_action *few_parts[USUAL_PARTS];
    ofs_action few_objects[USUAL_PARTS];
    cc_action **parts =
        given <= USUAL_PARTS ? few_parts : (cc_action **)lua_newuserdata(call->state, given * sizeof(cc_action *));
    ofs_action *objects = given <= USUAL_PARTS ? few_objects : lua_newuserdata(call->state, given * sizeof *objects);
    size_t count = 0;
    for (int i = 1; (size_t)i <= given; i++) {
        // Sequence passes over an argument that is nil. Spawn would never return.
        cc_action *part =
            is_array ? item_of_array(call, i)
                     : ofs_lua_check_object(call, arg_index(call, i), ACTION_CLASS(FiniteTimeAction), !is_spawn);
        if (part) {
            parts[count] = part;
            objects[count++] = part->object;
        }
    }
    if (count == 0) {
        return return_object(call, NULL);
    }
    ofs_action built = (is_spawn ? ofs_spawn : ofs_sequence)(call->game->world, objects, count);
    return return_object(call, ofs_cc_composite_action(call->game, call->kind, built, parts, count));
}

static ofs_action build_repeat(ofs_world *world, double times, const cc_action *inner) {
    // The engine takes -1 for a vast count.
    uint32_t count = (uint32_t)whole_number(times);
    return ofs_repeat(world, count < INT32_MAX ? count : INT32_MAX, inner->object);
}

static int create_repeat(method_call *call) {
    cc_action *inner = ofs_lua_inner_argument(call, 1, ACTION_CLASS(FiniteTimeAction));
    return inner ? return_wrapper(call, build_repeat(call->game->world, arg_number(call, 2), inner), inner)
                 : return_object(call, NULL);
}

static int create_forever(method_call *call) {
    cc_action *inner = ofs_lua_inner_argument(call, 1, ACTION_CLASS(ActionInterval));
    return inner ? return_wrapper(call, ofs_repeat_forever(call->game->world, inner->object), inner)
                 : return_object(call, NULL);
}

static int create_speed(method_call *call) {
    cc_action *inner = ofs_lua_inner_argument(call, 1, ACTION_CLASS(ActionInterval));
    return inner ? return_wrapper(call, ofs_speed(call->game->world, arg_number(call, 2), inner->object), inner)
                 : return_object(call, NULL);
}

DEFINE_SETTER(set_speed, ofs_cc_action_set_speed, arg_float)

static int set_inner_action(method_call *call) {
    ofs_world *world = call->game->world;
    cc_action *inner = arg_object(call, 1, ACTION_CLASS(ActionInterval));
    ofs_action built = call->kind == ACTION_CLASS(Speed)
                           ? ofs_speed(world, ofs_cc_action_state(call->self).parameter, inner->object)
                           : ofs_repeat_forever(world, inner->object);
    ofs_cc_action_rebuild(call->self, built, inner, NULL);
    return RETURN_SELF;
}

static int create_targeted(method_call *call) {
    cc_node *target = arg_node(call, 1);
    cc_action *inner = arg_object(call, 2, ACTION_CLASS(FiniteTimeAction));
    ofs_action built = ofs_targeted(call->game->world, target->handle, inner->object);
    cc_action *action = ofs_cc_composite_action(call->game, call->kind, built, &inner, 1);
    ofs_cc_action_hold(action, target);
    return return_object(call, action);
}

static int get_forced_target(method_call *call) {
    return return_object(call, ofs_cc_node_of(call->game, ofs_cc_action_state(call->self).node));
}

static int set_forced_target(method_call *call) {
    cc_node *target = arg_node(call, 1);
    cc_action *inner = ofs_cc_action_inner(call->self);
    if (inner) {
        ofs_cc_action_rebuild(call->self, ofs_targeted(call->game->world, target->handle, inner->object), inner,
                              target);
    }
    return RETURN_SELF;
}

static int create_follow(method_call *call) {
    cc_node *followed = arg_node(call, 1);
    bool has_offset = call->method->number;
    const ofs_point offset = has_offset ? (ofs_point){arg_float(call, 2), arg_float(call, 3)} : (ofs_point){0, 0};
    const ofs_rect bounds = call->count % 2 == 0 ? arg_rect(call, call->count) : (ofs_rect){0};
    bool bounded = bounds.x != 0 || bounds.y != 0 || bounds.width != 0 || bounds.height != 0;
    ofs_action built = ofs_follow_with_offset(call->game->world, followed->handle, offset, bounded ? &bounds : NULL);
    cc_action *action = ofs_cc_leaf_action(call->game, call->kind, built);
    ofs_cc_action_hold(action, followed);
    return return_object(call, action);
}

static int is_boundary_set(method_call *call) {
    return return_flag(call, ofs_cc_action_state(call->self).parameter != 0);
}

static int set_boundary_set(method_call *call) {
    ofs_cc_action_set_parameters(call->self, &(float){arg_flag(call, 1) ? 1.0F : 0.0F}, 1);
    return RETURN_SELF;
}

#define GET_INNER_ACTION METHOD("getInnerAction", "", ofs_lua_get_inner_action)

const class_binding ofs_lua_composite_actions[] = {
    BIND_ACTION(Sequence, STATIC("create", ".*", create_list), UNSUPPORTED("init initWithTwoActions")),
    BIND_ACTION(Spawn, STATIC("create", ".*", create_list), UNSUPPORTED("init initWithTwoActions")),
    BIND_ACTION(Repeat, STATIC("create", "on", create_repeat), GET_INNER_ACTION,
                UNSUPPORTED("initWithAction setInnerAction")),
    BIND_ACTION(RepeatForever, STATIC("create", "o", create_forever), GET_INNER_ACTION,
                METHOD("setInnerAction", "o", set_inner_action), UNSUPPORTED("initWithAction")),
    BIND_ACTION(Speed, STATIC("create", "on", create_speed), GET_INNER_ACTION,
                METHOD("setInnerAction", "o", set_inner_action), METHOD("getSpeed", "", ofs_lua_get_action_parameter),
                METHOD("setSpeed", "n", set_speed), UNSUPPORTED("initWithAction")),
    BIND_ACTION(TargetedAction, STATIC("create", "oo", create_targeted),
                METHOD("getForcedTarget", "", get_forced_target), METHOD("setForcedTarget", "o", set_forced_target),
                UNSUPPORTED("initWithTarget")),
    BIND_ACTION(Follow, STATIC("create", "o[t", create_follow),
                STATIC_WITH("createWithOffset", "onn[t", create_follow, 1, NULL),
                METHOD("isBoundarySet", "", is_boundary_set), METHOD("setBoundarySet", "b", set_boundary_set),
                UNSUPPORTED("initWithTarget initWithTargetAndOffset")),
    END_OF_CLASSES,
};
