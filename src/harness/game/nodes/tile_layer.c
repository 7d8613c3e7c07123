#include "game/nodes/tile_map.h"

#include "game/nodes/loading.h"
#include "game/view.h"

#include <stdlib.h>

const cc_class ofs_tileset_class = {.name = "cc.TMXTilesetInfo", .base = &ofs_ref_class};

static game *game_of_layer(const cc_tile_layer *layer) {
    return layer->batch.node.ref.game;
}

static bool is_odd(float number) {
    return fmodf(truncf(number), 2) == 1;
}

ofs_rect ofs_tileset_rect(const cc_tileset *tileset, uint32_t gid) {
    const tmx_tileset *set = &tileset->tileset;
    ofs_point step = {set->tile_size.x + (float)set->spacing, set->tile_size.y + (float)set->spacing};
    float fitting = ((float)tileset->picture_width - (float)set->margin + (float)set->spacing) / step.x;
    uint32_t columns = fitting >= 1 && fitting < 1e9f ? (uint32_t)fitting : 1;
    uint32_t index = (gid & ~TMX_FLAGS) - set->first_gid;
    uint32_t row = index / columns;
    return (ofs_rect){(float)(index % columns) * step.x + (float)set->margin, (float)row * step.y + (float)set->margin,
                      set->tile_size.x, set->tile_size.y};
}

static ofs_point hexagon_position(const cc_tile_layer *layer, ofs_point place) {
    const tmx_map *map = &layer->document->map;
    const cc_size tile = layer->tile_size;
    ofs_point offset = layer->tileset->tileset.offset;
    float side = (float)map->hex_side;
    float direction = map->staggers_odd ? 1 : -1;
    float rows_below = layer->size.height - place.y - 1;
    if (map->staggers_x) {
        float shift = is_odd(place.x) ? tile.height / 2 * -direction : 0;
        return (ofs_point){place.x * (tile.width - (tile.width - side) / 2) + offset.x,
                           rows_below * tile.height + shift - offset.y};
    }
    float shift = is_odd(place.y) ? tile.width / 2 * direction : 0;
    return (ofs_point){place.x * tile.width + shift + offset.x,
                       rows_below * (tile.height - (tile.height - side) / 2) - offset.y};
}

static ofs_point in_points(const cc_tile_layer *layer, ofs_point pixels) {
    float scale = game_of_layer(layer)->view->content_scale;
    return (ofs_point){pixels.x / scale, pixels.y / scale};
}

ofs_point ofs_tile_layer_position(const cc_tile_layer *layer, ofs_point place) {
    const cc_size tile = layer->tile_size;
    const cc_size size = layer->size;
    switch (layer->orientation) {
    case TMX_ISOMETRIC:
        return in_points(layer, (ofs_point){tile.width / 2 * (size.width + place.x - place.y - 1),
                                            tile.height / 2 * (size.height * 2 - place.x - place.y - 2)});
    case TMX_HEXAGONAL:
        return in_points(layer, hexagon_position(layer, place));
    case TMX_STAGGERED:
        return in_points(layer, (ofs_point){place.x * tile.width + (is_odd(place.y) ? tile.width / 2 : 0),
                                            (size.height - place.y - 1) * tile.height / 2});
    default:
        return in_points(layer, (ofs_point){place.x * tile.width, (size.height - place.y - 1) * tile.height});
    }
}

// Where the layer is in its map, in pixels. The file gives that in tiles.
static ofs_point layer_position(const cc_tile_layer *layer) {
    const tmx_map *map = &layer->document->map;
    const cc_size tile = layer->tile_size;
    const ofs_point at = layer->data->offset;
    float slant = (tile.width - (float)map->hex_side) / 2;
    switch (layer->orientation) {
    case TMX_ISOMETRIC:
        return (ofs_point){tile.width / 2 * (at.x - at.y), tile.height / 2 * (-at.x - at.y)};
    case TMX_HEXAGONAL:
        if (map->staggers_x) {
            return (ofs_point){at.x * (tile.width - slant),
                               -at.y * tile.height + (map->staggers_odd ? truncf(tile.height / 2) : 0)};
        }
        return (ofs_point){at.x * tile.width + (map->staggers_odd ? 0 : truncf(tile.width / 2)),
                           -at.y * (tile.height - slant)};
    case TMX_STAGGERED:
        return (ofs_point){at.x * tile.width + (is_odd(fabsf(at.y)) ? tile.width / 2 : 0), -at.y * tile.height / 2};
    default:
        return (ofs_point){at.x * tile.width, -at.y * tile.height};
    }
}

// The length of `count` hexagons along the axis on which they interlock.
static float interlocked_length(float count, float tile, int side) {
    return (tile + (float)side) * truncf(count / 2) + (is_odd(count) ? tile : 0);
}

static ofs_point layer_extent(const cc_tile_layer *layer) {
    const tmx_map *map = &layer->document->map;
    const cc_size tile = layer->tile_size;
    const cc_size size = layer->size;
    if (layer->orientation != TMX_HEXAGONAL) {
        return (ofs_point){size.width * tile.width, size.height * tile.height};
    }
    return map->staggers_x ? (ofs_point){interlocked_length(size.width, tile.width, map->hex_side),
                                         tile.height * (size.height + 0.5f)}
                           : (ofs_point){tile.width * (size.width + 0.5f),
                                         interlocked_length(size.height, tile.height, map->hex_side)};
}

static size_t tile_count(const cc_tile_layer *layer) {
    return (size_t)layer->data->width * (size_t)layer->data->height;
}

// A game may add children of its own.
static bool is_tile(const cc_tile_layer *layer, const cc_node *child) {
    return ofs_is_a(child, &ofs_sprite_class) && ((const cc_sprite *)child)->texture == layer->batch.texture &&
           (size_t)child->tag < tile_count(layer);
}

static void describe_tiles(cc_node *node, look *look) {
    const cc_tile_layer *layer = (cc_tile_layer *)node;
    bool *has_sprite = calloc(tile_count(layer), sizeof *has_sprite);
    for (ofs_node handle = ofs_node_first_child(world_of(node), node->handle); has_sprite && handle.id;
         handle = ofs_node_next_sibling(world_of(node), handle)) {
        const cc_node *child = ofs_cc_node_of(node->ref.game, handle);
        if (is_tile(layer, child)) {
            has_sprite[child->tag] = true;
        }
    }
    for (size_t i = 0; has_sprite && i < tile_count(layer); i++) {
        uint32_t tile = layer->data->tiles[i];
        if (tile && !has_sprite[i]) {
            size_t row = i / (size_t)layer->data->width;
            ofs_point corner =
                ofs_tile_layer_position(layer, (ofs_point){(float)(i % (size_t)layer->data->width), (float)row});
            ofs_rect source = ofs_tileset_rect(layer->tileset, tile);
            ofs_point size = in_points(layer, (ofs_point){source.width, source.height});
            piece piece = {.kind = PIECE_PICTURE,
                           .box = {corner.x, corner.y, size.x, size.y},
                           .picture = ofs_cc_texture_piece(layer->batch.texture, source, layer->batch.blend)};
            // A diagonal flip is a quarter turn back and a flip in y.
            piece.picture.is_rotated = tile & TMX_FLIP_DIAGONAL;
            piece.picture.flip_x = tile & TMX_FLIP_X;
            piece.picture.flip_y = piece.picture.is_rotated != ((tile & TMX_FLIP_Y) != 0);
            look->add(look, &piece);
        }
    }
    free(has_sprite);
}

static void destroy_layer(cc_ref *object) {
    cc_tile_layer *layer = (cc_tile_layer *)object;
    ofs_ref_hold(&layer->batch.texture, NULL);
    ofs_ref_hold(&layer->tileset, NULL);
    ofs_ref_hold(&layer->document, NULL);
    ofs_store_text(object->game, &layer->name, NULL);
}

static void remove_tile_sprite(cc_node *node, cc_node *child, bool cleanup) {
    cc_tile_layer *layer = (cc_tile_layer *)node;
    if (child->parent == node && is_tile(layer, child)) {
        layer->data->tiles[child->tag] = 0;
    }
    ofs_cc_node_erase_child(node, child, cleanup);
}

const cc_class ofs_tile_layer_class = {
    .name = "cc.TMXLayer",
    .base = &ofs_sprite_batch_class,
    .destroy = destroy_layer,
    .remove_child = remove_tile_sprite,
    .look = describe_tiles,
};

const cc_class ofs_fast_tile_layer_class = {
    .name = "ccexp.TMXLayer",
    .base = &ofs_node_class,
    .destroy = destroy_layer,
    .remove_child = remove_tile_sprite,
    .look = describe_tiles,
};

cc_tile_layer *ofs_tile_layer_create(const cc_class *kind, tmx_document *document, tmx_layer *data,
                                     const char *map_name) {
    game *game = document->ref.game;
    const tmx_tileset *set = ofs_tmx_tileset_of(&document->map, data);
    char *picture = set ? ofs_name_beside(game, map_name, or_empty(set->picture)) : NULL;
    cc_texture *texture = picture ? ofs_add_image(game, picture) : NULL;
    free(picture);
    cc_tileset *tileset = texture ? ofs_ref_create(game, &ofs_tileset_class, sizeof *tileset) : NULL;
    cc_tile_layer *layer = tileset ? ofs_sprite_batch_create(game, kind, sizeof *layer, texture) : NULL;
    if (!layer) {
        return NULL;
    }
    tileset->tileset = *set;
    tileset->picture_width = texture->width;
    ofs_ref_hold(&layer->tileset, tileset);
    ofs_ref_hold(&layer->document, document);
    ofs_store_text(game, &layer->name, data->name);
    layer->data = data;
    layer->size = (cc_size){(float)data->width, (float)data->height};
    layer->tile_size = (cc_size){document->map.tile_size.x, document->map.tile_size.y};
    layer->orientation = (int)document->map.orientation;
    ofs_point extent = in_points(layer, layer_extent(layer));
    ofs_cc_node_set_position(&layer->batch.node, in_points(layer, layer_position(layer)));
    ofs_cc_node_set_size(&layer->batch.node, (cc_size){extent.x, extent.y});
    if (kind == &ofs_fast_tile_layer_class) {
        SET_NODE(&layer->batch.node, ofs_node_set_opacity, data->opacity);
    }
    return layer;
}

// NULL after a crash. A column past the edge is in the next row, as in a release build of the engine.
static uint32_t *tile_at(const cc_tile_layer *layer, ofs_point place) {
    double index = (double)truncf(place.x) + (double)truncf(place.y) * layer->data->width;
    if (!(index >= 0 && index < (double)tile_count(layer))) {
        ofs_game_crash(game_of_layer(layer), "the tile %g, %g is outside the layer, which has %d by %d", place.x,
                       place.y, layer->data->width, layer->data->height);
        return NULL;
    }
    if (place.x < 0 || place.x >= (float)layer->data->width) {
        ofs_game_warn(game_of_layer(layer), "the tile %g, %g is outside the layer, which the engine asserts against",
                      place.x, place.y);
    }
    return &layer->data->tiles[(size_t)index];
}

uint32_t ofs_tile_layer_get(const cc_tile_layer *layer, ofs_point place) {
    const uint32_t *tile = tile_at(layer, place);
    return tile ? *tile : 0;
}

static ofs_rect rect_in_points(const cc_tile_layer *layer, uint32_t tile) {
    return ofs_shape_in_points(game_of_layer(layer), (frame_shape){.rect = ofs_tileset_rect(layer->tileset, tile)})
        .rect;
}

static float depth_of(const cc_tile_layer *layer, ofs_point place) {
    const xml_element *property = ofs_tmx_property(layer->data->element, "cc_vertexz");
    if (strcmp(ofs_tmx_text(property, "value"), "automatic") != 0) {
        return (float)ofs_tmx_whole(property, "value");
    }
    return truncf(layer->orientation == TMX_ISOMETRIC ? place.x + place.y - layer->size.width - layer->size.height
                                                      : place.y - layer->size.height);
}

static void flip_sprite(cc_sprite *sprite, ofs_point corner, uint32_t tile) {
    cc_node *node = &sprite->node;
    bool flips_x = tile & TMX_FLIP_X;
    bool flips_y = tile & TMX_FLIP_Y;
    bool is_turned = tile & TMX_FLIP_DIAGONAL;
    float anchor = is_turned ? 0.5f : 0;
    float turn = flips_x ? 90 : 270;
    SET_NODE(node, ofs_node_set_anchor, anchor, anchor);
    SET_NODE(node, ofs_node_set_position, corner.x + anchor * sprite->shape.rect.height,
             corner.y + anchor * sprite->shape.rect.width);
    SET_NODE(node, ofs_node_set_rotation, is_turned ? turn : 0);
    SET_NODE(node, ofs_node_set_flip, is_turned ? flips_x == flips_y : flips_x, !is_turned && flips_y);
}

void ofs_tile_layer_set(cc_tile_layer *layer, ofs_point place, uint32_t tile) {
    uint32_t *stored = tile_at(layer, place);
    if (!stored || *stored == tile) {
        return;
    }
    cc_sprite *sprite =
        cast_to(ofs_cc_node_child_by_tag(&layer->batch.node, (int)(stored - layer->data->tiles)), &ofs_sprite_class);
    bool is_removed = (tile & ~TMX_FLAGS) == 0;
    *stored = is_removed ? 0 : tile;
    if (sprite && is_removed) {
        ofs_cc_node_erase_child(&layer->batch.node, &sprite->node, true);
    } else if (sprite) {
        ofs_rect rect = rect_in_points(layer, tile);
        ofs_sprite_set_rect(sprite, rect, false, (cc_size){rect.width, rect.height});
        if (tile & TMX_FLAGS) {
            flip_sprite(sprite, ofs_tile_layer_position(layer, place), tile);
        }
    }
}

// A TMXLayer orders a tile by the number of tiles before it, and the fast one by its place.
static int z_order_of(const cc_tile_layer *layer, int index) {
    int before = 0;
    for (int i = 0; i < index; i++) {
        before += layer->data->tiles[i] != 0;
    }
    game_of_layer(layer)->work += (uint64_t)index / 64;
    return ofs_is_a(layer, &ofs_tile_layer_class) ? before : index;
}

cc_sprite *ofs_tile_layer_sprite(cc_tile_layer *layer, ofs_point place) {
    const uint32_t *tile = tile_at(layer, place);
    if (!tile || (*tile & ~TMX_FLAGS) == 0) {
        return NULL;
    }
    int index = (int)(tile - layer->data->tiles);
    cc_sprite *sprite = cast_to(ofs_cc_node_child_by_tag(&layer->batch.node, index), &ofs_sprite_class);
    if (sprite || !(sprite = ofs_sprite_create(game_of_layer(layer)))) {
        return sprite;
    }
    ofs_point corner = ofs_tile_layer_position(layer, place);
    ofs_sprite_init(sprite, layer->batch.texture, rect_in_points(layer, *tile), false);
    SET_NODE(&sprite->node, ofs_node_set_position_3d, corner.x, corner.y, depth_of(layer, place));
    SET_NODE(&sprite->node, ofs_node_set_anchor, 0, 0);
    bool is_fast = layer->batch.node.ref.kind == &ofs_fast_tile_layer_class;
    SET_NODE(&sprite->node, ofs_node_set_opacity,
             is_fast ? ofs_cc_node_state(&layer->batch.node).opacity : layer->data->opacity);
    sprite->node.tag = index;
    ofs_cc_node_set_z_order(&sprite->node, z_order_of(layer, index));
    ofs_cc_node_insert_child(&layer->batch.node, &sprite->node);
    return sprite;
}
