// Animate and Animate3D.
#include "game/actions/animate.h"
#include "actions/actions.h"
#include "game/nodes/animation.h"
#include "game/nodes/sprite_3d.h"

static int create_animate(method_call *call) {
    cc_animation *animation = arg_optional_object(call, 1, &ofs_animation_class);
    if (!animation) {
        ofs_game_warn(call->game, "cc.Animate:create got an animation that is nil or has been freed");
        return return_object(call, NULL);
    }
    return return_leaf(call, ofs_build_animate(animation));
}

static int set_animation(method_call *call) {
    ofs_cc_action_rebuild(call->self, ofs_build_animate(arg_object(call, 1, &ofs_animation_class)), NULL, NULL);
    return RETURN_SELF;
}

DEFINE_GETTER(get_animation, ofs_animate_animation, return_object)

static int get_frame_index(method_call *call) {
    return return_number(call, (double)ofs_animate_frame_index(call->self));
}

static int create_3d(method_call *call) {
    cc_animation_3d *animation = arg_object(call, 1, &ofs_animation_3d_class);
    float duration = call->count == 3 ? arg_float(call, 3) : animation->duration;
    return return_object(call,
                         ofs_animate_3d_create(&animation->ref, animation->duration, arg_float(call, 2), duration));
}

static int create_3d_with_frames(method_call *call) {
    cc_animation_3d *animation = arg_object(call, 1, &ofs_animation_3d_class);
    float rate = call->count == 4 ? arg_float(call, 4) : 30;
    float from = (float)arg_int(call, 2) * (1 / rate);
    float duration = (float)((int64_t)arg_int(call, 3) - arg_int(call, 2)) * (1 / rate);
    cc_action *action = ofs_animate_3d_create(&animation->ref, animation->duration, from, duration);
    if (action) {
        ofs_animate_3d_of(action)->frame_rate = rate;
    }
    return return_object(call, action);
}

// The fields are in the action's argument.
static int access_3d_field(method_call *call) {
    method_call inner = *call;
    inner.self = ofs_animate_3d_of(call->self);
    return call->count ? ofs_lua_set_field(&inner) : ofs_lua_get_field(&inner);
}

#define FIELD_3D(names, signature, field) METHOD_WITH(names, signature, access_3d_field, FIELD(animate_3d, field), NULL)

DEFINE_SETTER(set_speed, ofs_animate_3d_set_speed, arg_float)
DEFINE_SETTER(add_key_frame, ofs_animate_3d_add_key_frame, arg_int)

static int access_transition_time(method_call *call) {
    float *seconds = ofs_animate_3d_fade_time(call->game);
    if (!seconds || call->count == 0) {
        return return_number(call, seconds ? *seconds : 0);
    }
    *seconds = arg_float(call, 1) >= 0 ? arg_float(call, 1) : *seconds;
    return RETURN_SELF;
}

const class_binding ofs_lua_animate_actions[] = {
    BIND_ACTION(Animate, STATIC("create", "o", create_animate), METHOD("getAnimation", "", get_animation),
                METHOD("setAnimation initWithAnimation", "o", set_animation),
                METHOD("getCurrentFrameIndex", "", get_frame_index)),
    BIND_ACTION(
        Animate3D, STATIC("create", "o|onn", create_3d), STATIC("createWithFrames", "onn[n", create_3d_with_frames),
        FIELD_3D("getSpeed", "", speed), METHOD("setSpeed", "n", set_speed), FIELD_3D("getWeight", "", weight),
        FIELD_3D("setWeight", "n", weight), FIELD_3D("getQuality", "", quality), FIELD_3D("setQuality", "n", quality),
        FIELD_3D("getOriginInterval", "", origin_interval), FIELD_3D("setOriginInterval", "n", origin_interval),
        METHOD("setKeyFrameUserInfo", "nt", add_key_frame), STATIC("getTransitionTime", "", access_transition_time),
        STATIC("setTransitionTime", "n", access_transition_time), UNSUPPORTED("init initWithFrames removeFromMap")),
    END_OF_CLASSES,
};
