// DrawNode. Its shapes are only kept for the viewer.
#ifndef OFS_GAME_DRAW_NODE_H
#define OFS_GAME_DRAW_NODE_H

#include "game/nodes/texture.h"

enum {
    MAX_DRAWN_POINTS = 65536, // Of one node. Later shapes are not kept.
};

typedef struct cc_draw_node {
    cc_node node;
    VECTOR_OF(shape_piece) shapes; // Without their `points`, which follow each other in `coordinates`.
    VECTOR_OF(float) coordinates;
    float line_width;
    bool is_isolated;
    blend_func blend;
} cc_draw_node;

extern const cc_class ofs_draw_node_class;

cc_draw_node *ofs_draw_node_create(game *game);
void ofs_draw_node_add(cc_draw_node *node, shape_piece shape); // It copies the points.
void ofs_draw_node_clear(cc_draw_node *node);

#endif
