// Animate and Animate3D.
#include "game/actions/animate.h"
#include "actions/actions.h"
#include "game/nodes/animation.h"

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

const class_binding ofs_lua_animate_actions[] = {
    BIND_ACTION(Animate, STATIC("create", "o", create_animate), METHOD("getAnimation", "", get_animation),
                METHOD("setAnimation initWithAnimation", "o", set_animation),
                METHOD("getCurrentFrameIndex", "", get_frame_index), UNSUPPORTED("new")),
    END_OF_CLASSES,
};
