// Maps of the Tiled editor. The calling thread's locale must be "C".
#ifndef OFS_HARNESS_TMX_H
#define OFS_HARNESS_TMX_H

#include "assets/xml.h"

#include <offstage/frame.h>

#define TMX_FLIP_X 0x80000000U
#define TMX_FLIP_Y 0x40000000U
#define TMX_FLIP_DIAGONAL 0x20000000U
#define TMX_FLAGS (TMX_FLIP_X | TMX_FLIP_Y | TMX_FLIP_DIAGONAL)

enum {
    MAX_TMX_TILES = 1 << 24, // In all layers of one map.
    MAX_TMX_TILESETS = 1024,
};

// These have the engine's numbers.
typedef enum tmx_orientation {
    TMX_ORTHOGONAL,
    TMX_HEXAGONAL,
    TMX_ISOMETRIC,
    TMX_STAGGERED
} tmx_orientation;

typedef struct tmx_tileset {
    const xml_element *element;
    xml_element *external; // The .tsx file, which `element` is then the root of.
    char *picture;         // Relative to the map; or NULL.
    uint32_t first_gid;
    ofs_point tile_size, offset;
    int spacing, margin;
} tmx_tileset;

typedef struct tmx_layer {
    const xml_element *element;
    const char *name;
    int width, height;
    bool is_visible;
    uint8_t opacity;
    ofs_point offset;
    uint32_t *tiles; // Row by row from the top: a gid, and its flags.
} tmx_layer;

typedef struct tmx_map {
    xml_element *root;
    tmx_orientation orientation;
    bool staggers_x, staggers_odd;
    int hex_side;
    ofs_point size, tile_size;
    VECTOR_OF(tmx_tileset) tilesets;
    VECTOR_OF(tmx_layer) layers;
    VECTOR_OF(const xml_element *) object_groups;
} tmx_map;

// Reads and parses a .tsx file, whose path is relative to the map. NULL after a fault.
typedef xml_element *tileset_reader_fn(void *context, const char *path, fault *fault);

// Free the map even if this fails.
bool ofs_tmx_parse(tmx_map *map, span file, const char *name, tileset_reader_fn *read, void *context, fault *fault);
void ofs_tmx_free(tmx_map *map);

// A layer has one tileset: the last that any of its tiles is in. NULL if the layer is empty.
const tmx_tileset *ofs_tmx_tileset_of(const tmx_map *map, const tmx_layer *layer);

// Attributes as the engine reads them. What is missing is "" or 0.
const char *ofs_tmx_text(const xml_element *element, const char *name);
double ofs_tmx_number(const xml_element *element, const char *name);
int ofs_tmx_whole(const xml_element *element, const char *name);

#endif
