// SpriteFrame and SpriteFrameCache.
#include "nodes.h"

#include "game/nodes/loading.h"
#include "game/nodes/sprite_frame.h"

// The arguments are a texture or a file, and then a rectangle in points, or all five measures in pixels.
static bool init_frame(const method_call *call, cc_sprite_frame *frame) {
    bool is_file = arg_type(call, 1) == LUA_TSTRING;
    cc_texture *texture = is_file ? NULL : arg_texture(call, 1);
    const frame_shape pixels = call->count == 2
                                   ? ofs_shape_in_pixels(call->game, untrimmed_shape(arg_rect(call, 2)))
                                   : (frame_shape){arg_rect(call, 2), arg_point(call, 4), arg_size(call, 5)};
    if (!frame || (is_file && !ofs_need_file(call->game, arg_text(call, 1)))) {
        return false;
    }
    ofs_ref_hold(&frame->texture, texture);
    ofs_store_text(call->game, &frame->texture_name, is_file ? arg_text(call, 1) : NULL);
    frame->pixels = pixels;
    frame->points = ofs_shape_in_points(call->game, pixels);
    frame->is_rotated = arg_flag(call, 3);
    return true;
}

static int create_frame(method_call *call) {
    cc_sprite_frame *frame = ofs_sprite_frame_create(call->game, NULL, (frame_shape){0}, false);
    // With a rectangle alone, the engine gives an empty frame for a missing file.
    return return_object(call, call->count == 0 || init_frame(call, frame) || call->count == 2 ? frame : NULL);
}

static int init(method_call *call) {
    return return_flag(call, init_frame(call, call->self));
}

DEFINE_GETTER(clone_frame, ofs_sprite_frame_clone, return_object)
DEFINE_GETTER(get_texture, ofs_sprite_frame_texture, return_object)

// The row's number tells whether the value is in pixels.
static frame_shape both_ways(const method_call *call, frame_shape given, frame_shape *pixels) {
    *pixels = call->method->number ? given : ofs_shape_in_pixels(call->game, given);
    return call->method->number ? ofs_shape_in_points(call->game, given) : given;
}

static int set_rect(method_call *call) {
    cc_sprite_frame *frame = call->self;
    frame_shape pixels;
    frame->points.rect = both_ways(call, (frame_shape){.rect = arg_rect(call, 1)}, &pixels).rect;
    frame->pixels.rect = pixels.rect;
    return RETURN_SELF;
}

static int set_offset(method_call *call) {
    cc_sprite_frame *frame = call->self;
    frame_shape pixels;
    frame->points.offset = both_ways(call, (frame_shape){.offset = arg_point(call, 1)}, &pixels).offset;
    frame->pixels.offset = pixels.offset;
    return RETURN_SELF;
}

static int set_anchor(method_call *call) {
    cc_sprite_frame *frame = call->self;
    frame->anchor = arg_point(call, 1);
    frame->has_anchor = true;
    return RETURN_SELF;
}

static int set_center(method_call *call) {
    cc_sprite_frame *frame = call->self;
    frame->center = ofs_shape_in_points(call->game, (frame_shape){.rect = arg_rect(call, 1)}).rect;
    frame->has_center = true;
    return RETURN_SELF;
}

static const method frame_methods[] = {
    STATIC("new", "", create_frame),
    STATIC("create", "st|stbtt", create_frame),
    STATIC("createWithTexture", "ot|otbtt", create_frame),
    METHOD("initWithTextureFilename", "st|stbtt", init),
    METHOD("initWithTexture", "ot|otbtt", init),
    METHOD("clone", "", clone_frame),
    METHOD("getTexture", "", get_texture),
    METHOD_WITH("setTexture", "o", ofs_lua_set_texture, (int)offsetof(cc_sprite_frame, texture), NULL),
    METHOD_WITH("setRect", "t", set_rect, false, NULL),
    METHOD_WITH("setRectInPixels", "t", set_rect, true, NULL),
    FIELD_GETTER("getRect", cc_sprite_frame, points.rect),
    FIELD_GETTER("getRectInPixels", cc_sprite_frame, pixels.rect),
    METHOD_WITH("setOffset", "t", set_offset, false, NULL),
    METHOD_WITH("setOffsetInPixels", "t", set_offset, true, NULL),
    FIELD_GETTER("getOffset", cc_sprite_frame, points.offset),
    FIELD_GETTER("getOffsetInPixels", cc_sprite_frame, pixels.offset),
    PROPERTY("setOriginalSize", "getOriginalSize", "t", cc_sprite_frame, points.original_size),
    PROPERTY("setOriginalSizeInPixels", "getOriginalSizeInPixels", "t", cc_sprite_frame, pixels.original_size),
    PROPERTY("setRotated", "isRotated", "b", cc_sprite_frame, is_rotated),
    METHOD("setAnchorPoint", "t", set_anchor),
    FIELD_GETTER("getAnchorPoint", cc_sprite_frame, anchor),
    FIELD_GETTER("hasAnchorPoint", cc_sprite_frame, has_anchor),
    METHOD("setCenterRectInPixels", "t", set_center),
    FIELD_GETTER("getCenterRect", cc_sprite_frame, center),
    FIELD_GETTER("hasCenterRect", cc_sprite_frame, has_center),
    END_OF_METHODS,
};

static int get_instance(method_call *call) {
    return return_object(call, ofs_sprite_frame_cache(call->game));
}

static int add_frames(method_call *call) {
    if (arg_type(call, 2) == LUA_TSTRING) {
        ofs_add_sprite_frames_with_picture(call->game, arg_text(call, 1), arg_text(call, 2));
    } else {
        ofs_add_sprite_frames(call->game, arg_text(call, 1), arg_texture(call, 2));
    }
    return RETURN_SELF;
}

static int add_frames_from_text(method_call *call) {
    ofs_add_sprite_frames_from_text(call->game, arg_text(call, 1), arg_texture(call, 2));
    return RETURN_SELF;
}

static int add_frame(method_call *call) {
    ofs_add_sprite_frame(call->game, arg_object(call, 1, &ofs_sprite_frame_class), arg_text(call, 2));
    return RETURN_SELF;
}

static int get_frame(method_call *call) {
    return return_object(call, ofs_find_sprite_frame(call->game, arg_text(call, 1)));
}

static int is_loaded(method_call *call) {
    return return_flag(call, ofs_has_sprite_frames(call->game, arg_text(call, 1)));
}

static int reload(method_call *call) {
    bool was_loaded = ofs_has_sprite_frames(call->game, arg_text(call, 1));
    if (was_loaded) {
        ofs_remove_sprite_frames_of_file(call->game, arg_text(call, 1));
        ofs_add_sprite_frames(call->game, arg_text(call, 1), NULL);
    }
    return return_flag(call, was_loaded);
}

#define DEFINE_REMOVER(name, function)                                                                                 \
    static int name(method_call *call) {                                                                               \
        function(call->game, arg_text(call, 1));                                                                       \
        return RETURN_SELF;                                                                                            \
    }
DEFINE_REMOVER(remove_by_name, ofs_remove_sprite_frame)
DEFINE_REMOVER(remove_of_file, ofs_remove_sprite_frames_of_file)
DEFINE_REMOVER(remove_of_text, ofs_remove_sprite_frames_of_text)

static bool has_texture(const void *frame, const void *texture) {
    return ((const cc_sprite_frame *)frame)->texture == texture;
}

static int remove_of_texture(method_call *call) {
    ofs_remove_sprite_frames(call->game, has_texture, arg_texture(call, 1));
    return RETURN_SELF;
}

static int remove_frames(method_call *call) {
    ofs_remove_sprite_frames(call->game, call->method->number ? ofs_is_unused : NULL, NULL);
    return RETURN_SELF;
}

static const method cache_methods[] = {
    STATIC("getInstance", "", get_instance),
    STATIC_WITH("destroyInstance", "", remove_frames, false, NULL),
    CONSTANT("init", "true"),
    METHOD("addSpriteFrames", "s|so|ss", add_frames),
    METHOD("addSpriteFramesWithFileContent", "so", add_frames_from_text),
    METHOD("addSpriteFrame", "os", add_frame),
    METHOD("getSpriteFrame", "s", get_frame),
    METHOD("isSpriteFramesWithFileLoaded", "s", is_loaded),
    METHOD("reloadTexture", "s", reload),
    METHOD("removeSpriteFrameByName", "s", remove_by_name),
    METHOD("removeSpriteFramesFromFile", "s", remove_of_file),
    METHOD("removeSpriteFramesFromFileContent", "s", remove_of_text),
    METHOD("removeSpriteFramesFromTexture", "o", remove_of_texture),
    METHOD_WITH("removeSpriteFrames", "", remove_frames, false, NULL),
    METHOD_WITH("removeUnusedSpriteFrames", "", remove_frames, true, NULL),
    END_OF_METHODS,
};

const class_binding ofs_lua_sprite_frames[] = {
    {&ofs_sprite_frame_class, frame_methods},
    {&ofs_sprite_frame_cache_class, cache_methods},
    END_OF_CLASSES,
};
