#include "assets/tmx.h"

#include "assets/bytes.h"
#include "assets/inflate.h"
#include "assets/plist_values.h"

#include <stdlib.h>

typedef struct reader {
    tmx_map *map;
    const char *name;
    tileset_reader_fn *read;
    void *context;
    fault *fault;
    size_t tile_count;
} reader;

const char *ofs_tmx_text(const xml_element *element, const char *name) {
    const char *value = ofs_xml_attribute(element, name);
    return value ? value : "";
}

double ofs_tmx_number(const xml_element *element, const char *name) {
    double number = ofs_plist_number(&(plist_value){.kind = PLIST_STRING, .text = ofs_tmx_text(element, name)});
    return fabs(number) <= UINT32_MAX ? number : 0;
}

int ofs_tmx_whole(const xml_element *element, const char *name) {
    double number = ofs_tmx_number(element, name);
    return fabs(number) <= INT32_MAX ? (int)number : 0;
}

static ofs_point pair_of(const xml_element *element, const char *x, const char *y) {
    return (ofs_point){(float)ofs_tmx_number(element, x), (float)ofs_tmx_number(element, y)};
}

static bool is_named(const xml_element *element, const char *attribute, const char *value) {
    return strcmp(ofs_tmx_text(element, attribute), value) == 0;
}

static bool refuse(const reader *r, const xml_element *element, ofs_status status, const char *cause) {
    return ofs_fault(r->fault, status, "%.1200s:%lu:%lu: %s", r->name, element->line, element->column, cause);
}

static bool read_elements(reader *r, const xml_element *first);

static bool read_tileset(reader *r, const xml_element *element) {
    const char *source = ofs_tmx_text(element, "source");
    int first_gid = ofs_tmx_whole(element, "firstgid");
    if (r->map->tilesets.count == MAX_TMX_TILESETS) {
        return refuse(r, element, OFS_ERROR_LIMIT, "the map has too many tilesets");
    }
    if (!VECTOR_ADD(r->map->tilesets, ((tmx_tileset){.first_gid = first_gid > 0 ? (uint32_t)first_gid : 0}))) {
        return ofs_fault_of_memory(r->fault);
    }
    tmx_tileset *set = &r->map->tilesets.items[r->map->tilesets.count - 1];
    if (*source) {
        element = set->external = r->read(r->context, source, r->fault);
        if (!element) {
            return false;
        }
    }
    set->element = element;
    set->tile_size = pair_of(element, "tilewidth", "tileheight");
    set->offset = pair_of(ofs_xml_child(element, "tileoffset"), "x", "y");
    set->spacing = ofs_tmx_whole(element, "spacing");
    set->margin = ofs_tmx_whole(element, "margin");
    const char *picture = ofs_xml_attribute(ofs_xml_child(element, "image"), "source");
    for (const xml_element *tile = ofs_xml_child(element, "tile"); tile; tile = ofs_xml_next(tile)) {
        const char *own = ofs_xml_attribute(ofs_xml_child(tile, "image"), "source");
        picture = own ? own : picture; // The engine knows one picture for a tileset, and keeps the last.
    }
    if (picture) {
        const char *slash = strrchr(source, '/');
        text path = {0};
        ofs_text_format(&path, "%.*s%s", slash ? (int)(slash + 1 - source) : 0, source, picture);
        (void)ofs_text_string(&path);
        set->picture = path.items;
        if (path.failed) {
            return ofs_fault_of_memory(r->fault);
        }
    }
    return read_elements(r, element->first_child);
}

// These return how many tiles there were.
static size_t read_listed_tiles(const xml_element *data, uint32_t *tiles, size_t count) {
    size_t i = 0;
    for (const xml_element *tile = ofs_xml_child(data, "tile"); tile && i < count; tile = ofs_xml_next(tile)) {
        tiles[i++] = (uint32_t)strtoull(ofs_tmx_text(tile, "gid"), NULL, 10);
    }
    return count; // The rest are empty.
}

static size_t read_csv_tiles(const char *at, uint32_t *tiles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        tiles[i] = (uint32_t)strtoull(at, &end, 10);
        if (end == at) {
            return i;
        }
        at = end + strspn(end, ", \t\r\n");
    }
    return count;
}

static size_t read_base64_tiles(const reader *r, const xml_element *data, uint32_t *tiles, size_t count) {
    text decoded = {0};
    size_t size = count * sizeof *tiles;
    ofs_status status = ofs_decode_base64(xml_text(data), &decoded) && decoded.count ? OFS_OK : OFS_ERROR_FORMAT;
    if (!status && !is_named(data, "compression", "")) {
        status = ofs_inflate((span){decoded.items, decoded.count}, (char *)tiles, &size);
    } else if (!status) {
        size = size < decoded.count ? size : decoded.count;
        memcpy(tiles, decoded.items, size);
    }
    if (decoded.failed || status == OFS_ERROR_MEMORY) {
        ofs_fault_of_memory(r->fault);
    }
    free(decoded.items);
    for (size_t i = 0; i < count; i++) {
        tiles[i] = little_endian((const char *)&tiles[i], sizeof *tiles);
    }
    return status ? 0 : size / sizeof *tiles;
}

static bool read_tiles(const reader *r, const xml_element *data, uint32_t *tiles, size_t count) {
    if (ofs_xml_child(data, "chunk")) {
        return refuse(r, data, OFS_ERROR_UNSUPPORTED,
                      "cocos2d-x does not read infinite maps; turn \"Infinite\" off in Tiled");
    }
    if (!is_named(data, "compression", "") && !is_named(data, "compression", "zlib") &&
        !is_named(data, "compression", "gzip")) {
        return refuse(r, data, OFS_ERROR_UNSUPPORTED, "cocos2d-x reads only the compressions zlib and gzip");
    }
    size_t found = 0;
    if (is_named(data, "encoding", "")) {
        found = read_listed_tiles(data, tiles, count);
    } else if (is_named(data, "encoding", "csv")) {
        found = read_csv_tiles(xml_text(data), tiles, count);
    } else if (is_named(data, "encoding", "base64")) {
        found = read_base64_tiles(r, data, tiles, count);
    } else {
        return refuse(r, data, OFS_ERROR_UNSUPPORTED, "the encoding is neither base64 nor csv");
    }
    return !r->fault->status && (found == count || refuse(r, data, OFS_ERROR_FORMAT,
                                                          "the tiles are damaged, or too few for the layer's size"));
}

static bool read_layer(reader *r, const xml_element *element) {
    double opacity = ofs_xml_attribute(element, "opacity") ? ofs_tmx_number(element, "opacity") : 1;
    tmx_layer layer = {.element = element,
                       .name = ofs_tmx_text(element, "name"),
                       .width = ofs_tmx_whole(element, "width"),
                       .height = ofs_tmx_whole(element, "height"),
                       .is_visible = !is_named(element, "visible", "0") && !is_named(element, "visible", "false"),
                       .opacity = (uint8_t)(255.0F * (float)fmin(fmax(opacity, 0), 1)),
                       .offset = pair_of(element, "x", "y")};
    if (layer.width < 0 || layer.height < 0) {
        return refuse(r, element, OFS_ERROR_FORMAT, "the layer's size is negative");
    }
    uint64_t count = (uint64_t)layer.width * (uint64_t)layer.height;
    if (count > MAX_TMX_TILES - r->tile_count) {
        return refuse(r, element, OFS_ERROR_LIMIT, "the layers of a map can have at most 16777216 tiles in all");
    }
    r->tile_count += (size_t)count;
    layer.tiles = calloc((size_t)count + 1, sizeof *layer.tiles);
    if (!layer.tiles || !VECTOR_ADD(r->map->layers, layer)) {
        free(layer.tiles);
        return ofs_fault_of_memory(r->fault);
    }
    return count == 0 || read_tiles(r, ofs_xml_child(element, "data"), layer.tiles, (size_t)count);
}

// Groups of layers are flattened, as in the engine.
static bool read_elements(reader *r, const xml_element *first) {
    bool good = true;
    for (const xml_element *element = first; element && good; element = element->next) {
        if (strcmp(element->name, "tileset") == 0 && element->parent == r->map->root) {
            good = read_tileset(r, element);
        } else if (strcmp(element->name, "layer") == 0) {
            good = read_layer(r, element);
        } else if (strcmp(element->name, "objectgroup") == 0) {
            // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
            good = VECTOR_ADD(r->map->object_groups, element) || ofs_fault_of_memory(r->fault);
        } else {
            good = read_elements(r, element->first_child);
        }
    }
    return good;
}

bool ofs_tmx_parse(tmx_map *map, span file, const char *name, tileset_reader_fn *read, void *context, fault *fault) {
    static const char *const orientations[] = {"orthogonal", "hexagonal", "isometric", "staggered"};
    *map = (tmx_map){.root = ofs_xml_parse(file, name, fault)};
    reader r = {.map = map, .name = name, .read = read, .context = context, .fault = fault};
    const xml_element *root = map->root;
    if (!root) {
        return false;
    }
    if (strcmp(root->name, "map") != 0) {
        return refuse(&r, root, OFS_ERROR_FORMAT, "this is not a Tiled map: it has no <map>");
    }
    for (size_t i = 0; i < LENGTH_OF(orientations); i++) {
        map->orientation = is_named(root, "orientation", orientations[i]) ? (tmx_orientation)i : map->orientation;
    }
    map->staggers_x = is_named(root, "staggeraxis", "x");
    map->staggers_odd = is_named(root, "staggerindex", "odd");
    map->hex_side = ofs_tmx_whole(root, "hexsidelength");
    map->size = pair_of(root, "width", "height");
    map->tile_size = pair_of(root, "tilewidth", "tileheight");
    return read_elements(&r, root->first_child);
}

void ofs_tmx_free(tmx_map *map) {
    for (size_t i = 0; i < map->tilesets.count; i++) {
        ofs_xml_free(map->tilesets.items[i].external);
        free(map->tilesets.items[i].picture);
    }
    for (size_t i = 0; i < map->layers.count; i++) {
        free(map->layers.items[i].tiles);
    }
    free(map->tilesets.items);
    free(map->layers.items);
    free((void *)map->object_groups.items);
    ofs_xml_free(map->root);
}

const tmx_tileset *ofs_tmx_tileset_of(const tmx_map *map, const tmx_layer *layer) {
    uint32_t highest = 0;
    for (size_t i = 0; i < (size_t)layer->width * (size_t)layer->height; i++) {
        uint32_t gid = layer->tiles[i] & ~TMX_FLAGS;
        highest = gid > highest ? gid : highest;
    }
    for (size_t i = map->tilesets.count; highest && i-- > 0;) {
        if (highest >= map->tilesets.items[i].first_gid) {
            return &map->tilesets.items[i];
        }
    }
    return NULL;
}
