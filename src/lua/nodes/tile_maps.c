// TMXTiledMap with its layers and object groups, and TileMapAtlas.
#include "nodes.h"

#include "game/nodes/tile_map.h"

#include <stdlib.h>

static void set_text(lua_State *state, const char *key, const char *value) {
    lua_pushstring(state, value);
    lua_setfield(state, -2, key);
}

// Sets each property in the table on top of the stack. All are texts.
static void set_properties(lua_State *state, const xml_element *element) {
    const xml_element *first = ofs_xml_child(ofs_xml_child(element, "properties"), "property");
    for (const xml_element *property = first; property; property = ofs_xml_next(property)) {
        set_text(state, ofs_tmx_text(property, "name"), ofs_xml_attribute(property, "value"));
    }
}

static const xml_element *element_of(const method_call *call) {
    if (call->kind == &ofs_object_group_class) {
        return ((cc_object_group *)call->self)->element;
    }
    bool is_layer = call->kind == &ofs_tile_layer_class || call->kind == &ofs_fast_tile_layer_class;
    return is_layer ? ((cc_tile_layer *)call->self)->data->element : ((cc_tile_map *)call->self)->document->map.root;
}

static int get_properties(method_call *call) {
    lua_newtable(call->state);
    set_properties(call->state, element_of(call));
    return 1;
}

// For a missing value the engine pushes nothing, and so returns what is on top of the stack.
static int return_argument(const method_call *call) {
    lua_pushvalue(call->state, arg_index(call, 1));
    return 1;
}

static int get_property(method_call *call) {
    const char *value = ofs_xml_attribute(ofs_tmx_property(element_of(call), arg_text(call, 1)), "value");
    return value ? return_text(call, value) : return_argument(call);
}

#define PROPERTY_ROWS METHOD("getProperties", "", get_properties), METHOD("getProperty", "s", get_property)

static int get_tile_properties(method_call *call) {
    const tmx_map *map = &((cc_tile_map *)call->self)->document->map;
    for (size_t i = map->tilesets.count; i-- > 0;) {
        const tmx_tileset *set = &map->tilesets.items[i];
        for (const xml_element *tile = ofs_xml_child(set->element, "tile"); tile; tile = ofs_xml_next(tile)) {
            call->game->work++;
            if ((int64_t)set->first_gid + ofs_tmx_whole(tile, "id") == arg_int(call, 1)) {
                lua_newtable(call->state);
                set_properties(call->state, tile);
                return 1;
            }
        }
    }
    return return_argument(call);
}

static int create_map(method_call *call) {
    return return_object(
        call, call->count == 1 ? ofs_tile_map_of_file(call->game, call->kind, arg_text(call, 1))
                               : ofs_tile_map_of_text(call->game, call->kind, arg_text(call, 1), arg_text(call, 2)));
}

static int get_layer(method_call *call) {
    return return_object(call, ofs_tile_map_layer(call->self, arg_text(call, 1)));
}

static int get_group(method_call *call) {
    const cc_tile_map *map = call->self;
    for (size_t i = 0; i < map->groups.count; i++) {
        if (strcmp(or_empty(map->groups.items[i]->name), arg_text(call, 1)) == 0) {
            return return_object(call, map->groups.items[i]);
        }
    }
    return return_object(call, NULL);
}

static int get_groups(method_call *call) {
    const cc_tile_map *map = call->self;
    lua_newtable(call->state);
    for (size_t i = 0; i < map->groups.count; i++) {
        ofs_lua_append_object(call->state, map->groups.items[i]);
    }
    return 1;
}

static const method map_methods[] = {
    STATIC("create", "s", create_map),
    STATIC("createWithXML", "ss", create_map),
    METHOD("getLayer", "s", get_layer),
    FIELD_GETTER("getLayerNum", cc_tile_map, layer_count),
    METHOD("getObjectGroup", "s", get_group),
    METHOD("getObjectGroups", "", get_groups),
    PROPERTY_ROWS,
    METHOD("getPropertiesForGID", "n", get_tile_properties),
    PROPERTY("setMapSize", "getMapSize", "t", cc_tile_map, size),
    PROPERTY("setTileSize", "getTileSize", "t", cc_tile_map, tile_size),
    PROPERTY("setMapOrientation", "getMapOrientation", "n", cc_tile_map, orientation),
    FIELD_GETTER("getResourceFile", cc_tile_map, file_name),
    UNSUPPORTED("new initWithTMXFile initWithXML setProperties setObjectGroups"),
    END_OF_METHODS,
};

// The flags come back only if there is a second argument, and then as a signed number.
static int get_gid(method_call *call) {
    uint32_t tile = ofs_tile_layer_get(call->self, arg_point(call, 1));
    lua_pushnumber(call->state, tile & ~TMX_FLAGS);
    lua_pushnumber(call->state, call->count == 2 ? (int32_t)(tile & TMX_FLAGS) : 0);
    return 2;
}

static int set_gid(method_call *call) {
    ofs_tile_layer_set(call->self, arg_point(call, 2),
                       (uint32_t)(whole_number(arg_number(call, 1)) | whole_number(arg_number(call, 3))));
    return RETURN_SELF;
}

static int remove_tile(method_call *call) {
    ofs_tile_layer_set(call->self, arg_point(call, 1), 0);
    return RETURN_SELF;
}

static int get_tile(method_call *call) {
    return return_object(call, ofs_tile_layer_sprite(call->self, arg_point(call, 1)));
}

static int get_position(method_call *call) {
    return return_point(call, ofs_tile_layer_position(call->self, arg_point(call, 1)));
}

static const method layer_methods[] = {
    METHOD("getTileGIDAt", "t[n", get_gid),
    METHOD("setTileGID", "nt[n", set_gid),
    METHOD("removeTileAt", "t", remove_tile),
    METHOD("getTileAt", "t", get_tile),
    METHOD("getPositionAt", "t", get_position),
    PROPERTY_ROWS,
    PROPERTY("setLayerName", "getLayerName", "s", cc_tile_layer, name),
    PROPERTY("setLayerSize", "getLayerSize", "t", cc_tile_layer, size),
    PROPERTY("setMapTileSize", "getMapTileSize", "t", cc_tile_layer, tile_size),
    PROPERTY("setLayerOrientation", "getLayerOrientation", "n", cc_tile_layer, orientation),
    OBJECT_GETTER("getTileSet", cc_tile_layer, tileset),
    IGNORED("releaseMap setupTiles"),
    UNSUPPORTED("new create initWithTilesetInfo setTileSet setTiles setProperties setupTileSprite"),
    END_OF_METHODS,
};

static int get_rect(method_call *call) {
    return return_rect(call, ofs_tileset_rect(call->self, (uint32_t)whole_number(arg_number(call, 1))));
}

static const method tileset_methods[] = {METHOD("getRectForGID", "n", get_rect), UNSUPPORTED("new"), END_OF_METHODS};

// The engine drops the fractions, and does not flip the points.
static void set_points(lua_State *state, const cc_object_group *group, const xml_element *shape, const char *key) {
    const char *at = ofs_tmx_text(shape, "points");
    if (!*at) {
        return;
    }
    lua_newtable(state);
    for (int count = 1; *at; count++) {
        const char *y = at + strcspn(at, ", ");
        ofs_lua_push_point(state, (ofs_point){(float)strtol(at, NULL, 10) + truncf(group->offset.x),
                                              (float)strtol(y + (*y == ','), NULL, 10) + truncf(group->offset.y)});
        lua_rawseti(state, -2, count);
        at += strcspn(at, " ");
        at += strspn(at, " ");
    }
    lua_setfield(state, -2, key);
}

static void push_object(const method_call *call, const xml_element *object) {
    static const char *const texts[] = {"name", "type", "gid", "id"};
    lua_State *state = call->state;
    const cc_object_group *group = call->self;
    const tmx_map *map = &group->document->map;
    float scale = group->content_scale;
    float height = (float)ofs_tmx_whole(object, "height");
    float y = map->size.y * map->tile_size.y - (float)ofs_tmx_whole(object, "y") - group->offset.y - height;
    call->game->work += WORK_OF_OBJECT;
    lua_newtable(state);
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        set_text(state, texts[i], ofs_xml_attribute(object, texts[i]));
    }
    ofs_lua_set_number(state, "x", ((float)ofs_tmx_whole(object, "x") + group->offset.x) / scale);
    ofs_lua_set_number(state, "y", y / scale);
    ofs_lua_set_number(state, "width", (float)ofs_tmx_whole(object, "width") / scale);
    ofs_lua_set_number(state, "height", height / scale);
    ofs_lua_set_number(state, "rotation", ofs_tmx_number(object, "rotation"));
    set_properties(state, object);
    set_points(state, group, ofs_xml_child(object, "polygon"), "points");
    set_points(state, group, ofs_xml_child(object, "polyline"), "polylinePoints");
}

static int get_objects(method_call *call) {
    int count = 0;
    lua_newtable(call->state);
    for (const xml_element *object = ofs_xml_child(element_of(call), "object"); object; object = ofs_xml_next(object)) {
        push_object(call, object);
        lua_rawseti(call->state, -2, ++count);
    }
    return 1;
}

static int get_object(method_call *call) {
    const xml_element *object = ofs_xml_child(element_of(call), "object");
    while (object && strcmp(ofs_tmx_text(object, "name"), arg_text(call, 1)) != 0) {
        object = ofs_xml_next(object);
        call->game->work++;
    }
    if (object) {
        push_object(call, object);
    } else {
        lua_newtable(call->state);
    }
    return 1;
}

static const method group_methods[] = {
    METHOD("getObjects", "", get_objects),
    METHOD("getObject", "s", get_object),
    PROPERTY_ROWS,
    PROPERTY("setGroupName", "getGroupName", "s", cc_object_group, name),
    FIELD_GETTER("getPositionOffset", cc_object_group, offset),
    UNSUPPORTED("new setPositionOffset setProperties setObjects"),
    END_OF_METHODS,
};

static int create_atlas(method_call *call) {
    return return_object(call, ofs_tile_map_atlas_create(call->game, arg_text(call, 1), arg_text(call, 2),
                                                         arg_int(call, 3), arg_int(call, 4)));
}

static int get_atlas_tile(method_call *call) {
    const ofs_color *tile = ofs_tile_map_atlas_tile(call->self, arg_point(call, 1));
    return tile ? return_color(call, *tile) : 0;
}

// The engine cannot fill a place that is empty.
static int set_atlas_tile(method_call *call) {
    ofs_color *tile = ofs_tile_map_atlas_tile(call->self, arg_point(call, 2));
    if (tile && tile->r) {
        *tile = arg_color(call, 1);
    }
    return RETURN_SELF;
}

static const method atlas_methods[] = {
    STATIC("create", "ssnn", create_atlas),  METHOD("getTileAt", "t", get_atlas_tile),
    METHOD("setTile", "tt", set_atlas_tile), IGNORED("releaseMap"),
    UNSUPPORTED("new initWithTileFile"),     END_OF_METHODS,
};

const class_binding ofs_lua_tile_maps[] = {
    {&ofs_tile_map_class, map_methods},         {&ofs_fast_tile_map_class, map_methods},
    {&ofs_tile_layer_class, layer_methods},     {&ofs_fast_tile_layer_class, layer_methods},
    {&ofs_tileset_class, tileset_methods},      {&ofs_object_group_class, group_methods},
    {&ofs_tile_map_atlas_class, atlas_methods}, END_OF_CLASSES,
};
