// Classes, as tolua++ makes them. A class's methods are in a metatable, whose own metatable is the base class's. The
// table that a script knows as cc.Sprite is nearly empty, and has the same metatable as the class's objects.
#include "script.h"

#define NO_PEER lua_upvalueindex(1)

const cc_class ofs_lua_globals = {.name = "_G"};

// The stack is the object, the key and perhaps a value. Pushes the key's entry in the table `kind` (".get" or ".set")
// of the nearest class that has one.
static bool find_accessor(lua_State *state, const char *kind) {
    lua_pushvalue(state, 1);
    while (lua_getmetatable(state, -1)) {
        lua_remove(state, -2);
        lua_pushstring(state, kind);
        lua_rawget(state, -2);
        if (lua_istable(state, -1)) {
            lua_pushvalue(state, 2);
            lua_rawget(state, -2);
            return lua_iscfunction(state, -1);
        }
        lua_pop(state, 1);
    }
    return false;
}

static int get_field(lua_State *state) {
    bool is_object = lua_type(state, 1) == LUA_TUSERDATA;
    if (is_object) {
        lua_getfenv(state, 1);
        if (!lua_rawequal(state, -1, NO_PEER)) {
            lua_pushvalue(state, 2);
            lua_gettable(state, -2);
            if (!lua_isnil(state, -1)) {
                return 1;
            }
        }
    }
    // Objects inherit, and class tables do not.
    lua_pushvalue(state, 1);
    for (int left = is_object ? MAX_BASES : 1; left > 0 && lua_getmetatable(state, -1); left--) {
        lua_pushvalue(state, 2);
        lua_rawget(state, -2);
        if (!lua_isnil(state, -1)) {
            return 1;
        }
        lua_pop(state, 1);
    }
    return 0;
}

static int get_field_or_property(lua_State *state) {
    if (get_field(state)) {
        return 1;
    }
    if (lua_type(state, 1) != LUA_TUSERDATA || !find_accessor(state, ".get")) {
        return 0;
    }
    lua_pushvalue(state, 1);
    lua_call(state, 1, 1);
    return 1;
}

// Pushes `table[name]`, which it makes if need be.
static void push_subtable(lua_State *state, int table, const char *name) {
    table = absolute_index(state, table);
    lua_pushstring(state, name);
    lua_rawget(state, table);
    if (!lua_istable(state, -1)) {
        lua_pop(state, 1);
        lua_newtable(state);
        lua_pushstring(state, name);
        lua_pushvalue(state, -2);
        lua_rawset(state, table);
    }
}

// The native function that a script replaces is kept for tolua.getcfunction().
static int set_class_field(lua_State *state) {
    if (!lua_getmetatable(state, 1)) {
        return 0;
    }
    lua_pushvalue(state, 2);
    lua_rawget(state, 4);
    if (lua_iscfunction(state, 5)) {
        push_subtable(state, 4, ".backup");
        lua_pushvalue(state, 2);
        lua_pushvalue(state, 5);
        lua_rawset(state, -3);
    }
    lua_pushvalue(state, 2);
    lua_pushvalue(state, 3);
    lua_rawset(state, 4);
    return 0;
}

static int set_field(lua_State *state) {
    lua_settop(state, 3);
    if (lua_type(state, 1) != LUA_TUSERDATA) {
        return set_class_field(state);
    }
    lua_getfenv(state, 1);
    if (lua_rawequal(state, -1, NO_PEER)) {
        lua_newtable(state);
        lua_pushvalue(state, -1);
        lua_setfenv(state, 1);
    }
    lua_pushvalue(state, 2);
    lua_pushvalue(state, 3);
    lua_settable(state, -3);
    return 0;
}

static int set_field_or_property(lua_State *state) {
    lua_settop(state, 3);
    if (lua_type(state, 1) != LUA_TUSERDATA || !find_accessor(state, ".set")) {
        return set_field(state);
    }
    lua_pushvalue(state, 1);
    lua_pushvalue(state, 3);
    lua_call(state, 2, 0);
    return 0;
}

// Of a class that is unsupported as a whole, every name that could be a method is a function that says so.
static int get_refusal(lua_State *state) {
    const char *name = lua_type(state, 2) == LUA_TSTRING ? lua_tostring(state, 2) : "";
    if (get_field(state)) {
        return 1;
    }
    if (name[0] < 'a' || name[0] > 'z') {
        return 0;
    }
    ofs_lua_push_refusal(state, lua_pushfstring(state, "%s:%s", lua_tostring(state, lua_upvalueindex(2)), name));
    return 1;
}

static void set_metamethod(lua_State *state, const char *event, lua_CFunction function, const char *class_name) {
    lua_pushstring(state, event);
    push_registered(state, script_of(state)->no_peer);
    lua_pushstring(state, class_name);
    lua_pushcclosure(state, function, 2);
    lua_rawset(state, -3);
}

// Pushes the table that holds the class, such as `cc`, and then the class's own name.
static void push_place_of_class(lua_State *state, const char *name) {
    const char *dot = strchr(name, '.');
    if (dot) {
        lua_pushlstring(state, name, (size_t)(dot - name));
        push_subtable(state, LUA_GLOBALSINDEX, lua_tostring(state, -1));
        lua_remove(state, -2);
    } else {
        lua_pushvalue(state, LUA_GLOBALSINDEX);
    }
    lua_pushstring(state, dot ? dot + 1 : name);
}

// Pushes the metatable of a new class.
static void create_class(lua_State *state, const char *name, lua_CFunction getter) {
    lua_newtable(state);
    set_metamethod(state, "__index", getter, name);
    set_metamethod(state, "__newindex", set_field, name);
    push_place_of_class(state, name);
    lua_newtable(state);
    lua_pushboolean(state, true);
    lua_setfield(state, -2, ".isclass");
    lua_pushvalue(state, -4);
    lua_setmetatable(state, -2);
    lua_rawset(state, -3);
    lua_pop(state, 1);
}

// The table of classes gives a cc_class's metatable, and the cc_class that has a name.
void ofs_lua_push_metatable(lua_State *state, const cc_class *kind) {
    luaL_checkstack(state, 12, NULL);
    push_registered(state, script_of(state)->classes);
    lua_pushlightuserdata(state, (void *)kind);
    lua_rawget(state, -2);
    if (lua_isnil(state, -1)) {
        lua_pop(state, 1);
        create_class(state, kind->name, get_field);
        if (kind->base) {
            ofs_lua_push_metatable(state, kind->base);
            lua_setmetatable(state, -2);
        }
        lua_pushlightuserdata(state, (void *)kind);
        lua_pushvalue(state, -2);
        lua_rawset(state, -4);
        lua_pushlightuserdata(state, (void *)kind);
        lua_setfield(state, -3, kind->name);
    }
    lua_remove(state, -2);
}

const cc_class *ofs_lua_find_class(lua_State *state, const char *name) {
    push_registered(state, script_of(state)->classes);
    lua_getfield(state, -1, name);
    const cc_class *kind = lua_touserdata(state, -1);
    lua_pop(state, 2);
    return kind;
}

// The class's metatable is on top of the stack.
static void bind_row(lua_State *state, const cc_class *kind, const method *row) {
    if (row->form == FORM_GETTER || row->form == FORM_SETTER) {
        set_metamethod(state, "__index", get_field_or_property, kind->name);
        set_metamethod(state, "__newindex", set_field_or_property, kind->name);
        push_subtable(state, -1, row->form == FORM_GETTER ? ".get" : ".set");
    } else {
        lua_pushvalue(state, -1);
    }
    const char *name = NULL;
    size_t size = 0;
    for (const char *names = row->names; next_word(&names, &name, &size);) {
        lua_pushlstring(state, name, size);
        lua_pushvalue(state, -1);
        ofs_lua_push_method(state, kind, row);
        lua_rawset(state, -3);
    }
    lua_pop(state, 1);
}

static void bind_class(const class_binding *binding, void *context) {
    lua_State *state = context;
    if (binding->kind == &ofs_lua_globals) {
        lua_pushvalue(state, LUA_GLOBALSINDEX);
    } else {
        ofs_lua_push_metatable(state, binding->kind);
    }
    for (const method *row = binding->methods; row && row->names; row++) {
        bind_row(state, binding->kind, row);
    }
    lua_pop(state, 1);
}

void ofs_lua_open_classes(lua_State *state) {
    script *script = script_of(state);
    int *keys[] = {&script->no_peer, &script->classes, &script->remembered};
    for (size_t i = 0; i < LENGTH_OF(keys); i++) {
        lua_newtable(state);
        *keys[i] = luaL_ref(state, LUA_REGISTRYINDEX);
    }
    ofs_lua_for_each_binding(bind_class, state);
    const char *word = NULL;
    size_t size = 0;
    for (const char *names = ofs_lua_unsupported_classes; next_word(&names, &word, &size);) {
        lua_pushlstring(state, word, size);
        const char *name = lua_tostring(state, -1);
        if (!ofs_lua_find_class(state, name)) {
            create_class(state, name, get_refusal);
            lua_pop(state, 1);
        }
        lua_pop(state, 1);
    }
}
