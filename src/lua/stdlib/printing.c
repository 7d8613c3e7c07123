// print, tostring and string.format, none of which shows an address.
#include "stdlib/library.h"

static bool has_address(lua_State *state, int index) {
    int type = lua_type(state, index);
    return type == LUA_TLIGHTUSERDATA || (type >= LUA_TTABLE && type <= LUA_TTHREAD);
}

// In place of its address, a value gets a number when it is first shown. The shared table keeps these, and at key 1
// their count.
static void push_name(lua_State *state, int index) {
    if (luaL_callmeta(state, index, "__tostring")) {
        return;
    }
    lua_pushvalue(state, index);
    lua_rawget(state, SHARED);
    if (lua_isnil(state, -1)) {
        lua_rawgeti(state, SHARED, 1);
        lua_pushnumber(state, lua_tonumber(state, -1) + 1);
        lua_pushvalue(state, -1);
        lua_rawseti(state, SHARED, 1);
        lua_pushvalue(state, index);
        lua_pushvalue(state, -2);
        lua_rawset(state, SHARED);
        lua_replace(state, -3);
        lua_pop(state, 1);
    }
    char name[48];
    (void)snprintf(name, sizeof name, "%s: 0x%08llx", luaL_typename(state, index),
                   (unsigned long long)lua_tonumber(state, -1));
    lua_pop(state, 1);
    lua_pushstring(state, name);
}

static int to_string(lua_State *state) {
    luaL_checkany(state, 1);
    lua_settop(state, 1);
    if (has_address(state, 1)) {
        push_name(state, 1);
    } else if (!lua_tostring(state, 1)) {
        lua_pushvalue(state, ORIGINAL);
        lua_insert(state, 1);
        lua_call(state, 1, 1);
    }
    return 1;
}

// Turns each %p into %s.
static void hide_pointers(lua_State *state) {
    size_t size = 0;
    const char *pattern = lua_type(state, 1) == LUA_TSTRING ? lua_tolstring(state, 1, &size) : "";
    if (!memchr(pattern, 'p', size)) {
        return;
    }
    luaL_Buffer buffer;
    luaL_buffinit(state, &buffer);
    bool after_percent = false;
    for (size_t i = 0; i < size; i++) {
        luaL_addlstring(&buffer, after_percent && pattern[i] == 'p' ? "s" : &pattern[i], 1);
        after_percent = after_percent ? pattern[i] && strchr("-+ #.0123456789", pattern[i]) : pattern[i] == '%';
    }
    luaL_pushresult(&buffer);
    lua_replace(state, 1);
}

static int format(lua_State *state) {
    script_of(state)->game->work += 2 * (uint64_t)lua_gettop(state);
    hide_pointers(state);
    for (int index = 2; index <= lua_gettop(state); index++) {
        if (has_address(state, index)) {
            push_name(state, index);
            lua_replace(state, index);
        }
    }
    return continue_as_original(state);
}

static bool is_deprecation_notice(lua_State *state, const char *line) {
    lua_Debug caller;
    if (!lua_getstack(state, 1, &caller) || !lua_getinfo(state, "S", &caller) || !strstr(caller.source, "cocos/")) {
        return false;
    }
    return strstr(caller.source, "/Deprecated") || strncmp(line, "\n**********", 11) == 0;
}

static int print(lua_State *state) {
    int count = lua_gettop(state);
    lua_getglobal(state, "tostring");
    lua_pushliteral(state, "");
    for (int i = 1; i <= count; i++) {
        lua_pushstring(state, i > 1 ? "\t" : "");
        lua_pushvalue(state, count + 1);
        lua_pushvalue(state, i);
        lua_call(state, 1, 1);
        if (!lua_isstring(state, -1)) {
            return luaL_error(state, "'tostring' must return a string to 'print'");
        }
        lua_concat(state, 3);
    }
    script *script = script_of(state);
    const char *line = lua_tostring(state, -1);
    script->game->work += WORK_OF_CALL + lua_objlen(state, -1) / 16;
    if (!script->in_traceback && !is_deprecation_notice(state, line)) {
        ofs_game_report(script->game, (game_report){.kind = REPORT_PRINT, .text = line});
    }
    return 0;
}

void ofs_lua_open_printing(lua_State *state) {
    static const luaL_Reg globals[] = {
        {"tostring", to_string}, {"print", print}, {"release_print", print}, {NULL, NULL}};
    static const luaL_Reg of_strings[] = {{"format", format}, {NULL, NULL}};
    ofs_lua_push_weak_table(state);
    lua_pushvalue(state, -1);
    ofs_lua_replace(state, NULL, globals, true);
    ofs_lua_replace(state, "string", of_strings, true);
}
