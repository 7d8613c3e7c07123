// The easings. A row's number is its ofs_easing.
#include "actions/actions.h"

#include <offstage/easing.h>

static int create_easing(method_call *call) {
    ofs_world *world = call->game->world;
    ofs_easing easing = (ofs_easing)call->method->number;
    cc_action *inner = ofs_lua_inner_argument(call, 1, ACTION_CLASS(ActionInterval));
    if (!inner) {
        return return_object(call, NULL);
    }
    return return_wrapper(call,
                          call->count == 2 ? ofs_ease_with(world, easing, arg_float(call, 2), inner->object)
                                           : ofs_ease(world, easing, inner->object),
                          inner);
}

// The engine leaves its points undefined until setBezierParamer(). Here they make a straight line.
static int create_bezier(method_call *call) {
    cc_action *inner = ofs_lua_inner_argument(call, 1, ACTION_CLASS(ActionInterval));
    return inner ? return_wrapper(call, ofs_ease_bezier(call->game->world, 0, 1 / 3.0F, 2 / 3.0F, 1, inner->object),
                                  inner)
                 : return_object(call, NULL);
}

static int set_parameters(method_call *call) {
    const float values[] = {arg_float(call, 1), arg_float(call, 2), arg_float(call, 3), arg_float(call, 4)};
    ofs_cc_action_set_parameters(call->self, values, (size_t)call->count);
    return RETURN_SELF;
}

#define EASING(name, signature, easing) BIND_ACTION(name, STATIC_WITH("create", signature, create_easing, easing, NULL))
#define EASINGS(stem, signature, easing)                                                                               \
    EASING(stem##In, signature, easing##_IN), EASING(stem##Out, signature, easing##_OUT),                              \
        EASING(stem##InOut, signature, easing##_IN_OUT)

const class_binding ofs_lua_easings[] = {
    BIND_ACTION(ActionEase, METHOD("getInnerAction", "", ofs_lua_get_inner_action), UNSUPPORTED("initWithAction")),
    BIND_ACTION(EaseRateAction, METHOD("getRate", "", ofs_lua_get_action_parameter),
                METHOD("setRate", "n", set_parameters), UNSUPPORTED("create")),
    BIND_ACTION(EaseElastic, METHOD("getPeriod", "", ofs_lua_get_action_parameter),
                METHOD("setPeriod", "n", set_parameters)),
    BIND_ACTION(EaseBezierAction, STATIC("create", "o", create_bezier),
                METHOD("setBezierParamer", "nnnn", set_parameters)),
    {ACTION_CLASS(EaseBounce), NULL},
    EASINGS(Ease, "on", OFS_EASE),
    EASINGS(EaseElastic, "o[n", OFS_EASE_ELASTIC),
    EASINGS(EaseSine, "o", OFS_EASE_SINE),
    EASINGS(EaseExponential, "o", OFS_EASE_EXPONENTIAL),
    EASINGS(EaseBounce, "o", OFS_EASE_BOUNCE),
    EASINGS(EaseBack, "o", OFS_EASE_BACK),
    EASINGS(EaseQuadraticAction, "o", OFS_EASE_QUADRATIC),
    EASINGS(EaseCubicAction, "o", OFS_EASE_CUBIC),
    EASINGS(EaseQuarticAction, "o", OFS_EASE_QUARTIC),
    EASINGS(EaseQuinticAction, "o", OFS_EASE_QUINTIC),
    EASINGS(EaseCircleAction, "o", OFS_EASE_CIRCLE),
    END_OF_CLASSES,
};
