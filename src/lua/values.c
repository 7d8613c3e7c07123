// The engine's small structs as Lua tables.
#include "binding.h"

double ofs_lua_number_field(lua_State *state, int index, const char *key, double missing) {
    if (!lua_istable(state, index)) {
        return 0;
    }
    lua_getfield(state, index, key);
    double value = lua_isnil(state, -1) ? missing : lua_tonumber(state, -1);
    lua_pop(state, 1);
    return value;
}

static float float_field(lua_State *state, int index, const char *key) {
    return (float)ofs_lua_number_field(state, index, key, 0);
}

static uint8_t byte_field(lua_State *state, int index, const char *key, double missing) {
    return (uint8_t)int_from(ofs_lua_number_field(state, index, key, missing));
}

ofs_point ofs_lua_to_point(lua_State *state, int index) {
    return (ofs_point){float_field(state, index, "x"), float_field(state, index, "y")};
}

cc_size ofs_lua_to_size(lua_State *state, int index) {
    return (cc_size){float_field(state, index, "width"), float_field(state, index, "height")};
}

ofs_rect ofs_lua_to_rect(lua_State *state, int index) {
    ofs_point origin = ofs_lua_to_point(state, index);
    cc_size size = ofs_lua_to_size(state, index);
    return (ofs_rect){origin.x, origin.y, size.width, size.height};
}

cc_vec3 ofs_lua_to_vec3(lua_State *state, int index) {
    ofs_point point = ofs_lua_to_point(state, index);
    return (cc_vec3){point.x, point.y, float_field(state, index, "z")};
}

cc_color4 ofs_lua_to_color4(lua_State *state, int index) {
    return (cc_color4){
        {byte_field(state, index, "r", 0), byte_field(state, index, "g", 0), byte_field(state, index, "b", 0)},
        byte_field(state, index, "a", UINT8_MAX),
    };
}

void ofs_lua_set_number(lua_State *state, const char *key, double value) {
    lua_pushnumber(state, value);
    lua_setfield(state, -2, key);
}

void ofs_lua_push_point(lua_State *state, ofs_point point) {
    lua_createtable(state, 0, 2);
    ofs_lua_set_number(state, "x", point.x);
    ofs_lua_set_number(state, "y", point.y);
}

void ofs_lua_push_size(lua_State *state, cc_size size) {
    lua_createtable(state, 0, 2);
    ofs_lua_set_number(state, "width", size.width);
    ofs_lua_set_number(state, "height", size.height);
}

void ofs_lua_push_rect(lua_State *state, ofs_rect rect) {
    lua_createtable(state, 0, 4);
    ofs_lua_set_number(state, "x", rect.x);
    ofs_lua_set_number(state, "y", rect.y);
    ofs_lua_set_number(state, "width", rect.width);
    ofs_lua_set_number(state, "height", rect.height);
}

void ofs_lua_push_vec3(lua_State *state, cc_vec3 vector) {
    ofs_lua_push_point(state, (ofs_point){vector.x, vector.y});
    ofs_lua_set_number(state, "z", vector.z);
}

void ofs_lua_push_color(lua_State *state, ofs_color color) {
    lua_createtable(state, 0, 4);
    ofs_lua_set_number(state, "r", color.r);
    ofs_lua_set_number(state, "g", color.g);
    ofs_lua_set_number(state, "b", color.b);
}

void ofs_lua_push_color4(lua_State *state, cc_color4 color) {
    ofs_lua_push_color(state, color.rgb);
    ofs_lua_set_number(state, "a", color.alpha);
}
