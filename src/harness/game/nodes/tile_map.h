// TMXTiledMap, with its layers and object groups; and the older TileMapAtlas.
#ifndef OFS_GAME_TILE_MAP_H
#define OFS_GAME_TILE_MAP_H

#include "assets/tmx.h"
#include "game/nodes/label.h"

// A parsed map, which its nodes share.
typedef struct tmx_document {
    cc_ref ref;
    tmx_map map;
} tmx_document;

typedef struct cc_object_group {
    cc_ref ref;
    tmx_document *document;
    const xml_element *element;
    char *name;
    ofs_point offset;
    float content_scale; // When it was read.
} cc_object_group;

typedef struct cc_tile_map {
    cc_node node;
    tmx_document *document;
    cc_size size, tile_size;
    int orientation, layer_count;
    char *file_name;
    VECTOR_OF(cc_object_group *) groups;
} cc_tile_map;

typedef struct cc_tileset {
    cc_ref ref;
    tmx_tileset tileset; // A copy, whose pointers must not be used.
    int picture_width;
} cc_tileset;

// A tile is a child only once it has been asked for. Its tag is then its place in the layer.
typedef struct cc_tile_layer {
    cc_sprite_batch batch;
    tmx_document *document;
    tmx_layer *data;
    cc_tileset *tileset;
    char *name;
    cc_size size, tile_size;
    int orientation;
} cc_tile_layer;

// The fast classes are those of `ccexp`.
extern const cc_class ofs_tile_map_class, ofs_tile_layer_class, ofs_fast_tile_map_class, ofs_fast_tile_layer_class,
    ofs_object_group_class, ofs_tileset_class;

// NULL, with a warning, if the map cannot be read.
cc_tile_map *ofs_tile_map_of_file(game *game, const cc_class *kind, const char *name);
cc_tile_map *ofs_tile_map_of_text(game *game, const cc_class *kind, const char *xml, const char *folder);

cc_tile_layer *ofs_tile_map_layer(cc_tile_map *map, const char *name);

// The <property> of that name in an element's <properties>, or NULL.
const xml_element *ofs_tmx_property(const xml_element *element, const char *name);

// Layers (tile_layer.c). A place is a column, and a row from the top. One outside the layer is a crash.

// NULL if the layer has no tiles, or its picture is missing.
cc_tile_layer *ofs_tile_layer_create(const cc_class *kind, tmx_document *document, tmx_layer *data,
                                     const char *map_name);
ofs_rect ofs_tileset_rect(const cc_tileset *tileset, uint32_t gid); // In pixels.
ofs_point ofs_tile_layer_position(const cc_tile_layer *layer, ofs_point place);
uint32_t ofs_tile_layer_get(const cc_tile_layer *layer, ofs_point place); // With its flags.
void ofs_tile_layer_set(cc_tile_layer *layer, ofs_point place, uint32_t tile);
cc_sprite *ofs_tile_layer_sprite(cc_tile_layer *layer, ofs_point place); // NULL for an empty place.

// TileMapAtlas (tile_map.c). The map is a TGA picture, in which the red of a pixel is the number of a tile.
typedef struct cc_tile_map_atlas {
    cc_atlas_node atlas;
    size_t width, height;
    ofs_color *tiles; // Row by row from the bottom.
} cc_tile_map_atlas;

extern const cc_class ofs_tile_map_atlas_class;

cc_tile_map_atlas *ofs_tile_map_atlas_create(game *game, const char *picture, const char *tga, int width, int height);
ofs_color *ofs_tile_map_atlas_tile(cc_tile_map_atlas *map, ofs_point place); // NULL after a crash.

#endif
