// Animation, AnimationFrame and AnimationCache.
#include "nodes.h"

#include "game/nodes/animation.h"

static cc_sprite_frame *arg_frame(const method_call *call, int number) {
    return arg_optional_object(call, number, &ofs_sprite_frame_class);
}

static void set_user_info(const method_call *call, cc_animation_frame *frame, int number) {
    if (frame && arg_type(call, number) == LUA_TTABLE) {
        ofs_handler_set(call->game, &frame->user_info, ofs_lua_keep_value(call->state, arg_index(call, number)));
    }
}

static int create_frame(method_call *call) {
    cc_animation_frame *frame = ofs_animation_frame_create(call->game, arg_frame(call, 1), arg_float(call, 2));
    set_user_info(call, frame, 3);
    return return_object(call, frame);
}

static int set_sprite_frame(method_call *call) {
    ofs_ref_hold(&((cc_animation_frame *)call->self)->frame, arg_frame(call, 1));
    return RETURN_SELF;
}

static int init_frame(method_call *call) {
    set_sprite_frame(call);
    ((cc_animation_frame *)call->self)->delay_units = arg_float(call, 2);
    set_user_info(call, call->self, 3);
    return return_flag(call, true);
}

static int set_info(method_call *call) {
    set_user_info(call, call->self, 1);
    return RETURN_SELF;
}

static int get_info(method_call *call) {
    const cc_animation_frame *frame = call->self;
    if (frame->user_info.id) {
        ofs_lua_push_handler(call->state, frame->user_info);
    } else if (frame->notification) {
        ofs_lua_push_plist(call->state, frame->notification);
    } else {
        lua_newtable(call->state);
    }
    return 1;
}

DEFINE_GETTER(clone_frame, ofs_animation_frame_clone, return_object)

static const method frame_methods[] = {
    STATIC("new", "", create_frame),
    STATIC("create", "ont", create_frame),
    METHOD("initWithSpriteFrame", "ont", init_frame),
    METHOD("clone", "", clone_frame),
    METHOD("setSpriteFrame", "o", set_sprite_frame),
    OBJECT_GETTER("getSpriteFrame", cc_animation_frame, frame),
    PROPERTY("setDelayUnits", "getDelayUnits", "n", cc_animation_frame, delay_units),
    METHOD("setUserInfo", "t", set_info),
    METHOD("getUserInfo", "", get_info),
    END_OF_METHODS,
};

static void add_sprite_frame(cc_animation *animation, cc_sprite_frame *frame) {
    ofs_cc_animation_add(animation, ofs_animation_frame_create(animation->ref.game, frame, 1));
}

// The row's data is the class of the list's items. As in the engine, other items are left out.
static void add_listed(const method_call *call, cc_animation *animation) {
    for (int i = 1; i <= arg_length(call, 1); i++) {
        void *item = ofs_lua_item(call, 1, i, call->method->data);
        if (item && call->method->data == &ofs_sprite_frame_class) {
            add_sprite_frame(animation, item);
        } else {
            ofs_cc_animation_add(animation, item);
        }
    }
}

static void init_animation(const method_call *call, cc_animation *animation) {
    animation->delay_per_unit = arg_float(call, 2);
    animation->loops = call->count < 3 ? 1 : (uint32_t)whole_number(arg_number(call, 3));
    add_listed(call, animation);
}

static int create(method_call *call) {
    cc_animation *animation = ofs_cc_animation_create(call->game, 0, 1);
    if (animation) {
        init_animation(call, animation);
    }
    return return_object(call, animation);
}

static int init(method_call *call) {
    init_animation(call, call->self);
    return return_flag(call, true);
}

// The engine leaves the total of the delays as it was.
static int set_frames(method_call *call) {
    cc_animation *animation = call->self;
    float total = animation->total_delay_units;
    for (size_t i = 0; i < animation->frames.count; i++) {
        ofs_ref_autorelease(ofs_ref_retain(animation->frames.items[i]));
    }
    ofs_cc_animation_clear(animation);
    add_listed(call, animation);
    animation->total_delay_units = total;
    return RETURN_SELF;
}

static int get_frames(method_call *call) {
    const cc_animation *animation = call->self;
    lua_newtable(call->state);
    for (size_t i = 0; i < animation->frames.count; i++) {
        ofs_lua_append_object(call->state, animation->frames.items[i]);
    }
    return 1;
}

DEFINE_SETTER(add_frame, add_sprite_frame, arg_frame)
DEFINE_GETTER(get_duration, animation_duration, return_number)
DEFINE_GETTER(clone_animation, ofs_cc_animation_clone, return_object)

static int add_file(method_call *call) {
    cc_sprite_frame *frame = ofs_sprite_frame_of_file(call->game, arg_text(call, 1));
    if (!frame) {
        return ofs_lua_fail(call, "the picture " QUOTED " cannot be loaded, which crashes the engine",
                            arg_text(call, 1));
    }
    add_sprite_frame(call->self, frame);
    return RETURN_SELF;
}

static int add_texture(method_call *call) {
    const frame_shape pixels = ofs_shape_in_pixels(call->game, untrimmed_shape(arg_rect(call, 2)));
    add_sprite_frame(call->self, ofs_sprite_frame_create(call->game, arg_texture(call, 1), pixels, false));
    return RETURN_SELF;
}

static const method animation_methods[] = {
    STATIC("new", "", create),
    STATIC_WITH("create", "|tn[n", create, 0, &ofs_animation_frame_class),
    STATIC_WITH("createWithSpriteFrames", "t[nn", create, 0, &ofs_sprite_frame_class),
    METHOD("init", "", init),
    METHOD_WITH("initWithAnimationFrames", "tnn", init, 0, &ofs_animation_frame_class),
    METHOD_WITH("initWithSpriteFrames", "t[nn", init, 0, &ofs_sprite_frame_class),
    METHOD("clone", "", clone_animation),
    METHOD("addSpriteFrame", "o", add_frame),
    METHOD("addSpriteFrameWithFile", "s", add_file),
    METHOD("addSpriteFrameWithTexture", "ot", add_texture),
    METHOD_WITH("setFrames", "t", set_frames, 0, &ofs_animation_frame_class),
    METHOD("getFrames", "", get_frames),
    METHOD("getDuration", "", get_duration),
    FIELD_GETTER("getTotalDelayUnits", cc_animation, total_delay_units),
    PROPERTY("setDelayPerUnit", "getDelayPerUnit", "n", cc_animation, delay_per_unit),
    PROPERTY("setLoops", "getLoops", "n", cc_animation, loops),
    PROPERTY("setRestoreOriginalFrame", "getRestoreOriginalFrame", "b", cc_animation, restores_original_frame),
    END_OF_METHODS,
};

static int get_instance(method_call *call) {
    return return_object(call, ofs_animation_cache(call->game));
}

static int destroy_instance(method_call *call) {
    object_cache *cache = ofs_animation_cache(call->game);
    if (cache) {
        ofs_table_remove_if(&cache->table, NULL, NULL);
    }
    return RETURN_SELF;
}

static int add_animation(method_call *call) {
    ofs_table_set(call->game, &((object_cache *)call->self)->table, arg_text(call, 2),
                  arg_object(call, 1, &ofs_animation_class));
    return RETURN_SELF;
}

static int remove_animation(method_call *call) {
    ofs_table_set(call->game, &((object_cache *)call->self)->table, arg_text(call, 1), NULL);
    return RETURN_SELF;
}

static int get_animation(method_call *call) {
    return return_object(call, ofs_find_animation(call->game, arg_text(call, 1)));
}

static int add_animations(method_call *call) {
    ofs_add_animations(call->game, arg_text(call, 1));
    return RETURN_SELF;
}

static const method cache_methods[] = {
    STATIC("getInstance", "", get_instance),
    STATIC("destroyInstance", "", destroy_instance),
    CONSTANT("init", "true"),
    METHOD("addAnimation", "os", add_animation),
    METHOD("addAnimations", "s", add_animations),
    METHOD("getAnimation", "s", get_animation),
    METHOD("removeAnimation", "s", remove_animation),
    UNSUPPORTED("new addAnimationsWithDictionary"),
    END_OF_METHODS,
};

const class_binding ofs_lua_animations[] = {
    {&ofs_animation_frame_class, frame_methods},
    {&ofs_animation_class, animation_methods},
    {&ofs_animation_cache_class, cache_methods},
    END_OF_CLASSES,
};
