#include "game/ui/scale9_sprite.h"

#include "game/ui/geometry.h"

#define NINE_PATCH_SUFFIX ".9.png"

const cc_class ofs_scale9_class = {.name = "ccui.Scale9Sprite", .base = &ofs_sprite_class};

cc_scale9 *ofs_scale9_create(game *game) {
    cc_scale9 *sprite = ofs_sprite_create_as(game, &ofs_scale9_class, sizeof *sprite);
    if (sprite) {
        sprite->slices = true;
    }
    return sprite;
}

ofs_rect ofs_scale9_cap_insets(const cc_scale9 *sprite) {
    const margins *borders = &sprite->borders;
    const cc_size size = sprite->sprite.shape.original_size;
    return (ofs_rect){borders->left, borders->top, size.width - borders->left - borders->right,
                      size.height - borders->top - borders->bottom};
}

// The sprite's centre counts from its trimmed rectangle, and must lie within it.
static void set_center(cc_sprite *sprite, ofs_rect insets) {
    const frame_shape *shape = &sprite->shape;
    float x = insets.x - ((shape->original_size.width - shape->rect.width) / 2 + shape->offset.x);
    float y = insets.y - ((shape->original_size.height - shape->rect.height) / 2 - shape->offset.y);
    const ofs_point start = {larger(x, 0), larger(y, 0)};
    const ofs_point end = {smaller(x + insets.width, shape->rect.width),
                           smaller(y + insets.height, shape->rect.height)};
    ofs_sprite_set_center(sprite, (ofs_rect){start.x, start.y, end.x - start.x, end.y - start.y});
}

void ofs_scale9_set_cap_insets(cc_scale9 *sprite, ofs_rect insets) {
    const cc_size size = sprite->sprite.shape.original_size;
    if (rect_is_zero(insets)) {
        insets = (ofs_rect){size.width / 3, size.height / 3, size.width / 3, size.height / 3};
    }
    insets = (ofs_rect){insets.x > size.width ? 0 : insets.x, insets.y > size.height ? 0 : insets.y,
                        insets.width > size.width ? 1 : insets.width, insets.height > size.height ? 1 : insets.height};
    sprite->borders =
        (margins){insets.x, insets.y, size.width - insets.x - insets.width, size.height - insets.y - insets.height};
    if (sprite->slices) {
        set_center(&sprite->sprite, insets);
    }
}

void ofs_scale9_update(cc_scale9 *sprite) {
    if (sprite->slices) {
        ofs_scale9_set_cap_insets(sprite, ofs_scale9_cap_insets(sprite));
    }
}

void ofs_scale9_set_slices(cc_scale9 *sprite, bool slices) {
    if (sprite->slices != slices) {
        sprite->slices = slices;
        sprite->sprite.center = (ofs_rect){0, 0, 1, 1};
        ofs_scale9_update(sprite);
    }
}

bool ofs_scale9_init_with_file(cc_scale9 *sprite, const char *name, const ofs_rect *rect) {
    if (!ofs_sprite_init_with_file(&sprite->sprite, name, rect)) {
        return false;
    }
    size_t length = strlen(name);
    if (length > strlen(NINE_PATCH_SUFFIX) &&
        strcmp(name + length - strlen(NINE_PATCH_SUFFIX), NINE_PATCH_SUFFIX) == 0) {
        const ofs_rect marked = sprite->sprite.shape.rect;
        const ofs_rect inside = {marked.x + 1, marked.y + 1, marked.width - 2, marked.height - 2};
        ofs_sprite_set_rect(&sprite->sprite, inside, false, (cc_size){inside.width, inside.height});
    }
    return true;
}

void ofs_scale9_copy(cc_scale9 *copy, const cc_scale9 *model) {
    const ofs_node_state state = ofs_cc_node_state(&model->sprite.node);
    cc_node *node = &copy->sprite.node;
    ofs_sprite_init_with_frame(&copy->sprite, ofs_sprite_get_frame(&model->sprite));
    ofs_scale9_set_slices(copy, model->slices);
    ofs_scale9_set_cap_insets(copy, ofs_scale9_cap_insets(model));
    copy->sprite.keeps_size = !model->slices;
    copy->sprite.is_gray = model->sprite.is_gray;
    SET_NODE(node, ofs_node_set_size, state.width, state.height);
    SET_NODE(node, ofs_node_set_position, state.x, state.y);
    SET_NODE(node, ofs_node_set_scale_xy, state.scale_x, state.scale_y);
    SET_NODE(node, ofs_node_set_rotation_skew, state.rotation, state.rotation + state.rotation_skew);
    SET_NODE(node, ofs_node_set_color, state.color);
    SET_NODE(node, ofs_node_set_opacity, state.opacity);
}
