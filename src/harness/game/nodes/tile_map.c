#include "game/nodes/tile_map.h"

#include "assets/picture.h"
#include "game/nodes/loading.h"
#include "game/view.h"

#include <stdlib.h>

static void destroy_document(cc_ref *object) {
    ofs_tmx_free(&((tmx_document *)object)->map);
}

static void destroy_group(cc_ref *object) {
    ofs_ref_hold(&((cc_object_group *)object)->document, NULL);
    ofs_store_text(object->game, &((cc_object_group *)object)->name, NULL);
}

static void destroy_map(cc_ref *object) {
    cc_tile_map *map = (cc_tile_map *)object;
    for (size_t i = 0; i < map->groups.count; i++) {
        ofs_ref_release(map->groups.items[i]);
    }
    VECTOR_FREE(map->groups);
    ofs_ref_hold(&map->document, NULL);
    ofs_store_text(object->game, &map->file_name, NULL);
}

static const cc_class document_class = {.name = "cc.TMXMapInfo", .base = &ofs_ref_class, .destroy = destroy_document};
const cc_class ofs_object_group_class = {.name = "cc.TMXObjectGroup", .base = &ofs_ref_class, .destroy = destroy_group};
const cc_class ofs_tile_map_class = {.name = "cc.TMXTiledMap", .base = &ofs_node_class, .destroy = destroy_map};
const cc_class ofs_fast_tile_map_class = {.name = "ccexp.TMXTiledMap", .base = &ofs_node_class, .destroy = destroy_map};

typedef struct map_place {
    game *game;
    const char *name;
} map_place;

static xml_element *read_tileset(void *context, const char *path, fault *fault) {
    const map_place *map = context;
    char *name = ofs_name_beside(map->game, map->name, path);
    text content = {0};
    xml_element *root = NULL;
    if (name && ofs_load_file(map->game, ofs_files_find(map->game, name), &content)) {
        root = ofs_xml_parse((span){content.items, content.count}, name, fault);
    } else {
        ofs_fault(fault, OFS_ERROR_FILE, "%.600s: its tileset %.600s is missing", map->name, path);
    }
    free(content.items);
    free(name);
    return root;
}

static void add_group(cc_tile_map *map, const xml_element *element) {
    game *game = map->node.ref.game;
    cc_object_group *group = ofs_ref_create(game, &ofs_object_group_class, sizeof *group);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
    if (group && ofs_game_allocated(game, VECTOR_ADD(map->groups, group))) {
        ofs_ref_retain(group);
        ofs_ref_hold(&group->document, map->document);
        ofs_store_text(game, &group->name, ofs_tmx_text(element, "name"));
        group->element = element;
        group->offset = (ofs_point){(float)ofs_tmx_number(element, "x") * map->tile_size.width,
                                    (float)ofs_tmx_number(element, "y") * map->tile_size.height};
        group->content_scale = game->view->content_scale;
    }
}

static void add_layer(cc_tile_map *map, tmx_layer *data, const char *name) {
    const cc_class *kind =
        map->node.ref.kind == &ofs_tile_map_class ? &ofs_tile_layer_class : &ofs_fast_tile_layer_class;
    cc_node *layer = (cc_node *)ofs_tile_layer_create(kind, map->document, data, name);
    if (layer) {
        cc_size own = ofs_cc_node_size(&map->node);
        cc_size size = ofs_cc_node_size(layer);
        layer->tag = map->layer_count;
        ofs_cc_node_set_z_order(layer, map->layer_count);
        ofs_cc_node_add_child(&map->node, layer);
        ofs_cc_node_set_size(&map->node, (cc_size){fmaxf(own.width, size.width), fmaxf(own.height, size.height)});
    }
    map->layer_count++;
}

static cc_tile_map *build_map(game *game, const cc_class *kind, span xml, const char *name) {
    cc_tile_map *map = ofs_cc_node_create(game, kind, sizeof *map);
    tmx_document *document = ofs_ref_create(game, &document_class, sizeof *document);
    if (!map || !document) {
        return NULL;
    }
    fault fault = {0};
    tmx_map *tmx = &document->map;
    ofs_tmx_parse(tmx, xml, name, read_tileset, &(map_place){game, name}, &fault);
    if (!ofs_report_fault(game, &fault)) {
        return NULL;
    }
    ofs_ref_hold(&map->document, document);
    map->size = (cc_size){tmx->size.x, tmx->size.y};
    map->tile_size = (cc_size){tmx->tile_size.x, tmx->tile_size.y};
    map->orientation = (int)tmx->orientation;
    for (size_t i = 0; i < tmx->object_groups.count; i++) {
        add_group(map, tmx->object_groups.items[i]);
    }
    for (size_t i = 0; i < tmx->layers.count; i++) {
        game->work += (size_t)tmx->layers.items[i].width * (size_t)tmx->layers.items[i].height / 8;
        if (tmx->layers.items[i].is_visible) {
            add_layer(map, &tmx->layers.items[i], name);
        }
    }
    return map;
}

static cc_tile_map *build_map_in_c_locale(game *game, const cc_class *kind, span xml, const char *name) {
    saved_locale locale = ofs_enter_c_locale();
    cc_tile_map *map = build_map(game, kind, xml, name);
    ofs_leave_c_locale(locale);
    return map;
}

cc_tile_map *ofs_tile_map_of_file(game *game, const cc_class *kind, const char *name) {
    const game_file *file = ofs_need_file(game, name);
    text content = {0};
    cc_tile_map *map = ofs_load_file(game, file, &content)
                           ? build_map_in_c_locale(game, kind, (span){content.items, content.count}, file->path)
                           : NULL;
    free(content.items);
    if (map) {
        ofs_store_text(game, &map->file_name, name);
    }
    return map;
}

cc_tile_map *ofs_tile_map_of_text(game *game, const cc_class *kind, const char *xml, const char *folder) {
    char name[OFS_MAX_ASSET_PATH];
    (void)snprintf(name, sizeof name, "%.1000s%s(the map)", folder, *folder ? "/" : "");
    game->work += strlen(xml) / 8;
    return build_map_in_c_locale(game, kind, (span){xml, strlen(xml)}, name);
}

cc_tile_layer *ofs_tile_map_layer(cc_tile_map *map, const char *name) {
    FOR_EACH_CHILD(child, &map->node) {
        bool is_layer = ofs_is_a(child, &ofs_tile_layer_class) || ofs_is_a(child, &ofs_fast_tile_layer_class);
        if (is_layer && strcmp(or_empty(((cc_tile_layer *)child)->name), name) == 0) {
            return (cc_tile_layer *)child;
        }
    }
    return NULL;
}

const xml_element *ofs_tmx_property(const xml_element *element, const char *name) {
    const xml_element *property = ofs_xml_child(ofs_xml_child(element, "properties"), "property");
    while (property && strcmp(ofs_tmx_text(property, "name"), name) != 0) {
        property = ofs_xml_next(property);
    }
    return property;
}

static void destroy_atlas(cc_ref *object) {
    free(((cc_tile_map_atlas *)object)->tiles);
}

static void describe_atlas(cc_node *node, look *look) {
    const cc_tile_map_atlas *map = (cc_tile_map_atlas *)node;
    for (size_t i = 0; i < map->width * map->height; i++) {
        size_t row = i / map->width;
        ofs_point corner = {(float)(i % map->width) * (float)map->atlas.item_width,
                            (float)row * (float)map->atlas.item_height};
        if (map->tiles[i].r) {
            ofs_atlas_node_describe(&map->atlas, look, map->tiles[i].r, corner, node->ref.game->view->content_scale);
        }
    }
}

const cc_class ofs_tile_map_atlas_class = {
    .name = "cc.TileMapAtlas",
    .base = &ofs_atlas_node_class,
    .destroy = destroy_atlas,
    .look = describe_atlas,
};

cc_tile_map_atlas *ofs_tile_map_atlas_create(game *game, const char *picture, const char *tga, int width, int height) {
    cc_tile_map_atlas *map = ofs_cc_node_create(game, &ofs_tile_map_atlas_class, sizeof *map);
    cc_texture *texture = ofs_add_image(game, picture);
    text content = {0};
    fault fault = {0};
    if (map && texture && ofs_load_file(game, ofs_need_file(game, tga), &content)) {
        map->tiles = ofs_read_tga((span){content.items, content.count}, tga, &map->width, &map->height, &fault);
    }
    free(content.items);
    if (!ofs_report_fault(game, &fault) || !map || !map->tiles) {
        return NULL;
    }
    ofs_ref_hold(&map->atlas.texture, texture);
    map->atlas.item_width = width;
    map->atlas.item_height = height;
    map->atlas.blend = ofs_cc_texture_blend(texture);
    ofs_cc_node_set_size(&map->atlas.node,
                         (cc_size){(float)map->width * (float)width, (float)map->height * (float)height});
    return map;
}

ofs_color *ofs_tile_map_atlas_tile(cc_tile_map_atlas *map, ofs_point place) {
    if (!(place.x >= 0 && place.x < (float)map->width && place.y >= 0 && place.y < (float)map->height)) {
        ofs_game_crash(map->atlas.node.ref.game, "the tile %g, %g is outside the map", place.x, place.y);
        return NULL;
    }
    return &map->tiles[(size_t)place.x + (size_t)place.y * map->width];
}
