// require, and the other ways to load Lua. Only source text is loaded, and only from the game's own files.
#include "stdlib/library.h"

#include "game/files.h"

static int load_file(lua_State *state, const game_file *file, const char *name) {
    script *script = script_of(state);
    if (!ofs_file_read(script->game, file, &script->scratch)) {
        lua_pushfstring(state, "cannot open %s: No such file or directory", name);
        return LUA_ERRFILE;
    }
    lua_pushlstring(state, script->scratch.items, script->scratch.count);
    bool in_root = strncmp(file->path, ROOT_FOLDER, strlen(ROOT_FOLDER)) == 0;
    const chunk_file chunk = {file->path + (in_root ? strlen(ROOT_FOLDER) : 0), file->disk_path};
    int status = ofs_lua_load(state, lua_tostring(state, -1), lua_objlen(state, -1), name, &chunk);
    lua_remove(state, -2);
    return status;
}

static size_t without_ending(const char *name, size_t size) {
    if (size >= 5 && memcmp(name + size - 5, ".luac", 5) == 0) {
        return size - 5;
    }
    return size >= 4 && memcmp(name + size - 4, ".lua", 4) == 0 ? size - 4 : size;
}

// Pushes the chunk's name if it finds the file. Unlike the engine it prefers the source to a compiled file beside it.
static const game_file *find_by_pattern(lua_State *state, const char *pattern, size_t size, const char *module) {
    static const char endings[][6] = {".lua", ".luac", ""};
    size_t skipped = strncmp(pattern, "./", 2) == 0 ? 2 : 0;
    lua_pushlstring(state, pattern + skipped, without_ending(pattern + skipped, size - skipped));
    const char *stem = luaL_gsub(state, lua_tostring(state, -1), "?", module);
    for (size_t i = 0; i < LENGTH_OF(endings); i++) {
        const game_file *file =
            ofs_files_find(script_of(state)->game, lua_pushfstring(state, "%s%s", stem, endings[i]));
        if (file) {
            return file;
        }
        lua_pop(state, 1);
    }
    lua_pop(state, 2);
    return NULL;
}

static int socket_time(lua_State *state) {
    lua_pushnumber(state, START_TIME + ofs_lua_clock(state));
    return 1;
}

static int refuse_member(lua_State *state) {
    const char *module = lua_tostring(state, lua_upvalueindex(1));
    ofs_lua_push_refusal(state, lua_pushfstring(state, "%s.%s", module, luaL_checkstring(state, 2)));
    return 1;
}

// Pushes a module in which every other name is a function that says that it is unsupported.
static void open_partly(lua_State *state, const char *name, const luaL_Reg *functions) {
    luaL_register(state, name, functions);
    lua_newtable(state);
    lua_pushstring(state, name);
    lua_pushcclosure(state, refuse_member, 1);
    lua_setfield(state, -2, "__index");
    lua_setmetatable(state, -2);
}

// Many games load LuaSocket only for its clock.
static int open_socket(lua_State *state) {
    static const luaL_Reg functions[] = {{"gettime", socket_time}, {NULL, NULL}};
    open_partly(state, "socket", functions);
    return 1;
}

// The engine has the rest of LuaSocket too, and games load it whether they use it or not.
static int open_socket_part(lua_State *state) {
    static const luaL_Reg none[] = {{NULL, NULL}};
    open_socket(state);
    open_partly(state, luaL_checkstring(state, 1), none);
    return 1;
}

static bool is_listed(const char *list, const char *name) {
    const char *word = NULL;
    size_t size = 0;
    while (next_word(&list, &word, &size)) {
        if (strlen(name) == size && memcmp(word, name, size) == 0) {
            return true;
        }
    }
    return false;
}

static const char *advice_for(const char *module) {
    if (strncmp(module, "cocos/", 6) == 0) {
        return "\n\tThis is the engine's Lua framework. Copy the folder cocos/scripting/lua-bindings/script of your "
               "cocos2d-x to src/cocos in the game.";
    }
    if (is_listed("ffi lfs lpeg lsqlite3 mime/core pack pb socket/core struct zlib", module)) {
        return "\n\tA module written in C " UNSUPPORTED_WORDS
               ". A file in the scenario's \"prelude\" can stand in for it, through package.preload.";
    }
    return "";
}

static int find_module(lua_State *state) {
    size_t size = 0;
    const char *name = luaL_checklstring(state, 1, &size);
    lua_pushlstring(state, name, without_ending(name, size));
    const char *module = luaL_gsub(state, lua_tostring(state, -1), ".", "/");
    lua_getfield(state, SHARED, "path");
    for (const char *pattern = or_empty(lua_tostring(state, -1)); *pattern; pattern += size + (pattern[size] == ';')) {
        size = strcspn(pattern, ";");
        const game_file *file = size ? find_by_pattern(state, pattern, size, module) : NULL;
        if (file) {
            return load_file(state, file, lua_tostring(state, -1)) == 0 ? 1 : lua_error(state);
        }
    }
    if (is_listed("ltn12 mime socket.ftp socket.headers socket.http socket.smtp socket.tp socket.url", name)) {
        lua_pushcfunction(state, open_socket_part);
        return 1;
    }
    const char *wanted = lua_pushfstring(state, "%s.lua", module);
    const game_file *other = ofs_files_find_in_any_case(script_of(state)->game, wanted);
    if (other) {
        ofs_files_warn_missing(script_of(state)->game, wanted); // The game may catch the error, and give its own.
    }
    lua_pushfstring(state, "\n\tno file '%s' on the search paths%s%s%s", wanted, advice_for(module),
                    other ? "\n\tThis file differs in letter case, which matters on phones: " : "",
                    other ? other->path : "");
    return 1;
}

static int give_chunk(lua_State *state, int status, int environment) {
    if (status != 0) {
        lua_pushnil(state);
        lua_insert(state, -2);
        return 2;
    }
    if (lua_istable(state, environment)) {
        lua_pushvalue(state, environment);
        lua_setfenv(state, -2);
    }
    return 1;
}

static void join_pieces(lua_State *state) {
    lua_pushliteral(state, "");
    for (;; lua_concat(state, 2)) {
        lua_pushvalue(state, 1);
        lua_call(state, 0, 1);
        if (!lua_isstring(state, -1) || lua_objlen(state, -1) == 0) {
            break;
        }
    }
    lua_pop(state, 1);
    lua_replace(state, 1);
}

static int load_text(lua_State *state) {
    lua_settop(state, 4);
    bool in_pieces = lua_isfunction(state, 1);
    if (in_pieces) {
        join_pieces(state);
    }
    size_t size = 0;
    const char *source = luaL_checklstring(state, 1, &size);
    const char *name = luaL_optstring(state, 2, in_pieces ? "=(load)" : source);
    return give_chunk(state, ofs_lua_load(state, source, size, name, NULL), 4);
}

static int load_named_file(lua_State *state) {
    const char *name = luaL_checkstring(state, 1);
    return load_file(state, ofs_file_at(script_of(state)->game, name), name);
}

static int loadfile(lua_State *state) {
    lua_settop(state, 3);
    return give_chunk(state, load_named_file(state), 3);
}

static int dofile(lua_State *state) {
    lua_settop(state, 1);
    if (load_named_file(state) != 0) {
        return lua_error(state);
    }
    lua_call(state, 0, LUA_MULTRET);
    return lua_gettop(state) - 1;
}

void ofs_lua_open_modules(lua_State *state) {
    static const luaL_Reg globals[] = {
        {"load", load_text}, {"loadstring", load_text}, {"loadfile", loadfile}, {"dofile", dofile}, {NULL, NULL},
    };
    static const luaL_Reg preloaded[] = {{"cjson", ofs_lua_open_cjson}, {"socket", open_socket}, {NULL, NULL}};
    ofs_lua_replace(state, NULL, globals, false);
    lua_getglobal(state, "package");
    lua_pushliteral(state, "./?.lua");
    lua_setfield(state, -2, "path");
    lua_pushliteral(state, "");
    lua_setfield(state, -2, "cpath");

    lua_getfield(state, -1, "preload");
    luaL_register(state, NULL, preloaded);
    lua_pushnil(state);
    lua_setfield(state, -2, "string.buffer"); // It can hand out pointers.
    lua_pop(state, 1);

    // The first loader, which looks in package.preload, stays.
    lua_getfield(state, -1, "loaders");
    for (int i = (int)lua_objlen(state, -1); i > 1; i--) {
        lua_pushnil(state);
        lua_rawseti(state, -2, i);
    }
    lua_pushnil(state);
    lua_pushvalue(state, -3);
    lua_pushcclosure(state, find_module, 2);
    lua_rawseti(state, -2, 2);
    lua_pop(state, 2);
}
