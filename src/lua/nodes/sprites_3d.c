// Sprite3D with its meshes, Animation3D and the lights.
#include "nodes.h"

#include "game/nodes/sprite_3d.h"

#include <offstage/maths.h>

static int create_sprite(method_call *call) {
    return return_object(call, call->count ? ofs_sprite_3d_of_file(call->game, arg_text(call, 1))
                                           : ofs_sprite_3d_create(call->game));
}

static int create_later(method_call *call) {
    ofs_sprite_3d_create_async(call->game, arg_text(call, 1), arg_handler(call, call->count));
    return 0;
}

static int get_mesh_count(method_call *call) {
    return return_number(call, (double)((cc_sprite_3d *)call->self)->meshes.count);
}

static int get_mesh(method_call *call) {
    const cc_sprite_3d *sprite = call->self;
    size_t index = (size_t)arg_int(call, 1);
    if (index >= sprite->meshes.count && call->count) {
        return ofs_lua_fail(call, "the sprite has only %zu meshes", sprite->meshes.count);
    }
    return return_object(call, index < sprite->meshes.count ? sprite->meshes.items[index] : NULL);
}

static int get_mesh_by_name(method_call *call) {
    const cc_sprite_3d *sprite = call->self;
    for (size_t i = 0; i < sprite->meshes.count; i++) {
        if (strcmp(or_empty(sprite->meshes.items[i]->name), arg_text(call, 1)) == 0) {
            return return_object(call, sprite->meshes.items[i]);
        }
    }
    return return_object(call, NULL);
}

static int get_meshes(method_call *call) {
    const cc_sprite_3d *sprite = call->self;
    lua_newtable(call->state);
    for (size_t i = 0; i < sprite->meshes.count; i++) {
        ofs_lua_append_object(call->state, sprite->meshes.items[i]);
    }
    return 1;
}

static int get_attach_node(method_call *call) {
    return return_object(call, ofs_sprite_3d_attach_node(call->self, arg_text(call, 1)));
}

static int remove_attach_node(method_call *call) {
    ofs_sprite_3d_remove_attach_node(call->self, call->count ? arg_text(call, 1) : NULL);
    return RETURN_SELF;
}

static const method sprite_methods[] = {
    STATIC("create", "[ss", create_sprite),
    STATIC("createAsync", "sf|ssf", create_later),
    METHOD("getMeshCount", "", get_mesh_count),
    METHOD("getMesh", "", get_mesh),
    METHOD("getMeshByIndex", "n", get_mesh),
    METHOD("getMeshByName", "s", get_mesh_by_name),
    METHOD("getMeshes", "", get_meshes),
    METHOD("getAttachNode", "s", get_attach_node),
    METHOD("removeAttachNode", "s", remove_attach_node),
    METHOD("removeAllAttachNode", "", remove_attach_node),
    REMEMBERED("setLightMask", "getLightMask", "n", "4294967295"),
    REMEMBERED("setForceDepthWrite", "isForceDepthWrite", "b", "false"),
    REMEMBERED("setBlendFunc", "getBlendFunc", "t|nn", "{src = 770, dst = 771}"),
    IGNORED("setTexture setCullFace setCullFaceEnabled setForce2DQueue setMaterial genMaterial"),
    UNSUPPORTED("getAABB getSkeleton getMaterial"),
    END_OF_METHODS,
};

static const method mesh_methods[] = {
    PROPERTY("setName", "getName", "s", cc_mesh, name),
    PROPERTY("setVisible", "isVisible", "b", cc_mesh, is_visible),
    REMEMBERED("setBlendFunc", "getBlendFunc", "t", "{src = 770, dst = 771}"),
    IGNORED("setTexture setMaterial setGLProgramState setForce2DQueue calculateAABB draw"),
    UNSUPPORTED("new getMaterial getVertexSizeInBytes getMeshVertexAttribute getMeshVertexAttribCount setMeshIndexData "
                "setSkin"),
    END_OF_METHODS,
};

static const method attach_node_methods[] = {UNSUPPORTED("new create"), END_OF_METHODS};

// Models stay loaded, which no game can tell.
static const cc_class model_cache_class = {.name = "cc.Sprite3DCache", .base = &ofs_ref_class};

static int get_model_cache(method_call *call) {
    return return_object(call, ofs_singleton(call->game, call->kind, sizeof(cc_ref)));
}

static const method model_cache_methods[] = {
    STATIC("getInstance", "", get_model_cache),
    IGNORED_STATIC("destroyInstance"),
    IGNORED("removeSprite3DData removeAllSprite3DData"),
    END_OF_METHODS,
};

static int create_animation(method_call *call) {
    return return_object(call, ofs_animation_3d_of_file(call->game, arg_text(call, 1), arg_text(call, 2)));
}

static const method animation_methods[] = {
    STATIC("create", "s[s", create_animation),
    FIELD_GETTER("getDuration", cc_animation_3d, duration),
    UNSUPPORTED("new init initWithFile"),
    END_OF_METHODS,
};

static const method light_methods[] = {
    SEEN_PROPERTY("setEnabled", "isEnabled", "b", cc_light, is_enabled),
    SEEN_PROPERTY("setIntensity", "getIntensity", "n", cc_light, intensity),
    SEEN_PROPERTY("setLightFlag", "getLightFlag", "n", cc_light, flag),
    END_OF_METHODS,
};

// The arguments are a direction and a position if the light has them, a colour, two angles for a spot, and a range.
static int create_light(method_call *call) {
    bool has_direction = call->kind == &ofs_direction_light_class || call->kind == &ofs_spot_light_class;
    bool has_position = call->kind == &ofs_point_light_class || call->kind == &ofs_spot_light_class;
    int color_at = 1 + has_direction + has_position;
    cc_light *light = ofs_light_create(call->game, call->kind, arg_color(call, color_at));
    if (light && has_direction) {
        ofs_light_set_direction(light, arg_vec3(call, 1));
        light->inner_angle = arg_float(call, color_at + 1);
        light->outer_angle = arg_float(call, color_at + 2);
    }
    if (light && has_position) {
        cc_vec3 position = arg_vec3(call, color_at - 1);
        SET_NODE(&light->node, ofs_node_set_position_3d, position.x, position.y, position.z);
        light->range = arg_float(call, call->count);
    }
    return return_object(call, light);
}

DEFINE_SETTER(set_direction, ofs_light_set_direction, arg_vec3)

// The row's number tells whether it is in the world's space.
static int get_direction(method_call *call) {
    const cc_matrix matrix =
        call->method->number ? ofs_cc_node_world_matrix(call->self) : ofs_cc_node_matrix(call->self);
    return return_vec3(call, (cc_vec3){-matrix.m[8], -matrix.m[9], -matrix.m[10]});
}

static int get_cosine(method_call *call) {
    return return_number(call, (float)ofs_cos(*(const float *)numbered_field(call)));
}

#define DIRECTION_ROWS                                                                                                 \
    METHOD("setDirection", "t", set_direction), METHOD_WITH("getDirection", "", get_direction, false, NULL),           \
        METHOD_WITH("getDirectionInWorld", "", get_direction, true, NULL)

static const method direction_light_methods[] = {
    STATIC("create", "tt", create_light),
    CONSTANT("getLightType", "0"),
    DIRECTION_ROWS,
    END_OF_METHODS,
};

static const method point_light_methods[] = {
    STATIC("create", "ttn", create_light),
    CONSTANT("getLightType", "1"),
    SEEN_PROPERTY("setRange", "getRange", "n", cc_light, range),
    END_OF_METHODS,
};

static const method spot_light_methods[] = {
    STATIC("create", "tttnnn", create_light),
    CONSTANT("getLightType", "2"),
    DIRECTION_ROWS,
    SEEN_PROPERTY("setRange", "getRange", "n", cc_light, range),
    SEEN_PROPERTY("setInnerAngle", "getInnerAngle", "n", cc_light, inner_angle),
    SEEN_PROPERTY("setOuterAngle", "getOuterAngle", "n", cc_light, outer_angle),
    SEEN_WITH("getCosInnerAngle", "", get_cosine, (int)offsetof(cc_light, inner_angle)),
    SEEN_WITH("getCosOuterAngle", "", get_cosine, (int)offsetof(cc_light, outer_angle)),
    END_OF_METHODS,
};

static const method ambient_light_methods[] = {STATIC("create", "t", create_light), CONSTANT("getLightType", "3"),
                                               END_OF_METHODS};

const class_binding ofs_lua_sprites_3d[] = {
    {&ofs_sprite_3d_class, sprite_methods},
    {&ofs_mesh_class, mesh_methods},
    {&ofs_attach_node_class, attach_node_methods},
    {&model_cache_class, model_cache_methods},
    {&ofs_animation_3d_class, animation_methods},
    {&ofs_light_class, light_methods},
    {&ofs_direction_light_class, direction_light_methods},
    {&ofs_point_light_class, point_light_methods},
    {&ofs_spot_light_class, spot_light_methods},
    {&ofs_ambient_light_class, ambient_light_methods},
    END_OF_CLASSES,
};
