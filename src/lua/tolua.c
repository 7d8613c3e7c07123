// The `tolua` table.
#include "script.h"

static int type(lua_State *state) {
    const object_box *box = ofs_lua_to_box(state, 1);
    lua_pushstring(state, box ? box->kind->name : luaL_typename(state, 1));
    return 1;
}

static int is_null(lua_State *state) {
    const object_box *box = ofs_lua_to_box(state, 1);
    lua_pushboolean(state, !box || !box->object);
    return 1;
}

static int is_kind_of(lua_State *state) {
    const cc_class *kind = ofs_lua_find_class(state, luaL_checkstring(state, 2));
    const object_box *box = ofs_lua_to_box(state, 1);
    lua_pushboolean(state, box && kind && ofs_lua_class_is_a(box->kind, kind));
    return 1;
}

// A cast only ever makes the type more exact, and never to a class that the object does not have.
static int cast(lua_State *state) {
    object_box *box = ofs_lua_to_box(state, 1);
    const cc_class *kind = lua_isstring(state, 2) ? ofs_lua_find_class(state, lua_tostring(state, 2)) : NULL;
    lua_settop(state, 1);
    if (!box || !box->object) {
        lua_pushnil(state);
    } else if (kind && ofs_is_a(box->object, kind) && ofs_lua_class_is_a(kind, box->kind)) {
        box->kind = kind;
        ofs_lua_push_metatable(state, kind);
        lua_setmetatable(state, 1);
    }
    return 1;
}

static int get_peer(lua_State *state) {
    luaL_checkany(state, 1);
    lua_getfenv(state, 1);
    push_registered(state, script_of(state)->no_peer);
    if (!ofs_lua_to_box(state, 1) || lua_rawequal(state, -1, -2)) {
        lua_pushnil(state);
    } else {
        lua_pop(state, 1);
    }
    return 1;
}

static int set_peer(lua_State *state) {
    luaL_argcheck(state, ofs_lua_to_box(state, 1), 1, "an object of the engine is expected");
    lua_settop(state, 2);
    if (lua_isnil(state, 2)) {
        push_registered(state, script_of(state)->no_peer);
    } else {
        luaL_checktype(state, 2, LUA_TTABLE);
    }
    lua_setfenv(state, 1);
    return 0;
}

static int get_c_function(lua_State *state) {
    const char *name = luaL_checkstring(state, 2);
    lua_settop(state, 2);
    lua_pushvalue(state, 1);
    for (int i = 0; i < MAX_BASES && lua_getmetatable(state, 3); i++) {
        lua_replace(state, 3);
        lua_pushliteral(state, ".backup");
        lua_rawget(state, 3);
        if (lua_istable(state, -1)) {
            lua_getfield(state, -1, name);
            if (!lua_isnil(state, -1)) {
                return 1;
            }
        }
        lua_settop(state, 3);
    }
    return 0;
}

// Lua's collector never frees an object here, so ownership changes nothing.
static int change_ownership(lua_State *state) {
    lua_pushboolean(state, ofs_lua_to_box(state, 1) != NULL);
    return 1;
}

void ofs_lua_open_tolua(lua_State *state) {
    static const luaL_Reg functions[] = {
        {"type", type},
        {"isnull", is_null},
        {"iskindof", is_kind_of},
        {"cast", cast},
        {"getpeer", get_peer},
        {"setpeer", set_peer},
        {"getcfunction", get_c_function},
        {"takeownership", change_ownership},
        {"releaseownership", change_ownership},
        {NULL, NULL},
    };
    luaL_register(state, "tolua", functions);
    ofs_lua_push_refusal(state, "tolua.inherit");
    lua_setfield(state, -2, "inherit");
    lua_pop(state, 1);
}
