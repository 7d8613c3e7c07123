// Nodes that change how their children are drawn: ClippingNode, ClippingRectangleNode, ParallaxNode, NodeGrid and
// RenderTexture.
#ifndef OFS_GAME_CONTAINERS_H
#define OFS_GAME_CONTAINERS_H

#include "game/nodes/sprite.h"

typedef struct cc_clipping_node {
    cc_node node;
    cc_node *stencil; // It runs while the node does, but has no `parent`.
    bool is_inverted;
    float alpha_threshold;
} cc_clipping_node;

typedef struct cc_clipping_rectangle {
    cc_node node;
    ofs_rect region;
    bool is_enabled;
} cc_clipping_rectangle;

typedef struct parallax_child {
    cc_node *node;
    ofs_point ratio, offset;
} parallax_child;

typedef struct cc_parallax_node {
    cc_node node;
    VECTOR_OF(parallax_child) children;
    ofs_point last_position;
} cc_parallax_node;

typedef struct cc_node_grid {
    cc_node node;
    cc_node *target;
    ofs_rect rect;
} cc_node_grid;

typedef struct cc_render_texture {
    cc_node node;
    cc_node *sprite; // At first its child.
} cc_render_texture;

extern const cc_class ofs_clipping_node_class, ofs_clipping_rectangle_class, ofs_parallax_node_class,
    ofs_node_grid_class, ofs_render_texture_class;

cc_clipping_node *ofs_clipping_node_create(game *game, cc_node *stencil);
void ofs_clipping_node_set_stencil(cc_clipping_node *clipping, cc_node *stencil);

cc_parallax_node *ofs_parallax_node_create(game *game);
void ofs_parallax_node_add(cc_parallax_node *parallax, parallax_child child);

// The size is in points.
cc_render_texture *ofs_render_texture_create(game *game, int width, int height);

#endif
