// The methods whose effect is only seen or heard. What a setter got is kept in Lua, in remembered[object][getter], as a
// list of its arguments. The key of an object is its `script_value`; that of a class is its name.
#include "script.h"

int ofs_lua_ignore(method_call *call) {
    (void)call;
    return RETURN_SELF;
}

int ofs_lua_constant(method_call *call) {
    lua_State *state = call->state;
    const char *code = lua_pushfstring(state, "return %s", (const char *)call->method->data);
    int top = lua_gettop(state);
    if (luaL_loadstring(state, code) != 0) {
        return lua_error(state);
    }
    lua_call(state, 0, LUA_MULTRET);
    return lua_gettop(state) - top;
}

static void push_key(const method_call *call) {
    if (call->self) {
        lua_pushinteger(call->state, ((const cc_ref *)call->self)->script_value);
    } else {
        lua_pushstring(call->state, call->kind->name);
    }
}

static void push_record(const method_call *call) {
    lua_State *state = call->state;
    push_registered(state, script_of(state)->remembered);
    push_key(call);
    lua_rawget(state, -2);
    if (lua_isnil(state, -1)) {
        lua_newtable(state);
        push_key(call);
        lua_pushvalue(state, -2);
        lua_rawset(state, -5);
    }
}

// The engine copies a table's values into a struct and out again, so neither side sees the other's changes.
static void push_copy(lua_State *state, int index) {
    index = absolute_index(state, index);
    if (!lua_istable(state, index)) {
        lua_pushvalue(state, index);
        return;
    }
    lua_newtable(state);
    for (lua_pushnil(state); lua_next(state, index);) {
        lua_pushvalue(state, -2);
        lua_insert(state, -2);
        lua_rawset(state, -4);
    }
}

// Takes the list off the stack. A setter may hold one object, as its first argument.
static void release_list(lua_State *state) {
    const object_box *box = NULL;
    if (lua_istable(state, -1)) {
        lua_rawgeti(state, -1, 1);
        box = ofs_lua_to_box(state, -1);
        lua_pop(state, 1);
    }
    lua_pop(state, 1);
    if (box) {
        ofs_ref_autorelease(box->object);
    }
}

int ofs_lua_remember(method_call *call) {
    lua_State *state = call->state;
    const char *getter = NULL;
    size_t size = 0;
    const char *getters = call->method->data;
    next_word(&getters, &getter, &size);
    push_record(call);
    lua_pushlstring(state, getter, size);
    lua_pushvalue(state, -1);
    lua_rawget(state, -3);
    release_list(state);
    lua_createtable(state, call->count, 1);
    ofs_lua_set_number(state, "n", call->count);
    for (int i = 1; i <= call->count; i++) {
        push_copy(state, arg_index(call, i));
        lua_rawseti(state, -2, i);
    }
    lua_rawset(state, -3);
    const object_box *box = call->count ? ofs_lua_to_box(state, arg_index(call, 1)) : NULL;
    ofs_ref_retain(box ? box->object : NULL);
    return RETURN_SELF;
}

int ofs_lua_recall(method_call *call) {
    lua_State *state = call->state;
    push_record(call);
    lua_pushlstring(state, call->method->names, strcspn(call->method->names, " "));
    lua_rawget(state, -2);
    if (lua_isnil(state, -1)) {
        return ofs_lua_constant(call);
    }
    int list = lua_gettop(state);
    int count = int_from(ofs_lua_number_field(state, list, "n", 0));
    luaL_checkstack(state, count + 4, NULL);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(state, list, i);
        push_copy(state, -1);
        lua_remove(state, -2);
    }
    return count;
}

void ofs_lua_forget_remembered(lua_State *state, const cc_ref *object) {
    push_registered(state, script_of(state)->remembered);
    lua_rawgeti(state, -1, object->script_value);
    if (lua_istable(state, -1)) {
        for (lua_pushnil(state); lua_next(state, -2);) {
            release_list(state);
        }
        lua_pushnil(state);
        lua_rawseti(state, -3, object->script_value);
    }
    lua_pop(state, 2);
}
