// cc.GLView, cc.Application, cc.Device and cc.Console. The simulated device runs Linux, in English, at 160 dpi.
#include "binding.h"

#include "game/actions/director.h"
#include "game/view.h"

static const cc_class view_maker_class = {.name = "cc.GLViewImpl", .base = &ofs_view_class};

static int get_view(method_call *call) {
    ofs_lua_push_object_as(call->state, call->game->view, &view_maker_class);
    return 1;
}

static int set_design_resolution(method_call *call) {
    int policy = arg_int(call, 3);
    if (policy < POLICY_EXACT_FIT || policy >= POLICY_UNKNOWN) {
        ofs_game_warn(call->game, "setDesignResolutionSize: %d is no resolution policy", policy);
        policy = POLICY_UNKNOWN;
    }
    ofs_view_set_design_resolution(call->game, (cc_size){arg_float(call, 1), arg_float(call, 2)},
                                   (resolution_policy)policy);
    return RETURN_SELF;
}

static int get_visible_rect(method_call *call) {
    return return_rect(call, ofs_view_visible_rect(call->game));
}

static int get_visible_size(method_call *call) {
    ofs_rect visible = ofs_view_visible_rect(call->game);
    return return_size(call, (cc_size){visible.width, visible.height});
}

static int get_visible_origin(method_call *call) {
    ofs_rect visible = ofs_view_visible_rect(call->game);
    return return_point(call, (ofs_point){visible.x, visible.y});
}

static const method view_methods[] = {
    METHOD("setDesignResolutionSize", "nnn", set_design_resolution),
    FIELD_GETTER("getDesignResolutionSize", game_view, design),
    FIELD_GETTER("getResolutionPolicy", game_view, policy),
    FIELD_GETTER("getFrameSize", game_view, frame),
    FIELD_GETTER("getScaleX", game_view, scale.x),
    FIELD_GETTER("getScaleY", game_view, scale.y),
    FIELD_GETTER("getViewPortRect", game_view, viewport),
    METHOD("getVisibleRect getSafeAreaRect", "", get_visible_rect),
    METHOD("getVisibleSize", "", get_visible_size),
    METHOD("getVisibleOrigin", "", get_visible_origin),
    CONSTANT("isOpenGLReady", "true"),
    CONSTANT("isRetinaDisplay isScissorEnabled windowShouldClose", "false"),
    CONSTANT("getRetinaFactor getContentScaleFactor", "1"),
    REMEMBERED("setViewName", "getViewName", "s", "''"),
    REMEMBERED("setFrameZoomFactor", "getFrameZoomFactor", "n", "1"),
    // As on a phone, the frame is the device's.
    IGNORED("setFrameSize setContentScaleFactor setIMEKeyboardState setScissorInPoints setViewPortInPoints setIcon "
            "setDefaultIcon setCursor setDefaultCursor setCursorVisible swapBuffers pollEvents"),
    UNSUPPORTED("endToLua getAllTouches getScissorRect renderScene setVR getVR setGLContextAttrs getGLContextAttrs"),
    END_OF_METHODS,
};

static const method view_maker_methods[] = {
    STATIC("create createWithRect createWithFullScreen", "s*", get_view),
    END_OF_METHODS,
};

static const cc_class application_class = {.name = "cc.Application"};

static int get_application(method_call *call) {
    return return_object(call, ofs_singleton(call->game, &application_class, sizeof(cc_ref)));
}

static const method application_methods[] = {
    STATIC("getInstance", "", get_application),
    CONSTANT("getTargetPlatform", "1"),
    CONSTANT("getCurrentLanguage", "0"),
    CONSTANT("getCurrentLanguageCode", "'en'"),
    CONSTANT("getVersion", "''"),
    CONSTANT("isIOS64bit is64BitIOSDevice", "false"),
    ROW("openURL", "s", ofs_lua_constant, OFS_LUA_SEEN, FORM_METHOD, 0, "true"),
    IGNORED("setAnimationInterval"),
    END_OF_METHODS,
};

static const cc_class device_class = {.name = "cc.Device"};

static const method device_methods[] = {
    STATIC_CONSTANT("getDPI", "160"),
    IGNORED_STATIC("setAccelerometerEnabled setAccelerometerInterval setKeepScreenOn vibrate"),
    END_OF_METHODS,
};

// The console for remote debugging, to which nobody connects.
static const cc_class console_class = {.name = "cc.Console", .base = &ofs_ref_class};

static int get_console(method_call *call) {
    return return_object(call, ofs_singleton(call->game, &console_class, sizeof(cc_ref)));
}

static const method console_methods[] = {
    IGNORED("addCommand listenOnTCP listenOnFileDescriptor setBindAddress stop log send wait"),
    END_OF_METHODS,
};

static const method director_methods[] = {
    METHOD("getOpenGLView", "", get_view),
    SEEN("getConsole", "", get_console),
    END_OF_METHODS,
};

const class_binding ofs_lua_devices[] = {
    {&ofs_view_class, view_methods},
    {&view_maker_class, view_maker_methods},
    {&application_class, application_methods},
    {&device_class, device_methods},
    {&console_class, console_methods},
    {&ofs_director_class, director_methods},
    END_OF_CLASSES,
};
