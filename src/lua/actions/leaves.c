// The actions that change a property over time. In each pair of classes, a row's number is 1 for the …By.
#include "actions/actions.h"

#define CREATE_TO(signature, function) STATIC_WITH("create", signature, function, 0, NULL)
#define CREATE_BY(signature, function) STATIC_WITH("create", signature, function, 1, NULL)

static bool is_by(const method_call *call) {
    return call->method->number;
}

static int create_move(method_call *call) {
    ofs_world *world = call->game->world;
    double duration = arg_duration(call, 1);
    cc_vec3 end = arg_vec3(call, 2);
    if (end.z != 0) {
        return return_leaf(call, (is_by(call) ? ofs_move_by_3d : ofs_move_to_3d)(world, duration, end.x, end.y, end.z));
    }
    return return_leaf(call, (is_by(call) ? ofs_move_by : ofs_move_to)(world, duration, end.x, end.y));
}

// For a negative count the engine asserts, and makes nothing.
static int refuse_count(const method_call *call) {
    ofs_game_warn(call->game, "%s:create got a count below 0, so it gives nil", call->kind->name);
    return return_object(call, NULL);
}

static int create_jump(method_call *call) {
    ofs_point end = arg_point(call, 2);
    if (arg_int(call, 4) < 0) {
        return refuse_count(call);
    }
    return return_leaf(call,
                       (is_by(call) ? ofs_jump_by : ofs_jump_to)(call->game->world, arg_duration(call, 1), end.x, end.y,
                                                                 arg_float(call, 3), (uint32_t)arg_int(call, 4)));
}

// The points of an array, in memory that Lua frees. NULL if an item is no table.
static const ofs_point *arg_points(const method_call *call, int number, size_t *count) {
    lua_State *state = call->state;
    *count = lua_objlen(state, arg_index(call, number));
    ofs_point *points = lua_newuserdata(state, *count * sizeof *points);
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(state, arg_index(call, number), (int)i + 1);
        if (!lua_istable(state, -1)) {
            return NULL;
        }
        points[i] = ofs_lua_to_point(state, lua_gettop(state));
        lua_pop(state, 1);
    }
    return points;
}

static int create_bezier(method_call *call) {
    size_t count = 0;
    const ofs_point *points = arg_points(call, 2, &count);
    if (!points || count < 3) {
        ofs_game_warn(call->game, "%s:create needs an array of three points, so it gives nothing", call->kind->name);
        return 0;
    }
    return return_leaf(call, (is_by(call) ? ofs_bezier_by : ofs_bezier_to)(call->game->world, arg_duration(call, 1),
                                                                           points[0], points[1], points[2]));
}

static int create_spline(method_call *call) {
    size_t count = 0;
    const ofs_point *points = arg_points(call, 2, &count);
    if (!points || count == 0) {
        return ofs_lua_fail(call, "it needs an array of one or more points");
    }
    float tension = call->count == 3 ? arg_float(call, 3) : 0.5F;
    return return_leaf(call, (is_by(call) ? ofs_spline_by : ofs_spline_to)(call->game->world, arg_duration(call, 1),
                                                                           points, count, tension));
}

static int create_rotate(method_call *call) {
    ofs_world *world = call->game->world;
    double duration = arg_duration(call, 1);
    if (arg_type(call, 2) == LUA_TTABLE) {
        cc_vec3 angles = arg_vec3(call, 2);
        return return_leaf(
            call, (is_by(call) ? ofs_rotate_by_3d : ofs_rotate_to_3d)(world, duration, angles.x, angles.y, angles.z));
    }
    if (call->count == 3) {
        return return_leaf(call, (is_by(call) ? ofs_rotate_skew_by : ofs_rotate_skew_to)(
                                     world, duration, arg_float(call, 2), arg_float(call, 3)));
    }
    return return_leaf(call, (is_by(call) ? ofs_rotate_by : ofs_rotate_to)(world, duration, arg_float(call, 2)));
}

static int create_scale(method_call *call) {
    ofs_world *world = call->game->world;
    double duration = arg_duration(call, 1);
    const cc_vec3 scale = {arg_float(call, 2), arg_float(call, 3), arg_float(call, 4)};
    if (call->count == 4) {
        return return_leaf(
            call, (is_by(call) ? ofs_scale_by_3d : ofs_scale_to_3d)(world, duration, scale.x, scale.y, scale.z));
    }
    if (call->count == 3) {
        return return_leaf(call, (is_by(call) ? ofs_scale_by_xy : ofs_scale_to_xy)(world, duration, scale.x, scale.y));
    }
    return return_leaf(call, (is_by(call) ? ofs_scale_by : ofs_scale_to)(world, duration, scale.x));
}

static int create_skew(method_call *call) {
    return return_leaf(call, (is_by(call) ? ofs_skew_by : ofs_skew_to)(call->game->world, arg_duration(call, 1),
                                                                       arg_float(call, 2), arg_float(call, 3)));
}

static int create_blink(method_call *call) {
    if (arg_int(call, 2) < 0) {
        return refuse_count(call);
    }
    return return_leaf(call, ofs_blink(call->game->world, arg_duration(call, 1), (uint32_t)arg_int(call, 2)));
}

static int create_fade_to(method_call *call) {
    return return_leaf(call, ofs_fade_to(call->game->world, arg_duration(call, 1), arg_byte(call, 2)));
}

static int create_fade(method_call *call) {
    return return_leaf(call, (call->kind == ACTION_CLASS(FadeIn) ? ofs_fade_in : ofs_fade_out)(call->game->world,
                                                                                               arg_duration(call, 1)));
}

static int create_tint_to(method_call *call) {
    ofs_color color =
        call->count == 2 ? arg_color(call, 2) : (ofs_color){arg_byte(call, 2), arg_byte(call, 3), arg_byte(call, 4)};
    return return_leaf(call, ofs_tint_to(call->game->world, arg_duration(call, 1), color));
}

static int create_tint_by(method_call *call) {
    return return_leaf(call, ofs_tint_by(call->game->world, arg_duration(call, 1), (int16_t)arg_int(call, 2),
                                         (int16_t)arg_int(call, 3), (int16_t)arg_int(call, 4)));
}

static int create_progress(method_call *call) {
    ofs_world *world = call->game->world;
    double duration = arg_duration(call, 1);
    return return_leaf(call, call->count == 2
                                 ? ofs_progress_to(world, duration, arg_float(call, 2))
                                 : ofs_progress_from_to(world, duration, arg_float(call, 2), arg_float(call, 3)));
}

static int create_delay(method_call *call) {
    return return_leaf(call, ofs_delay_time(call->game->world, arg_duration(call, 1)));
}

static int create_float(method_call *call) {
    ofs_game_warn(call->game, "the engine's Lua binding drops the function of cc.ActionFloat, so it only waits");
    return create_delay(call);
}

static int create_orbit(method_call *call) {
    return return_leaf(call, ofs_orbit_camera(call->game->world, arg_duration(call, 1), arg_float(call, 2),
                                              arg_float(call, 3), arg_float(call, 4), arg_float(call, 5),
                                              arg_float(call, 6), arg_float(call, 7)));
}

const class_binding ofs_lua_leaf_actions[] = {
    BIND_ACTION(MoveTo, CREATE_TO("nt", create_move)),
    BIND_ACTION(MoveBy, CREATE_BY("nt", create_move)),
    BIND_ACTION(JumpTo, CREATE_TO("ntnn", create_jump)),
    BIND_ACTION(JumpBy, CREATE_BY("ntnn", create_jump)),
    BIND_ACTION(BezierTo, CREATE_TO("nt", create_bezier)),
    BIND_ACTION(BezierBy, CREATE_BY("nt", create_bezier)),
    BIND_ACTION(CardinalSplineTo, UNSUPPORTED("getPoints updatePosition")),
    BIND_ACTION(CardinalSplineBy, CREATE_BY("ntn", create_spline)),
    BIND_ACTION(CatmullRomTo, CREATE_TO("nt", create_spline)),
    BIND_ACTION(CatmullRomBy, CREATE_BY("nt", create_spline)),
    BIND_ACTION(RotateTo, CREATE_TO("nn[n|nt", create_rotate)),
    BIND_ACTION(RotateBy, CREATE_BY("nn[n|nt", create_rotate)),
    BIND_ACTION(ScaleTo, CREATE_TO("nn[nn", create_scale)),
    BIND_ACTION(ScaleBy, CREATE_BY("nn[nn", create_scale)),
    BIND_ACTION(SkewTo, CREATE_TO("nnn", create_skew)),
    BIND_ACTION(SkewBy, CREATE_BY("nnn", create_skew)),
    BIND_ACTION(Blink, STATIC("create", "nn", create_blink)),
    BIND_ACTION(FadeTo, STATIC("create", "nn", create_fade_to)),
    BIND_ACTION(FadeIn, STATIC("create", "n", create_fade), UNSUPPORTED("setReverseAction")),
    BIND_ACTION(FadeOut, STATIC("create", "n", create_fade), UNSUPPORTED("setReverseAction")),
    BIND_ACTION(TintTo, STATIC("create", "nt|nnnn", create_tint_to)),
    BIND_ACTION(TintBy, STATIC("create", "nnnn", create_tint_by)),
    BIND_ACTION(ProgressTo, STATIC("create", "nn", create_progress)),
    BIND_ACTION(ProgressFromTo, STATIC("create", "nnn", create_progress)),
    BIND_ACTION(DelayTime, STATIC("create", "n", create_delay)),
    BIND_ACTION(ActionFloat, STATIC("create", "nnn.", create_float)),
    BIND_ACTION(ActionTween, UNSUPPORTED("create")),
    BIND_ACTION(ActionCamera, UNSUPPORTED("setEye getEye setUp getUp setCenter getCenter")),
    BIND_ACTION(OrbitCamera, STATIC("create", "nnnnnnn", create_orbit), UNSUPPORTED("sphericalRadius")),
    END_OF_CLASSES,
};
