// Sprite, BillBoard and SpriteBatchNode.
#include "nodes.h"

#include "game/nodes/animation.h"
#include "game/nodes/sprite_3d.h"

static cc_sprite_frame *arg_frame(const method_call *call, int number) {
    return arg_optional_object(call, number, &ofs_sprite_frame_class);
}

// The ways to make a sprite or to begin it anew. A row's number is one of these.
enum {
    FROM_FILE,
    FROM_TEXTURE,
    FROM_FRAME,
    FROM_FRAME_NAME
};

static bool init_sprite(const method_call *call, cc_sprite *sprite) {
    bool has_rect = arg_type(call, 2) == LUA_TTABLE;
    const ofs_rect rect = has_rect ? arg_rect(call, 2) : (ofs_rect){0};
    switch (call->method->number) {
    case FROM_FILE:
        if (arg_type(call, 1) == LUA_TNONE) {
            return true;
        }
        return ofs_sprite_init_with_file(sprite, arg_text(call, 1), has_rect ? &rect : NULL);
    case FROM_TEXTURE: {
        cc_texture *texture = arg_texture(call, 1);
        ofs_sprite_init(sprite, texture, has_rect ? rect : ofs_cc_texture_rect(texture), has_rect && arg_flag(call, 3));
        return true;
    }
    case FROM_FRAME:
        return ofs_sprite_init_with_frame(sprite, arg_frame(call, 1));
    default:
        return ofs_sprite_init_with_frame_name(sprite, arg_text(call, 1));
    }
}

static int create(method_call *call) {
    cc_sprite *sprite = ofs_sprite_create_as(call->game, call->kind, sizeof *sprite);
    return return_object(call, sprite && init_sprite(call, sprite) ? sprite : NULL);
}

static int init(method_call *call) {
    return return_flag(call, init_sprite(call, call->self));
}

static int set_texture(method_call *call) {
    if (call->overload == 0) {
        ofs_sprite_set_texture(call->self, arg_texture(call, 1));
    } else {
        ofs_sprite_set_file(call->self, arg_text(call, 1));
    }
    return RETURN_SELF;
}

static int set_texture_rect(method_call *call) {
    ofs_rect rect = arg_rect(call, 1);
    ofs_sprite_set_rect(call->self, rect, arg_flag(call, 2),
                        call->count == 3 ? arg_size(call, 3) : (cc_size){rect.width, rect.height});
    return RETURN_SELF;
}

static int set_frame(method_call *call) {
    if (call->overload == 0) {
        ofs_sprite_set_frame(call->self, arg_frame(call, 1));
        return RETURN_SELF;
    }
    const char *name = arg_text(call, 1);
    cc_sprite_frame *frame = ofs_find_sprite_frame(call->game, name);
    if (!frame && *name) {
        return ofs_lua_fail(call, "the sprite frame " QUOTED " is not in the cache, which crashes the engine", name);
    }
    if (frame) {
        ofs_sprite_set_frame(call->self, frame);
    }
    return RETURN_SELF;
}

static int set_frame_of_animation(method_call *call) {
    const cc_animation *animation = ofs_find_animation(call->game, arg_text(call, 1));
    int index = arg_int(call, 2);
    if (!animation || index < 0 || (size_t)index >= animation->frames.count) {
        return ofs_lua_fail(call, "no cached animation " QUOTED " has a frame %d, which crashes the engine",
                            arg_text(call, 1), index);
    }
    ofs_sprite_set_frame(call->self, animation->frames.items[index]->frame);
    return RETURN_SELF;
}

static int is_frame_displayed(method_call *call) {
    cc_sprite_frame *frame = arg_object(call, 1, &ofs_sprite_frame_class);
    // A frame may have only its picture's name.
    cc_sprite_frame loaded = *frame;
    loaded.texture = ofs_sprite_frame_texture(frame);
    return return_flag(call, ofs_sprite_shows(call->self, &loaded));
}

// The row's number tells whether it is the flip in y.
static int set_flipped(method_call *call) {
    cc_node *node = call->self;
    const ofs_node_state state = ofs_cc_node_state(node);
    bool is_y = call->method->number;
    SET_NODE(node, ofs_node_set_flip, is_y ? state.flip_x : arg_flag(call, 1), is_y ? arg_flag(call, 1) : state.flip_y);
    return RETURN_SELF;
}

static int is_flipped(method_call *call) {
    const ofs_node_state state = ofs_cc_node_state(call->self);
    return return_flag(call, call->method->number ? state.flip_y : state.flip_x);
}

static int get_center(method_call *call) {
    const cc_sprite *sprite = call->self;
    const ofs_rect *center = &sprite->center;
    const ofs_rect *rect = &sprite->shape.rect;
    return return_rect(call, (ofs_rect){center->x * rect->width, center->y * rect->height, center->width * rect->width,
                                        center->height * rect->height});
}

static int set_stretch(method_call *call) {
    ((cc_sprite *)call->self)->keeps_size = !arg_flag(call, 1);
    return RETURN_SELF;
}

static int is_stretch_enabled(method_call *call) {
    return return_flag(call, !((cc_sprite *)call->self)->keeps_size);
}

static int get_resource_type(method_call *call) {
    return return_number(call, ((cc_sprite *)call->self)->is_from_frame);
}

DEFINE_GETTER(get_frame, ofs_sprite_get_frame, return_object)
DEFINE_GETTER(get_offset_position, ofs_sprite_offset_position, return_point)
DEFINE_GETTER(get_batch, ofs_sprite_batch_of, return_object)
DEFINE_SETTER(set_center, ofs_sprite_set_center, arg_rect)

static const method sprite_methods[] = {
    STATIC_WITH("new", "", create, FROM_FILE, NULL),
    STATIC_WITH("create", "[st", create, FROM_FILE, NULL),
    STATIC_WITH("createWithTexture", "o[tb", create, FROM_TEXTURE, NULL),
    STATIC_WITH("createWithSpriteFrame", "o", create, FROM_FRAME, NULL),
    STATIC_WITH("createWithSpriteFrameName", "s", create, FROM_FRAME_NAME, NULL),
    METHOD_WITH("initWithFile", "s[t", init, FROM_FILE, NULL),
    METHOD_WITH("initWithTexture", "o[tb", init, FROM_TEXTURE, NULL),
    METHOD_WITH("initWithSpriteFrame", "o", init, FROM_FRAME, NULL),
    METHOD_WITH("initWithSpriteFrameName", "s", init, FROM_FRAME_NAME, NULL),
    METHOD("setTexture", "o|s", set_texture),
    OBJECT_GETTER("getTexture", cc_sprite, texture),
    METHOD("setTextureRect", "t|tbt", set_texture_rect),
    FIELD_GETTER("getTextureRect", cc_sprite, shape.rect),
    FIELD_SETTER("setVertexRect", "t", cc_sprite, shape.rect),
    FIELD_GETTER("isTextureRectRotated", cc_sprite, is_rotated),
    METHOD("setSpriteFrame", "o|s", set_frame),
    METHOD("getSpriteFrame", "", get_frame),
    METHOD("setDisplayFrameWithAnimationName", "sn", set_frame_of_animation),
    METHOD("isFrameDisplayed", "o", is_frame_displayed),
    METHOD("getOffsetPosition", "", get_offset_position),
    METHOD_WITH("setFlippedX", "b", set_flipped, false, NULL),
    METHOD_WITH("setFlippedY", "b", set_flipped, true, NULL),
    METHOD_WITH("isFlippedX", "", is_flipped, false, NULL),
    METHOD_WITH("isFlippedY", "", is_flipped, true, NULL),
    METHOD("getBatchNode", "", get_batch),
    FIELD_GETTER("getResourceName", cc_sprite, resource_name),
    METHOD("getResourceType", "", get_resource_type),
    REMOVE_ALL_ROW,
    SEEN("setCenterRect", "t", set_center),
    SEEN("getCenterRect", "", get_center),
    SEEN_PROPERTY("setCenterRectNormalized", "getCenterRectNormalized", "t", cc_sprite, center),
    SEEN("setStretchEnabled", "b", set_stretch),
    SEEN("isStretchEnabled", "", is_stretch_enabled),
    SEEN_PROPERTY("setOpacityModifyRGB", "isOpacityModifyRGB", "b", cc_sprite, opacity_modifies_rgb),
    BLEND_ROWS(cc_sprite, blend),
    REMEMBERED("setDirty", "isDirty", "b", "false"),
    UNSUPPORTED(
        "setBatchNode setAtlasIndex getAtlasIndex setTextureAtlas getTextureAtlas initWithPolygon setPolygonInfo"),
    END_OF_METHODS,
};

// The last number is the mode, which only turns the picture towards the camera.
static int create_billboard(method_call *call) {
    cc_sprite *sprite = ofs_sprite_create_as(call->game, call->kind, sizeof *sprite);
    bool is_empty = call->method->number == FROM_FILE && arg_type(call, 1) != LUA_TSTRING;
    return return_object(call, sprite && (is_empty || init_sprite(call, sprite)) ? sprite : NULL);
}

static const method billboard_methods[] = {
    STATIC_WITH("new create", "[n|s[n|st[n", create_billboard, FROM_FILE, NULL),
    STATIC_WITH("createWithTexture", "o[n", create_billboard, FROM_TEXTURE, NULL),
    REMEMBERED("setMode", "getMode", "n", "0"),
    END_OF_METHODS,
};

static int create_batch(method_call *call) {
    cc_texture *texture = arg_picture(call, 1);
    bool needs_texture = call->count && (call->kind == &ofs_sprite_batch_class || arg_type(call, 1) == LUA_TSTRING);
    return return_object(call, texture || !needs_texture
                                   ? ofs_sprite_batch_create(call->game, call->kind, sizeof(cc_sprite_batch), texture)
                                   : NULL);
}

static int init_batch(method_call *call) {
    cc_texture *texture = arg_picture(call, 1);
    ofs_ref_hold(&((cc_sprite_batch *)call->self)->texture, texture);
    return return_flag(call, texture != NULL);
}

static cc_node *child_at(cc_node *node, int index) {
    FOR_EACH_CHILD(child, node) {
        if (index-- == 0) {
            return child;
        }
    }
    return NULL;
}

static int remove_child_at(method_call *call) {
    cc_node *child = child_at(call->self, arg_int(call, 1));
    if (!child) {
        return ofs_lua_fail(call, "there is no child %d, which crashes the engine", arg_int(call, 1));
    }
    ofs_cc_node_remove_child(call->self, child, arg_flag(call, 2));
    return RETURN_SELF;
}

static void append_descendants(lua_State *state, cc_node *node) {
    FOR_EACH_CHILD(child, node) {
        ofs_lua_append_object(state, child);
        append_descendants(state, child);
    }
}

static int get_descendants(method_call *call) {
    lua_newtable(call->state);
    append_descendants(call->state, call->self);
    return 1;
}

static const method batch_methods[] = {
    STATIC("new", "", create_batch),
    STATIC("create", "s[n", create_batch),
    STATIC("createWithTexture", "o[n", create_batch),
    METHOD("initWithFile", "s[n", init_batch),
    METHOD("initWithTexture", "o[n", init_batch),
    TEXTURE_ROWS(cc_sprite_batch, texture),
    METHOD("getDescendants", "", get_descendants),
    METHOD("removeChildAtIndex", "nb", remove_child_at),
    REMOVE_ALL_ROW,
    BLEND_ROWS(cc_sprite_batch, blend),
    IGNORED("reorderBatch increaseAtlasCapacity reserveCapacity"),
    UNSUPPORTED("appendChild removeSpriteFromAtlas addSpriteWithoutQuad insertQuadFromSprite atlasIndexForChild "
                "lowestAtlasIndexInChild highestAtlasIndexInChild rebuildIndexInOrder setTextureAtlas getTextureAtlas"),
    END_OF_METHODS,
};

// Its particle systems run as they would under any node.
static const cc_class particle_batch_class = {
    .name = "cc.ParticleBatchNode", .base = &ofs_node_class, .destroy = ofs_sprite_batch_destroy};

static int insert_child(method_call *call) {
    ofs_cc_node_add_child(call->self, arg_node(call, 1));
    return RETURN_SELF;
}

static const method particle_batch_methods[] = {
    STATIC("new", "", create_batch),
    STATIC("create", "s[n", create_batch),
    STATIC("createWithTexture", "o[n", create_batch),
    METHOD("initWithFile", "sn", init_batch),
    METHOD("initWithTexture", "on", init_batch),
    TEXTURE_ROWS(cc_sprite_batch, texture),
    METHOD("insertChild", "on", insert_child),
    METHOD("removeChildAtIndex", "nb", remove_child_at),
    REMOVE_ALL_ROW,
    BLEND_ROWS(cc_sprite_batch, blend),
    IGNORED("disableParticle"),
    UNSUPPORTED("setTextureAtlas getTextureAtlas"),
    END_OF_METHODS,
};

const class_binding ofs_lua_sprites[] = {
    {&ofs_sprite_class, sprite_methods},
    {&ofs_billboard_class, billboard_methods},
    {&ofs_sprite_batch_class, batch_methods},
    {&particle_batch_class, particle_batch_methods},
    END_OF_CLASSES,
};
