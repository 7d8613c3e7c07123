// What a script finds in its globals. Nothing here reaches the machine.
#include "stdlib/library.h"

#include <lualib.h>

void ofs_lua_replace(lua_State *state, const char *library, const luaL_Reg *functions, bool shared) {
    lua_getglobal(state, library ? library : "_G");
    for (; functions->name; functions++) {
        lua_getfield(state, -1, functions->name);
        if (shared) {
            lua_pushvalue(state, -3);
        }
        lua_pushcclosure(state, functions->func, shared ? 2 : 1);
        lua_setfield(state, -2, functions->name);
    }
    lua_pop(state, shared ? 2 : 1);
}

static void refuse_all(lua_State *state, const char *library, const char *names) {
    const char *name = NULL;
    size_t size = 0;
    lua_getglobal(state, library);
    while (next_word(&names, &name, &size)) {
        lua_pushlstring(state, name, size);
        ofs_lua_push_refusal(state, lua_pushfstring(state, "%s.%s", library, lua_tostring(state, -1)));
        lua_remove(state, -2);
        lua_rawset(state, -3);
    }
    lua_pop(state, 1);
}

static int do_nothing(lua_State *state) {
    (void)state;
    return 0;
}

// The upvalues of C functions are Offstage's own.
static int use_upvalue(lua_State *state) {
    return lua_iscfunction(state, 1) ? 0 : continue_as_original(state);
}

static int traceback(lua_State *state) {
    int results = continue_as_original(state);
    ofs_lua_hide_addresses(state);
    return results;
}

static void open_debug(lua_State *state) {
    static const luaL_Reg functions[] = {
        {"getupvalue", use_upvalue}, {"setupvalue", use_upvalue}, {"traceback", traceback},
        {"sethook", do_nothing},     {"gethook", do_nothing},     {NULL, NULL},
    };
    ofs_lua_replace(state, "debug", functions, false);
    refuse_all(state, "debug", "debug getregistry setlocal upvalueid");
}

// Stands for __G__TRACKBACK__ in a script's own xpcall.
static int note_caught_error(lua_State *state) {
    script *script = script_of(state);
    lua_settop(state, 1);
    if (ofs_game_has_halted(script->game)) {
        return 1;
    }
    ofs_lua_report_error(state, REPORT_CAUGHT_ERROR);
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_pushvalue(state, 1);
    script->in_traceback++;
    lua_pcall(state, 1, 1, 0);
    script->in_traceback--;
    return 1;
}

static int watch_error_handler(lua_State *state) {
    lua_settop(state, 1);
    lua_pushliteral(state, "__G__TRACKBACK__");
    lua_rawget(state, LUA_GLOBALSINDEX);
    if (lua_isfunction(state, 1) && lua_rawequal(state, 1, 2)) {
        lua_pushcclosure(state, note_caught_error, 1);
        return 1;
    }
    lua_settop(state, 1);
    return 1;
}

// xpcall is wrapped in Lua, since a coroutine cannot yield through C. The compiler is never turned on.
static const char written_in_lua[] =
    "local watch, nothing, version = ...\n"
    "local plain = xpcall\n"
    "function xpcall(f, handler, ...) return plain(f, watch(handler), ...) end\n"
    "jit = {version = version, version_num = 20100, os = 'Linux', arch = 'x64', opt = {start = nothing},\n"
    "       on = nothing, off = nothing, flush = nothing, status = function() return false end}\n"
    "package.loaded.jit = jit\n"
    "function table.foreach(t, f)\n"
    "    for key, value in pairs(t) do\n"
    "        local result = f(key, value)\n"
    "        if result ~= nil then return result end\n"
    "    end\n"
    "end\n"
    "ccs, ccui, ccexp, offstage = {}, {}, {}, {}\n";

void ofs_lua_open_library(lua_State *state) {
    static const luaL_Reg libraries[] = {
        {"", luaopen_base},
        {LUA_LOADLIBNAME, luaopen_package},
        {LUA_TABLIBNAME, luaopen_table},
        {LUA_OSLIBNAME, luaopen_os},
        {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math},
        {LUA_BITLIBNAME, luaopen_bit},
        {LUA_DBLIBNAME, luaopen_debug},
    };
    for (size_t i = 0; i < LENGTH_OF(libraries); i++) {
        lua_pushcfunction(state, libraries[i].func);
        lua_pushstring(state, libraries[i].name);
        lua_call(state, 1, 0);
    }
    open_debug(state);
    ofs_lua_open_printing(state);
    ofs_lua_open_costs(state);
    ofs_lua_open_garbage(state);
    ofs_lua_open_pairs(state);
    ofs_lua_open_maths(state);
    ofs_lua_open_os(state);
    ofs_lua_open_io(state);
    ofs_lua_open_modules(state);
    refuse_all(state, "os", "execute tmpname");
    refuse_all(state, "io", "popen tmpfile");
    refuse_all(state, "package", "loadlib searchpath");
    if (luaL_loadbuffer(state, written_in_lua, sizeof written_in_lua - 1, "=offstage") != 0) {
        lua_error(state);
    }
    lua_pushcfunction(state, watch_error_handler);
    lua_pushcfunction(state, do_nothing);
    lua_pushliteral(state, "LuaJIT 2.1.0");
    lua_call(state, 3, 0);
}
