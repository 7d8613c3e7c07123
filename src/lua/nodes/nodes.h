// What the bindings of this folder share.
#ifndef OFS_LUA_NODES_H
#define OFS_LUA_NODES_H

#include "binding.h"
#include "game/matrix.h"
#include "game/nodes/texture.h"

// A setter and a getter of one field.
#define PROPERTY(setter, getter, signature, type, field)                                                               \
    FIELD_SETTER(setter, signature, type, field), FIELD_GETTER(getter, type, field)
#define SEEN_WITH(names, signature, function, number)                                                                  \
    ROW(names, signature, function, OFS_LUA_SEEN, FORM_METHOD, number, NULL)
#define SEEN_GETTER(names, type, field) SEEN_WITH(names, "", ofs_lua_get_field, FIELD(type, field))
#define SEEN_PROPERTY(setter, getter, signature, type, field)                                                          \
    SEEN_WITH(setter, signature, ofs_lua_set_field, FIELD(type, field)), SEEN_GETTER(getter, type, field)

// For a field that is a blend_func, and one that is a cc_texture pointer.
#define BLEND_ROWS(type, field)                                                                                        \
    SEEN_WITH("setBlendFunc", "t|nn", ofs_lua_set_blend, (int)offsetof(type, field)),                                  \
        SEEN_WITH("getBlendFunc", "", ofs_lua_get_blend, (int)offsetof(type, field))
#define OBJECT_GETTER(names, type, field) METHOD_WITH(names, "", ofs_lua_get_object, (int)offsetof(type, field), NULL)
#define TEXTURE_ROWS(type, field)                                                                                      \
    METHOD_WITH("setTexture", "o", ofs_lua_set_texture, (int)offsetof(type, field), NULL),                             \
        OBJECT_GETTER("getTexture", type, field)

#define REMOVE_ALL_ROW METHOD("removeAllChildrenWithCleanup", "b", ofs_lua_remove_all_children)

method_fn ofs_lua_remove_all_children, ofs_lua_set_blend, ofs_lua_get_blend, ofs_lua_get_object, ofs_lua_set_texture;

// The field of `self` whose offset is the row's number.
static inline void *numbered_field(const method_call *call) {
    return (char *)call->self + call->method->number;
}

static inline cc_texture *arg_texture(const method_call *call, int number) {
    return arg_optional_object(call, number, &ofs_texture_class);
}

// A texture, or the name of a picture to load.
static inline cc_texture *arg_picture(const method_call *call, int number) {
    return arg_type(call, number) == LUA_TSTRING ? ofs_add_image(call->game, arg_text(call, number))
                                                 : arg_texture(call, number);
}

static inline int arg_length(const method_call *call, int number) {
    return arg_type(call, number) == LUA_TTABLE ? (int)lua_objlen(call->state, arg_index(call, number)) : 0;
}

// Item `index` of a list, from 1, if it is an object of that class; or else NULL.
void *ofs_lua_item(const method_call *call, int number, int index, const cc_class *kind);

// A colour whose parts go from 0 to 1.
void ofs_lua_arg_color_floats(const method_call *call, int number, float color[4]);
int ofs_lua_return_color_floats(const method_call *call, const float color[4]);

// A matrix is a list of 16 numbers, by columns.
cc_matrix ofs_lua_arg_matrix(const method_call *call, int number);
int ofs_lua_return_matrix(const method_call *call, cc_matrix matrix);
cc_quaternion ofs_lua_arg_vec4(const method_call *call, int number);

extern const class_binding ofs_lua_textures[], ofs_lua_sprite_frames[], ofs_lua_animations[], ofs_lua_sprites[],
    ofs_lua_labels[], ofs_lua_old_labels[], ofs_lua_color_layers[], ofs_lua_containers[], ofs_lua_draw_nodes[],
    ofs_lua_particles[], ofs_lua_tile_maps[], ofs_lua_sprites_3d[], ofs_lua_cameras[], ofs_lua_shaders[],
    ofs_lua_geometry[], ofs_lua_opengl[];

#endif
