#include "game/nodes/containers.h"

#include "game/view.h"

// While it runs, the stencil is a child in the world only, which gives it its hooks and lets its actions run.
static void attach_stencil(const cc_clipping_node *clipping) {
    cc_node *stencil = clipping->stencil;
    if (stencil && !ofs_node_parent(world_of(stencil), stencil->handle).id && !ofs_cc_node_state(stencil).running) {
        stencil->inner = true;
        SET_NODE(stencil, ofs_node_attach, clipping->node.handle);
    }
}

static void detach_stencil(const cc_clipping_node *clipping) {
    cc_node *stencil = clipping->stencil;
    if (stencil && !stencil->parent && !stencil->ref.game->closing &&
        ofs_node_parent(world_of(stencil), stencil->handle).id == clipping->node.handle.id) {
        SET_NODE(stencil, ofs_node_remove, false);
        stencil->inner = false;
    }
}

static void follow_hook(cc_node *node, ofs_hook hook) {
    if (hook == OFS_HOOK_ENTER) {
        attach_stencil((cc_clipping_node *)node);
    } else if (hook == OFS_HOOK_EXIT) {
        detach_stencil((cc_clipping_node *)node);
    }
}

// A game may add the stencil as an ordinary child too, to show it.
static void add_clipped_child(cc_node *node, cc_node *child) {
    if (child == ((cc_clipping_node *)node)->stencil) {
        detach_stencil((cc_clipping_node *)node);
    }
    ofs_cc_node_insert_child(node, child);
}

static void destroy_clipping_node(cc_ref *object) {
    detach_stencil((cc_clipping_node *)object);
    ofs_ref_hold(&((cc_clipping_node *)object)->stencil, NULL);
}

static void describe_stencil(cc_node *node, look *look) {
    const cc_clipping_node *clipping = (cc_clipping_node *)node;
    if (clipping->stencil) {
        look->add(look, &(piece){.kind = PIECE_STENCIL,
                                 .other = {.node = clipping->stencil, .is_inverted = clipping->is_inverted}});
    }
}

const cc_class ofs_clipping_node_class = {
    .name = "cc.ClippingNode",
    .base = &ofs_node_class,
    .destroy = destroy_clipping_node,
    .after_hook = follow_hook,
    .add_child = add_clipped_child,
    .look = describe_stencil,
};

cc_clipping_node *ofs_clipping_node_create(game *game, cc_node *stencil) {
    cc_clipping_node *clipping = ofs_cc_node_create(game, &ofs_clipping_node_class, sizeof *clipping);
    if (clipping) {
        clipping->alpha_threshold = 1;
        ofs_ref_hold(&clipping->stencil, stencil);
    }
    return clipping;
}

void ofs_clipping_node_set_stencil(cc_clipping_node *clipping, cc_node *stencil) {
    if (stencil == clipping->stencil) {
        return;
    }
    detach_stencil(clipping);
    if (!clipping->node.ref.destroyed) {
        ofs_ref_hold(&clipping->stencil, stencil);
    }
    if (ofs_cc_node_state(&clipping->node).running) {
        attach_stencil(clipping);
    }
}

static void describe_region(cc_node *node, look *look) {
    const cc_clipping_rectangle *clipping = (cc_clipping_rectangle *)node;
    const ofs_rect *region = &clipping->region;
    if (clipping->is_enabled) {
        look->add(look, &(piece){.kind = PIECE_CLIP, .box = {region->x, region->y, region->width, region->height}});
    }
}

const cc_class ofs_clipping_rectangle_class = {
    .name = "cc.ClippingRectangleNode", .base = &ofs_node_class, .look = describe_region};

// The engine only adds the positions up, and ignores scales and rotations.
static ofs_point summed_position(const cc_node *node) {
    ofs_point sum = ofs_cc_node_position(node);
    for (const cc_node *above = node->parent; above; above = above->parent) {
        ofs_point position = ofs_cc_node_position(above);
        sum = (ofs_point){sum.x + position.x, sum.y + position.y};
    }
    return sum;
}

static void place_child(const parallax_child *child, ofs_point at) {
    ofs_cc_node_set_position(child->node, (ofs_point){-at.x + at.x * child->ratio.x + child->offset.x,
                                                      -at.y + at.y * child->ratio.y + child->offset.y});
}

static void place_children(cc_node *node) {
    cc_parallax_node *parallax = (cc_parallax_node *)node;
    ofs_point at = summed_position(node);
    if (at.x != parallax->last_position.x || at.y != parallax->last_position.y) {
        parallax->last_position = at;
        for (size_t i = 0; i < parallax->children.count; i++) {
            place_child(&parallax->children.items[i], at);
        }
    }
}

static void refuse_plain_child(cc_node *node, cc_node *child) {
    (void)child;
    ofs_game_warn(node->ref.game,
                  "a child of a ParallaxNode needs a ratio and an offset; the engine asserts, and leaves it out");
}

static void forget_parallax_child(cc_node *node, cc_node *child) {
    cc_parallax_node *parallax = (cc_parallax_node *)node;
    for (size_t i = 0; i < parallax->children.count; i++) {
        if (parallax->children.items[i].node == child) {
            VECTOR_REMOVE(parallax->children, i);
            break;
        }
    }
}

static void destroy_parallax_node(cc_ref *object) {
    VECTOR_FREE(((cc_parallax_node *)object)->children);
}

const cc_class ofs_parallax_node_class = {
    .name = "cc.ParallaxNode",
    .base = &ofs_node_class,
    .destroy = destroy_parallax_node,
    .add_child = refuse_plain_child,
    .lose_child = forget_parallax_child,
    .visit = place_children,
    .visits_when_hidden = true, // The engine places the children before it looks at whether the node is hidden.
};

cc_parallax_node *ofs_parallax_node_create(game *game) {
    cc_parallax_node *parallax = ofs_cc_node_create(game, &ofs_parallax_node_class, sizeof *parallax);
    if (parallax) {
        parallax->last_position = (ofs_point){-100, -100};
    }
    return parallax;
}

void ofs_parallax_node_add(cc_parallax_node *parallax, parallax_child child) {
    place_child(&child, summed_position(&parallax->node));
    ofs_cc_node_insert_child(&parallax->node, child.node);
    if (child.node->parent == &parallax->node) {
        forget_parallax_child(&parallax->node, child.node); // In case one of its handlers has added it already.
        ofs_game_allocated(parallax->node.ref.game, VECTOR_ADD(parallax->children, child));
    }
}

static void destroy_grid(cc_ref *object) {
    ofs_ref_hold(&((cc_node_grid *)object)->target, NULL);
}

const cc_class ofs_node_grid_class = {.name = "cc.NodeGrid", .base = &ofs_node_class, .destroy = destroy_grid};

static void destroy_render_texture(cc_ref *object) {
    ofs_ref_hold(&((cc_render_texture *)object)->sprite, NULL);
}

const cc_class ofs_render_texture_class = {
    .name = "cc.RenderTexture", .base = &ofs_node_class, .destroy = destroy_render_texture};

static int pixels_of(const game *game, int points) {
    float pixels = (float)points * game->view->content_scale;
    return pixels > 0 ? (int)fminf(pixels, 0x1p30f) : 0;
}

cc_render_texture *ofs_render_texture_create(game *game, int width, int height) {
    cc_render_texture *target = ofs_cc_node_create(game, &ofs_render_texture_class, sizeof *target);
    cc_texture *texture = ofs_cc_texture_create(game, pixels_of(game, width), pixels_of(game, height));
    cc_sprite *sprite = ofs_sprite_create(game);
    if (!target || !texture || !sprite) {
        return NULL;
    }
    texture->is_premultiplied = true;
    ofs_sprite_init(sprite, texture, ofs_cc_texture_rect(texture), false);
    SET_NODE(&sprite->node, ofs_node_set_flip, false, true);
    ofs_ref_hold(&target->sprite, sprite);
    ofs_cc_node_insert_child(&target->node, &sprite->node);
    return target;
}
