#include "game/nodes/layers.h"

#include "game/view.h"

static piece_box box_of(const cc_node *node) {
    cc_size size = ofs_cc_node_size(node);
    return (piece_box){0, 0, size.width, size.height};
}

static void describe_color(cc_node *node, look *look) {
    look->add(look, &(piece){.kind = PIECE_FILL, .box = box_of(node)});
}

static void describe_gradient(cc_node *node, look *look) {
    const cc_layer_gradient *layer = (cc_layer_gradient *)node;
    ofs_color start = ofs_cc_node_state(node).color;
    const gradient_piece gradient = {{start.r, start.g, start.b, layer->start_opacity},
                                     {layer->end_color.r, layer->end_color.g, layer->end_color.b, layer->end_opacity},
                                     layer->along.x,
                                     layer->along.y};
    look->add(look, &(piece){.kind = PIECE_GRADIENT, .box = box_of(node), .gradient = gradient});
}

static void destroy_multiplex(cc_ref *object) {
    cc_layer_multiplex *multiplex = (cc_layer_multiplex *)object;
    for (size_t i = 0; i < multiplex->layers.count; i++) {
        ofs_ref_release(multiplex->layers.items[i]);
    }
    VECTOR_FREE(multiplex->layers);
}

const cc_class ofs_layer_color_class = {.name = "cc.LayerColor", .base = &ofs_layer_class, .look = describe_color};
const cc_class ofs_layer_gradient_class = {
    .name = "cc.LayerGradient", .base = &ofs_layer_color_class, .look = describe_gradient};
const cc_class ofs_radial_gradient_class = {.name = "cc.LayerRadialGradient", .base = &ofs_layer_class};
const cc_class ofs_layer_multiplex_class = {
    .name = "cc.LayerMultiplex", .base = &ofs_layer_class, .destroy = destroy_multiplex};

void *ofs_layer_color_create(game *game, const cc_class *kind, size_t size, cc_color4 color) {
    cc_layer_color *layer = ofs_layer_create(game, kind, size);
    if (layer) {
        ofs_layer_color_init(layer, color, game->view->design);
    }
    return layer;
}

void ofs_layer_color_init(cc_layer_color *layer, cc_color4 color, cc_size size) {
    layer->blend = STRAIGHT_BLEND;
    SET_NODE(&layer->layer.node, ofs_node_set_color, color.rgb);
    SET_NODE(&layer->layer.node, ofs_node_set_opacity, color.alpha);
    ofs_cc_node_set_size(&layer->layer.node, size);
}

cc_layer_gradient *ofs_layer_gradient_create(game *game, cc_color4 start, cc_color4 end, ofs_point along) {
    cc_layer_gradient *layer = ofs_layer_create(game, &ofs_layer_gradient_class, sizeof *layer);
    if (layer) {
        ofs_layer_gradient_init(layer, start, end, along);
    }
    return layer;
}

void ofs_layer_gradient_init(cc_layer_gradient *layer, cc_color4 start, cc_color4 end, ofs_point along) {
    layer->end_color = end.rgb;
    layer->start_opacity = start.alpha;
    layer->end_opacity = end.alpha;
    layer->along = along;
    layer->is_compressed = true;
    ofs_layer_color_init(&layer->color, (cc_color4){start.rgb, 255}, layer->color.layer.node.ref.game->view->design);
}

void ofs_layer_multiplex_add(cc_layer_multiplex *multiplex, cc_node *layer) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
    if (ofs_game_allocated(layer->ref.game, VECTOR_ADD(multiplex->layers, layer))) {
        ofs_ref_retain(layer);
    }
}

void ofs_layer_multiplex_switch(cc_layer_multiplex *multiplex, size_t index, bool cleanup, bool releases_old) {
    cc_node *node = &multiplex->layer.node;
    if (index >= multiplex->layers.count) {
        ofs_game_crash(node->ref.game, "the LayerMultiplex has only %zu layers", multiplex->layers.count);
        return;
    }
    size_t old = multiplex->shown;
    ofs_cc_node_remove_child(node, multiplex->layers.items[old], cleanup);
    if (!node->ref.destroyed) {
        if (releases_old) {
            ofs_ref_hold((void *)&multiplex->layers.items[old], NULL);
        }
        multiplex->shown = index;
        ofs_cc_node_add_child(node, multiplex->layers.items[index]);
    }
}
