// cc.Scene and cc.Layer.
#include "binding.h"

#include "game/scene.h"

static int create_scene(method_call *call) {
    cc_size size = arg_size(call, 1);
    cc_node *scene = ofs_cc_scene_create(call->game, &ofs_scene_class, sizeof(cc_scene));
    if (scene && (call->count || call->method->number)) {
        ofs_cc_node_set_size(scene, size);
    }
    return return_object(call, scene);
}

static int init_with_size(method_call *call) {
    ofs_cc_node_set_size(call->self, arg_size(call, 1));
    return return_flag(call, true);
}

static int get_default_camera(method_call *call) {
    return return_object(call, ((cc_scene *)call->self)->default_camera);
}

// `new` does not call init(), which is what gives the size.
#define WITHOUT_INIT 1

static const method scene_methods[] = {
    STATIC("create", "", create_scene),
    STATIC_WITH("new", "", create_scene, WITHOUT_INIT, NULL),
    STATIC("createWithSize", "t", create_scene),
    METHOD("initWithSize", "t", init_with_size),
    METHOD("getDefaultCamera", "", get_default_camera),
    IGNORED("setCameraOrderDirty render onProjectionChanged"),
    UNSUPPORTED("createWithPhysics initWithPhysics getPhysicsWorld getPhysics3DWorld stepPhysicsAndNavigation "
                "setPhysics3DDebugCamera setNavMesh getNavMesh setNavMeshDebugCamera"),
    END_OF_METHODS,
};

static int create_layer(method_call *call) {
    cc_node *layer = ofs_layer_create(call->game, &ofs_layer_class, sizeof(cc_layer));
    if (layer && call->method->number == WITHOUT_INIT) {
        ofs_cc_node_set_size(layer, (cc_size){0, 0});
    }
    return return_object(call, layer);
}

static void set_touch_options(cc_layer *layer, bool all_at_once, bool swallows) {
    layer->has_options = true;
    if (layer->all_at_once != all_at_once || layer->swallows != swallows) {
        layer->all_at_once = all_at_once;
        layer->swallows = swallows;
        ofs_layer_set_touch_enabled(layer, layer->touch_listener != NULL);
    }
}

// The third argument is a priority, which the engine keeps and never uses.
static int register_touch_handler(method_call *call) {
    cc_layer *layer = call->self;
    ofs_handler_set(call->game, &layer->touch_handler, arg_handler(call, 1));
    set_touch_options(layer, arg_flag(call, 2), arg_flag_or(call, 4, true));
    return 0;
}

static int set_touch_enabled(method_call *call) {
    ((cc_layer *)call->self)->has_options = true;
    ofs_layer_set_touch_enabled(call->self, arg_flag(call, 1));
    return 0;
}

static int return_option(const method_call *call, bool value) {
    return ((cc_layer *)call->self)->has_options ? return_flag(call, value) : 0;
}

static int swallows_touches(method_call *call) {
    return return_option(call, ((cc_layer *)call->self)->swallows);
}

static int is_touch_enabled(method_call *call) {
    return return_option(call, ((cc_layer *)call->self)->touch_listener != NULL);
}

// cc.TOUCHES_ALL_AT_ONCE is 0, and cc.TOUCHES_ONE_BY_ONE is 1.
static int set_touch_mode(method_call *call) {
    set_touch_options(call->self, arg_int(call, 1) == 0, ((cc_layer *)call->self)->swallows);
    return 0;
}

static int get_touch_mode(method_call *call) {
    const cc_layer *layer = call->self;
    return layer->has_options ? return_number(call, !layer->all_at_once) : 0;
}

static int set_swallows(method_call *call) {
    set_touch_options(call->self, ((cc_layer *)call->self)->all_at_once, arg_flag(call, 1));
    return 0;
}

static int set_keyboard_enabled(method_call *call) {
    ((cc_layer *)call->self)->has_options = true;
    ofs_layer_set_keyboard_enabled(call->self, arg_flag(call, 1));
    return 0;
}

static int is_keyboard_enabled(method_call *call) {
    return return_option(call, ((cc_layer *)call->self)->key_listener != NULL);
}

static const method layer_methods[] = {
    STATIC("create", "", create_layer),
    STATIC_WITH("new", "", create_layer, WITHOUT_INIT, NULL),
    METHOD("registerScriptTouchHandler", "f[...", register_touch_handler),
    HANDLER_SETTER("unregisterScriptTouchHandler", "", cc_layer, touch_handler),
    METHOD("setTouchEnabled", "b", set_touch_enabled),
    METHOD("isTouchEnabled", "", is_touch_enabled),
    METHOD("setTouchMode", "n", set_touch_mode),
    METHOD("getTouchMode", "", get_touch_mode),
    METHOD("setSwallowsTouches", "b", set_swallows),
    METHOD("isSwallowsTouches", "", swallows_touches),
    HANDLER_SETTER("registerScriptKeypadHandler", "f", cc_layer, keypad_handler),
    HANDLER_SETTER("unregisterScriptKeypadHandler", "", cc_layer, keypad_handler),
    METHOD("setKeyboardEnabled", "b", set_keyboard_enabled),
    METHOD("isKeyboardEnabled", "", is_keyboard_enabled),
    // The device lies still.
    REMEMBERED("setAccelerometerEnabled", "isAccelerometerEnabled", "b", "false"),
    IGNORED("registerScriptAccelerateHandler unregisterScriptAccelerateHandler setAccelerometerInterval"),
    END_OF_METHODS,
};

const class_binding ofs_lua_scenes[] = {
    {&ofs_scene_class, scene_methods},
    {&ofs_layer_class, layer_methods},
    END_OF_CLASSES,
};
