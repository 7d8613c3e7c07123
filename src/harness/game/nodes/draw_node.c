#include "game/nodes/draw_node.h"

static void destroy_draw_node(cc_ref *object) {
    VECTOR_FREE(((cc_draw_node *)object)->shapes);
    VECTOR_FREE(((cc_draw_node *)object)->coordinates);
}

static void describe_shapes(cc_node *node, look *look) {
    const cc_draw_node *drawing = (cc_draw_node *)node;
    const float *points = drawing->coordinates.items;
    for (size_t i = 0; i < drawing->shapes.count; i++) {
        piece piece = {.kind = PIECE_SHAPE, .shape = drawing->shapes.items[i]};
        piece.shape.points = points;
        points += 2 * piece.shape.point_count;
        look->add(look, &piece);
    }
}

const cc_class ofs_draw_node_class = {
    .name = "cc.DrawNode",
    .base = &ofs_node_class,
    .destroy = destroy_draw_node,
    .look = describe_shapes,
};

cc_draw_node *ofs_draw_node_create(game *game) {
    cc_draw_node *node = ofs_cc_node_create(game, &ofs_draw_node_class, sizeof *node);
    if (node) {
        node->line_width = 2;
        node->blend = PREMULTIPLIED_BLEND;
    }
    return node;
}

void ofs_draw_node_add(cc_draw_node *node, shape_piece shape) {
    size_t count = 2 * shape.point_count;
    if (count > 0 && shape.point_count + node->coordinates.count / 2 <= MAX_DRAWN_POINTS &&
        ofs_game_allocated(node->node.ref.game,
                           VECTOR_ROOM(node->coordinates, count) && VECTOR_ADD(node->shapes, shape))) {
        memcpy(node->coordinates.items + node->coordinates.count, shape.points, count * sizeof(float));
        node->coordinates.count += count;
    }
}

void ofs_draw_node_clear(cc_draw_node *node) {
    node->shapes.count = node->coordinates.count = 0;
}
