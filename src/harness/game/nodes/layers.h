// LayerColor, LayerGradient, LayerRadialGradient and LayerMultiplex.
#ifndef OFS_GAME_LAYERS_H
#define OFS_GAME_LAYERS_H

#include "game/nodes/texture.h"
#include "game/scene.h"

typedef struct cc_layer_color {
    cc_layer layer;
    blend_func blend;
} cc_layer_color;

// Its start colour is the node's own.
typedef struct cc_layer_gradient {
    cc_layer_color color;
    ofs_color end_color;
    uint8_t start_opacity, end_opacity;
    ofs_point along;
    bool is_compressed;
} cc_layer_gradient;

typedef struct cc_radial_gradient {
    cc_layer layer;
    cc_color4 start, end;
    float radius, expand;
    ofs_point center;
} cc_radial_gradient;

typedef struct cc_layer_multiplex {
    cc_layer layer;
    VECTOR_OF(cc_node *) layers; // NULL where one has been released.
    size_t shown;
} cc_layer_multiplex;

extern const cc_class ofs_layer_color_class, ofs_layer_gradient_class, ofs_radial_gradient_class,
    ofs_layer_multiplex_class;

// For LayerColor and its subclasses. It has the window's size.
void *ofs_layer_color_create(game *game, const cc_class *kind, size_t size, cc_color4 color);
void ofs_layer_color_init(cc_layer_color *layer, cc_color4 color, cc_size size);

cc_layer_gradient *ofs_layer_gradient_create(game *game, cc_color4 start, cc_color4 end, ofs_point along);
void ofs_layer_gradient_init(cc_layer_gradient *layer, cc_color4 start, cc_color4 end, ofs_point along);

void ofs_layer_multiplex_add(cc_layer_multiplex *multiplex, cc_node *layer);
void ofs_layer_multiplex_switch(cc_layer_multiplex *multiplex, size_t index, bool cleanup, bool releases_old);

#endif
