#include "game/actions/director.h"
#include "actions/actions.h"
#include "game/event.h"
#include "game/nodes/texture.h"
#include "game/view.h"

static int get_instance(method_call *call) {
    return return_object(call, ofs_cc_director(call->game));
}

static cc_node *arg_scene(const method_call *call, int number) {
    return arg_object(call, number, &ofs_scene_class);
}

DEFINE_SETTER(push_scene, ofs_cc_director_push, arg_scene)
DEFINE_SETTER(replace_scene, ofs_cc_director_replace, arg_scene)
DEFINE_CALL(pop_scene, ofs_cc_director_pop)
DEFINE_SETTER(set_notification_node, ofs_cc_director_set_notification_node, arg_optional_node)
DEFINE_GETTER(get_delta_time, ofs_cc_director_delta_time, return_number)

static int run_with_scene(method_call *call) {
    if (ofs_running_scene(call->game)) {
        ofs_game_warn(call->game, "runWithScene is only for the first scene; here it acts as pushScene");
    }
    return push_scene(call);
}

static int pop_to_depth(method_call *call) {
    int depth = call->count ? arg_int(call, 1) : call->method->number;
    if (depth < 0) {
        return ofs_lua_fail(call, "the level must not be negative");
    }
    ofs_cc_director_pop_to_depth(call->self, (uint32_t)depth);
    return RETURN_SELF;
}

static int get_running_scene(method_call *call) {
    return return_object(call, ofs_running_scene(call->game));
}

static int set_paused(method_call *call) {
    ofs_cc_director_set_paused(call->self, call->method->number);
    return RETURN_SELF;
}

static int set_next_delta_time_zero(method_call *call) {
    if (arg_flag(call, 1)) {
        ofs_cc_director_skip_delta_time(call->self);
    }
    return RETURN_SELF;
}

static int get_total_frames(method_call *call) {
    return return_number(call, (double)ofs_world_tick(call->game->world));
}

static int get_frame_rate(method_call *call) {
    ofs_world_def def;
    ofs_world_read_def(call->game->world, &def, sizeof def);
    return return_number(call, (float)(call->method->number ? 1 / def.fps : def.fps));
}

static int get_win_size(method_call *call) {
    const game_view *view = call->game->view;
    float scale = call->method->number ? view->content_scale : 1;
    return return_size(call, (cc_size){view->design.width * scale, view->design.height * scale});
}

static int get_visible_size(method_call *call) {
    ofs_rect visible = ofs_view_visible_rect(call->game);
    return return_size(call, (cc_size){visible.width, visible.height});
}

static int get_visible_origin(method_call *call) {
    ofs_rect visible = ofs_view_visible_rect(call->game);
    return return_point(call, (ofs_point){visible.x, visible.y});
}

static int get_safe_area(method_call *call) {
    return return_rect(call, ofs_view_visible_rect(call->game));
}

static int get_content_scale(method_call *call) {
    return return_number(call, call->game->view->content_scale);
}

static int set_content_scale(method_call *call) {
    call->game->view->content_scale = arg_float(call, 1);
    return RETURN_SELF;
}

static int get_z_eye(method_call *call) {
    return return_number(call, ofs_view_z_eye(call->game));
}

static int flip_point(method_call *call) {
    ofs_point point = arg_point(call, 1);
    return return_point(call, (ofs_point){point.x, call->game->view->design.height - point.y});
}

static int get_dispatcher(method_call *call) {
    return return_object(call, call->game->dispatcher);
}

static int get_texture_cache(method_call *call) {
    return return_object(call, ofs_cc_texture_cache(call->game));
}

static const method director_methods[] = {
    STATIC("getInstance", "", get_instance),
    METHOD("runWithScene", "o", run_with_scene),
    METHOD("pushScene", "o", push_scene),
    METHOD("replaceScene", "o", replace_scene),
    METHOD("popScene", "", pop_scene),
    METHOD_WITH("popToRootScene", "", pop_to_depth, 1, NULL),
    METHOD("popToSceneStackLevel", "n", pop_to_depth),
    METHOD_WITH("endToLua", "", pop_to_depth, 0, NULL),
    METHOD("getRunningScene", "", get_running_scene),
    FIELD_GETTER("isSendCleanupToScene", cc_director, cleans_up),
    FIELD_GETTER("getNotificationNode", cc_director, notification_node),
    METHOD("setNotificationNode", "o", set_notification_node),

    METHOD_WITH("pause", "", set_paused, true, NULL),
    METHOD_WITH("resume", "", set_paused, false, NULL),
    FIELD_GETTER("isPaused", cc_director, paused),
    CONSTANT("isValid", "true"),
    METHOD("getDeltaTime", "", get_delta_time),
    METHOD("setNextDeltaTimeZero", "b", set_next_delta_time_zero),
    METHOD("getTotalFrames", "", get_total_frames),
    METHOD("getFrameRate", "", get_frame_rate),
    METHOD_WITH("getSecondsPerFrame", "", get_frame_rate, 1, NULL),
    // The scenario's "fps" sets the length of a tick.
    ROW("setAnimationInterval", "n", ofs_lua_set_field, OFS_LUA_SEEN, FORM_METHOD,
        FIELD(cc_director, animation_interval), NULL),
    FIELD_GETTER("getAnimationInterval", cc_director, animation_interval),

    METHOD("getWinSize", "", get_win_size),
    METHOD_WITH("getWinSizeInPixels", "", get_win_size, 1, NULL),
    METHOD("getVisibleSize", "", get_visible_size),
    METHOD("getVisibleOrigin", "", get_visible_origin),
    METHOD("getSafeAreaRect", "", get_safe_area),
    METHOD("getContentScaleFactor", "", get_content_scale),
    METHOD("setContentScaleFactor", "n", set_content_scale),
    METHOD("getZEye", "", get_z_eye),
    METHOD("convertToGL convertToUI", "t", flip_point),
    METHOD("getEventDispatcher", "", get_dispatcher),
    METHOD("getTextureCache", "", get_texture_cache),

    REMEMBERED("setDisplayStats", "isDisplayStats", "b", "false"),
    REMEMBERED("setClearColor", "getClearColor", "t", "{r = 0, g = 0, b = 0, a = 1}"),
    IGNORED("setOpenGLView startAnimation setProjection setDepthTest setAlphaBlending setViewport setGLDefaultValues "
            "setDefaultValues purgeCachedData pushMatrix popMatrix loadMatrix loadIdentityMatrix multiplyMatrix "
            "resetMatrixStack initProjectionMatrixStack pushProjectionMatrix popProjectionMatrix loadProjectionMatrix "
            "loadProjectionIdentityMatrix multiplyProjectionMatrix"),
    UNSUPPORTED("init restart mainLoop drawScene stopAnimation isNextDeltaTimeZero getMatrix setEventDispatcher"),
    END_OF_METHODS,
};

const class_binding ofs_lua_director[] = {{&ofs_director_class, director_methods}, END_OF_CLASSES};
