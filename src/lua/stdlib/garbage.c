// A script must not be able to tell when Lua collects garbage, for that differs between machines.
//
// It could tell by a weak table that loses entries. So setmetatable() takes `__mode` out of a metatable, which makes
// its tables strong. It is put back only for a full collection at a set time: when the script asks, and every 600
// ticks.
#include "stdlib/library.h"

enum {
    TICKS_BETWEEN_COLLECTIONS = 600,
    REPORTED_KILOBYTES = 1024,
    WORK_OF_COLLECTION = 20000,
};

static void set_modes(lua_State *state, bool weak) {
    push_registered(state, script_of(state)->weak_modes);
    for (lua_pushnil(state); lua_next(state, -2); lua_pop(state, 1)) {
        lua_pushliteral(state, "__mode");
        if (weak) {
            lua_pushvalue(state, -2);
        } else {
            lua_pushnil(state);
        }
        lua_rawset(state, -4);
    }
    lua_pop(state, 1);
}

static void collect(lua_State *state, void *context) {
    (void)context;
    script *script = script_of(state);
    if (script->has_weak_tables) {
        script->game->work += WORK_OF_COLLECTION;
        set_modes(state, true);
        lua_gc(state, LUA_GCCOLLECT, 0);
        set_modes(state, false);
    }
}

void ofs_lua_collect_at_set_times(script *script) {
    if (ofs_world_tick(script->game->world) % TICKS_BETWEEN_COLLECTIONS == TICKS_BETWEEN_COLLECTIONS - 1) {
        ofs_lua_protect(script, (protected_call){collect, NULL}, NULL);
    }
}

// The metatable is on top of the stack.
static void take_mode(lua_State *state) {
    lua_pushliteral(state, "__mode");
    lua_rawget(state, -2);
    if (lua_type(state, -1) == LUA_TSTRING) {
        script_of(state)->has_weak_tables = true;
        push_registered(state, script_of(state)->weak_modes);
        lua_pushvalue(state, -3);
        lua_pushvalue(state, -3);
        lua_rawset(state, -3);
        lua_pushliteral(state, "__mode");
        lua_pushnil(state);
        lua_rawset(state, -5);
        lua_pop(state, 1);
    }
    lua_pop(state, 1);
}

static int set_metatable(lua_State *state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    luaL_argcheck(state, lua_isnil(state, 2) || lua_istable(state, 2), 2, "nil or table expected");
    if (luaL_getmetafield(state, 1, "__metatable")) {
        return luaL_error(state, "cannot change a protected metatable");
    }
    lua_settop(state, 2);
    if (lua_istable(state, 2)) {
        take_mode(state);
    }
    lua_setmetatable(state, 1);
    return 1;
}

static int set_any_metatable(lua_State *state) {
    lua_settop(state, 2);
    if (lua_istable(state, 2)) {
        take_mode(state);
    }
    return continue_as_original(state);
}

static int memory_in_use(lua_State *state) {
    lua_pushnumber(state, REPORTED_KILOBYTES);
    return 1;
}

static int collect_garbage(lua_State *state) {
    static const char *const options[] = {"collect", "step",     "isrunning",  "count", "stop",
                                          "restart", "setpause", "setstepmul", NULL};
    enum {
        COLLECT,
        STEP,
        IS_RUNNING,
        COUNT,
        STOP,
        RESTART
    };
    int option = luaL_checkoption(state, 1, "collect", options);
    if (option == COUNT) {
        return memory_in_use(state);
    }
    if (option == COLLECT) {
        collect(state, NULL);
    }
    if (option == STEP || option == IS_RUNNING) {
        lua_pushboolean(state, option == IS_RUNNING);
    } else {
        lua_pushnumber(state, option > RESTART ? 200 : 0);
    }
    return 1;
}

// A proxy's __gc would tell the time of a collection too. The shared table holds each proxy until a set time.
static int new_proxy(lua_State *state) {
    lua_pushvalue(state, ORIGINAL);
    lua_insert(state, 1);
    lua_call(state, lua_gettop(state) - 1, 1);
    lua_getmetatable(state, SHARED);
    take_mode(state);
    lua_pushvalue(state, 1);
    lua_pushboolean(state, true);
    lua_rawset(state, SHARED);
    lua_settop(state, 1);
    return 1;
}

void ofs_lua_open_garbage(lua_State *state) {
    static const luaL_Reg functions[] = {
        {"setmetatable", set_metatable},
        {"collectgarbage", collect_garbage},
        {"gcinfo", memory_in_use},
        {"newproxy", new_proxy},
        {NULL, NULL},
    };
    ofs_lua_push_weak_table(state);
    script_of(state)->weak_modes = luaL_ref(state, LUA_REGISTRYINDEX);
    ofs_lua_push_weak_table(state);
    ofs_lua_replace(state, NULL, functions, true);
    ofs_lua_replace(state, "debug", (const luaL_Reg[]){{"setmetatable", set_any_metatable}, {NULL, NULL}}, false);
}
