// Reading and returning the values that several of this folder's classes have.
#include "nodes.h"

static const char *const channels[] = {"r", "g", "b", "a"};

int ofs_lua_set_blend(method_call *call) {
    blend_func *blend = numbered_field(call);
    if (call->overload == 0) {
        blend->source = int_from(ofs_lua_number_field(call->state, arg_index(call, 1), "src", 0));
        blend->destination = int_from(ofs_lua_number_field(call->state, arg_index(call, 1), "dst", 0));
    } else {
        *blend = (blend_func){arg_int(call, 1), arg_int(call, 2)};
    }
    return call->overload == 0 ? RETURN_SELF : 0;
}

int ofs_lua_get_blend(method_call *call) {
    const blend_func *blend = numbered_field(call);
    lua_createtable(call->state, 0, 2);
    ofs_lua_set_number(call->state, "src", blend->source);
    ofs_lua_set_number(call->state, "dst", blend->destination);
    return 1;
}

int ofs_lua_get_object(method_call *call) {
    void *object = NULL;
    memcpy((void *)&object, numbered_field(call), sizeof object);
    return return_object(call, object);
}

int ofs_lua_set_texture(method_call *call) {
    ofs_ref_hold(numbered_field(call), arg_texture(call, 1));
    return RETURN_SELF;
}

int ofs_lua_remove_all_children(method_call *call) {
    ofs_cc_node_remove_all_children(call->self, arg_flag(call, 1));
    return RETURN_SELF;
}

void *ofs_lua_item(const method_call *call, int number, int index, const cc_class *kind) {
    lua_rawgeti(call->state, arg_index(call, number), index);
    void *object = ofs_lua_to_object(call->state, -1, kind);
    lua_pop(call->state, 1);
    call->game->work++;
    return object;
}

void ofs_lua_arg_color_floats(const method_call *call, int number, float color[4]) {
    for (size_t i = 0; i < LENGTH_OF(channels); i++) {
        color[i] = (float)ofs_lua_number_field(call->state, arg_index(call, number), channels[i], 0);
    }
}

int ofs_lua_return_color_floats(const method_call *call, const float color[4]) {
    lua_createtable(call->state, 0, 4);
    for (size_t i = 0; i < LENGTH_OF(channels); i++) {
        ofs_lua_set_number(call->state, channels[i], color[i]);
    }
    return 1;
}

int ofs_lua_return_matrix(const method_call *call, cc_matrix matrix) {
    lua_createtable(call->state, 16, 0);
    for (int i = 0; i < 16; i++) {
        lua_pushnumber(call->state, matrix.m[i]);
        lua_rawseti(call->state, -2, i + 1);
    }
    return 1;
}

cc_matrix ofs_lua_arg_matrix(const method_call *call, int number) {
    cc_matrix matrix;
    for (int i = 0; i < 16; i++) {
        lua_rawgeti(call->state, arg_index(call, number), i + 1);
        matrix.m[i] = (float)lua_tonumber(call->state, -1);
        lua_pop(call->state, 1);
    }
    return matrix;
}

cc_quaternion ofs_lua_arg_vec4(const method_call *call, int number) {
    const cc_vec3 start = arg_vec3(call, number);
    return (cc_quaternion){start.x, start.y, start.z,
                           (float)ofs_lua_number_field(call->state, arg_index(call, number), "w", 0)};
}
