#include "game/nodes/sprite.h"

#include "game/view.h"

static const ofs_rect whole = {0, 0, 1, 1};

static bool is_same_rect(ofs_rect a, ofs_rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static void destroy_sprite(cc_ref *object) {
    cc_sprite *sprite = (cc_sprite *)object;
    ofs_ref_hold(&sprite->frame, NULL);
    ofs_ref_hold(&sprite->texture, NULL);
    ofs_store_text(object->game, &sprite->resource_name, NULL);
}

static const char *frame_name(cc_node *node) {
    const cc_sprite *sprite = (cc_sprite *)node;
    return sprite->frame && sprite->frame->name && ofs_sprite_shows(sprite, sprite->frame) ? sprite->frame->name : NULL;
}

static ofs_point stretch_of(const cc_sprite *sprite) {
    cc_size size = ofs_cc_node_size(&sprite->node);
    cc_size original = sprite->shape.original_size;
    if (sprite->keeps_size || original.width == 0 || original.height == 0) {
        return (ofs_point){1, 1};
    }
    return (ofs_point){fmaxf(0, size.width / original.width), fmaxf(0, size.height / original.height)};
}

ofs_point ofs_sprite_offset_position(const cc_sprite *sprite) {
    const frame_shape *shape = &sprite->shape;
    ofs_node_state state = ofs_cc_node_state(&sprite->node);
    ofs_point stretch = stretch_of(sprite);
    float x =
        (state.flip_x ? -shape->offset.x : shape->offset.x) + (shape->original_size.width - shape->rect.width) / 2;
    float y =
        (state.flip_y ? -shape->offset.y : shape->offset.y) + (shape->original_size.height - shape->rect.height) / 2;
    return (ofs_point){x * stretch.x, y * stretch.y};
}

static void describe_sprite(cc_node *node, look *look) {
    const cc_sprite *sprite = (cc_sprite *)node;
    const ofs_rect *rect = &sprite->shape.rect;
    if (rect->width == 0 || rect->height == 0 || !sprite->texture) {
        return;
    }
    ofs_node_state state = ofs_cc_node_state(node);
    ofs_point corner = ofs_sprite_offset_position(sprite);
    ofs_point stretch = stretch_of(sprite);
    float scale = node->ref.game->view->content_scale;
    ofs_rect source = ofs_rect_times(*rect, scale);
    piece piece = {.kind = sprite->texture->file ? PIECE_PICTURE : PIECE_FILL,
                   .box = {corner.x, corner.y, rect->width * stretch.x, rect->height * stretch.y},
                   .picture = ofs_cc_texture_piece(sprite->texture, source, sprite->blend)};
    piece.picture.is_rotated = sprite->is_rotated;
    piece.picture.flip_x = state.flip_x;
    piece.picture.flip_y = state.flip_y;
    piece.picture.is_gray = sprite->is_gray;
    if (!is_same_rect(sprite->center, whole)) {
        const ofs_rect *center = &sprite->center;
        piece.box = (piece_box){0, 0, state.width, state.height};
        piece.picture.center = (piece_box){center->x * source.width, center->y * source.height,
                                           center->width * source.width, center->height * source.height};
        piece.picture.border_scale = 1 / scale;
    }
    if (sprite->texture->file || !sprite->texture->is_premultiplied) { // What a RenderTexture holds is not known.
        look->add(look, &piece);
    }
}

// A release build treats any child of a batch as a sprite.
static void add_batched_child(cc_node *node, cc_node *child, const cc_sprite_batch *batch) {
    if (batch && !ofs_is_a(child, &ofs_sprite_class)) {
        ofs_game_crash(node->ref.game, "a SpriteBatchNode can hold only sprites, and this is a %s",
                       child->ref.kind->name);
        return;
    }
    if (batch && ((cc_sprite *)child)->texture != batch->texture) {
        ofs_game_warn(node->ref.game,
                      "the sprite has another texture than its SpriteBatchNode, which the engine asserts against");
    }
    ofs_cc_node_insert_child(node, child);
}

static void add_child_to_sprite(cc_node *node, cc_node *child) {
    add_batched_child(node, child, ofs_sprite_batch_of((cc_sprite *)node));
}

static void add_child_to_batch(cc_node *node, cc_node *child) {
    add_batched_child(node, child, (cc_sprite_batch *)node);
}

void ofs_sprite_batch_destroy(cc_ref *object) {
    ofs_ref_hold(&((cc_sprite_batch *)object)->texture, NULL);
}

const cc_class ofs_sprite_class = {
    .name = "cc.Sprite",
    .base = &ofs_node_class,
    .destroy = destroy_sprite,
    .add_child = add_child_to_sprite,
    .frame = frame_name,
    .look = describe_sprite,
};

const cc_class ofs_sprite_batch_class = {
    .name = "cc.SpriteBatchNode",
    .base = &ofs_node_class,
    .destroy = ofs_sprite_batch_destroy,
    .add_child = add_child_to_batch,
};

static void *create_without_texture(game *game, const cc_class *kind, size_t size) {
    cc_sprite *sprite = ofs_cc_node_create(game, kind, size);
    if (sprite) {
        sprite->center = whole;
    }
    return sprite;
}

void *ofs_sprite_create_as(game *game, const cc_class *kind, size_t size) {
    cc_sprite *sprite = create_without_texture(game, kind, size);
    if (sprite) {
        SET_NODE(&sprite->node, ofs_node_set_anchor, 0.5f, 0.5f);
        ofs_sprite_set_texture(sprite, NULL);
    }
    return sprite;
}

cc_sprite *ofs_sprite_create(game *game) {
    return ofs_sprite_create_as(game, &ofs_sprite_class, sizeof(cc_sprite));
}

cc_sprite *ofs_sprite_of_file(game *game, const char *name) {
    cc_sprite *sprite = create_without_texture(game, &ofs_sprite_class, sizeof *sprite);
    return sprite && ofs_sprite_init_with_file(sprite, name, NULL) ? sprite : NULL;
}

cc_sprite *ofs_sprite_of_frame_name(game *game, const char *name) {
    cc_sprite *sprite = create_without_texture(game, &ofs_sprite_class, sizeof *sprite);
    return sprite && ofs_sprite_init_with_frame_name(sprite, name) ? sprite : NULL;
}

void ofs_sprite_init(cc_sprite *sprite, cc_texture *texture, ofs_rect rect, bool is_rotated) {
    SET_NODE(&sprite->node, ofs_node_set_flip, false, false);
    ofs_cc_node_set_anchor(&sprite->node, (ofs_point){0.5f, 0.5f});
    ofs_sprite_set_texture(sprite, texture);
    ofs_sprite_set_rect(sprite, rect, is_rotated, (cc_size){rect.width, rect.height});
}

static void note_resource(cc_sprite *sprite, const char *name, bool is_frame) {
    ofs_store_text(sprite->node.ref.game, &sprite->resource_name, name);
    sprite->is_from_frame = is_frame;
}

bool ofs_sprite_init_with_file(cc_sprite *sprite, const char *name, const ofs_rect *rect) {
    cc_texture *texture = ofs_add_image(sprite->node.ref.game, name);
    if (texture) {
        note_resource(sprite, name, false);
        ofs_sprite_init(sprite, texture, rect ? *rect : ofs_cc_texture_rect(texture), false);
    }
    return texture != NULL;
}

bool ofs_sprite_init_with_frame(cc_sprite *sprite, cc_sprite_frame *frame) {
    if (frame) {
        ofs_sprite_init(sprite, ofs_sprite_frame_texture(frame), frame->points.rect, frame->is_rotated);
        ofs_sprite_set_frame(sprite, frame);
    }
    return frame != NULL;
}

bool ofs_sprite_init_with_frame_name(cc_sprite *sprite, const char *name) {
    note_resource(sprite, name, true);
    return ofs_sprite_init_with_frame(sprite, ofs_need_sprite_frame(sprite->node.ref.game, name));
}

void ofs_sprite_set_texture(cc_sprite *sprite, cc_texture *texture) {
    if (sprite->node.ref.destroyed || (sprite->texture && ofs_sprite_batch_of(sprite))) {
        return; // A batched sprite keeps the batch's.
    }
    ofs_ref_hold(&sprite->texture, texture ? texture : ofs_white_texture(sprite->node.ref.game));
    sprite->blend = ofs_cc_texture_blend(sprite->texture);
    sprite->opacity_modifies_rgb = sprite->blend.source == BLEND_ONE;
}

void ofs_sprite_set_file(cc_sprite *sprite, const char *name) {
    cc_texture *texture = ofs_add_image(sprite->node.ref.game, name);
    ofs_sprite_set_texture(sprite, texture);
    sprite->shape.offset = (ofs_point){0, 0};
    ofs_sprite_set_rect(sprite, ofs_cc_texture_rect(texture), false, ofs_cc_texture_size(texture));
}

void ofs_sprite_set_rect(cc_sprite *sprite, ofs_rect rect, bool is_rotated, cc_size size) {
    sprite->shape.rect = rect;
    sprite->shape.original_size = size;
    sprite->is_rotated = is_rotated;
    SET_NODE(&sprite->node, ofs_node_set_size, size.width, size.height);
}

void ofs_sprite_set_frame(cc_sprite *sprite, cc_sprite_frame *frame) {
    if (!frame) {
        ofs_game_crash(sprite->node.ref.game,
                       "the sprite frame is nil or is not in the cache, which crashes the engine");
        return;
    }
    if (sprite->node.ref.destroyed) {
        return;
    }
    cc_texture *texture = ofs_sprite_frame_texture(frame);
    ofs_ref_hold(&sprite->frame, frame);
    if (texture != sprite->texture) {
        ofs_sprite_set_texture(sprite, texture);
    }
    sprite->shape.offset = frame->points.offset;
    ofs_sprite_set_rect(sprite, frame->points.rect, frame->is_rotated, frame->points.original_size);
    if (frame->has_anchor) {
        ofs_cc_node_set_anchor(&sprite->node, frame->anchor);
    }
    if (frame->has_center) {
        ofs_sprite_set_center(sprite, frame->center);
    }
}

void ofs_sprite_set_center(cc_sprite *sprite, ofs_rect center) {
    float width = sprite->shape.rect.width;
    float height = sprite->shape.rect.height;
    if (width != 0 && height != 0) {
        sprite->center = (ofs_rect){center.x / width, center.y / height, center.width / width, center.height / height};
    }
}

cc_sprite_frame *ofs_sprite_get_frame(const cc_sprite *sprite) {
    game *game = sprite->node.ref.game;
    return sprite->frame ? sprite->frame
                         : ofs_sprite_frame_create(game, sprite->texture, ofs_shape_in_pixels(game, sprite->shape),
                                                   sprite->is_rotated);
}

bool ofs_sprite_shows(const cc_sprite *sprite, const cc_sprite_frame *frame) {
    // It must not load the frame's file, for a trace asks too.
    bool has_texture = frame->texture ? frame->texture == sprite->texture : frame == sprite->frame;
    return has_texture && is_same_rect(frame->points.rect, sprite->shape.rect) &&
           frame->points.offset.x == sprite->shape.offset.x && frame->points.offset.y == sprite->shape.offset.y;
}

cc_sprite_batch *ofs_sprite_batch_of(const cc_sprite *sprite) {
    cc_node *above = sprite->node.parent;
    while (ofs_is_a(above, &ofs_sprite_class)) {
        above = above->parent;
    }
    return cast_to(above, &ofs_sprite_batch_class);
}

void *ofs_sprite_batch_create(game *game, const cc_class *kind, size_t size, cc_texture *texture) {
    cc_sprite_batch *batch = ofs_cc_node_create(game, kind, size);
    if (batch) {
        ofs_ref_hold(&batch->texture, texture);
        batch->blend = ofs_cc_texture_blend(texture);
    }
    return batch;
}
