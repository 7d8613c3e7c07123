// Loading chunks, and telling which file and line is running.
#include "script.h"

#include "game/files.h"

#include <ctype.h>

static void note_chunk(script *script, const char *name, const chunk_file *file) {
    fault *halt = &script->game->halt;
    if (!ofs_lua_find_chunk(script, name) && ofs_game_allocated(script->game, VECTOR_ROOM(script->chunks, 1))) {
        bool is_own = !ofs_is_framework_file(file->path) && !ofs_is_framework_file(name);
        chunk added = {.file = ofs_lasting_name(&script->chunk_files, file->path, halt),
                       .disk_path = ofs_lasting_name(&script->chunk_files, is_own ? file->disk_path : NULL, halt)};
        if (added.file && ofs_share_name(&script->chunk_names, name, halt) != NOT_FOUND) {
            script->chunks.items[script->chunks.count++] = added;
        }
    }
}

static const char *why_not_source(const char *source, size_t size) {
    if (size >= 2 && (memcmp(source, "\xFF\xFE", 2) == 0 || memcmp(source, "\xFE\xFF", 2) == 0)) {
        return "it is saved as UTF-16, and Lua reads UTF-8";
    }
    return size && source[0] == '\33' ? "it is compiled Lua, and Offstage runs only source text" : NULL;
}

int ofs_lua_load(lua_State *state, const char *source, size_t size, const char *name, const chunk_file *file) {
    script *script = script_of(state);
    const char *problem = why_not_source(source, size);
    if (problem) {
        lua_pushfstring(state, "%s: %s", name, problem);
        return LUA_ERRSYNTAX;
    }
    if (file) {
        note_chunk(script, name, file);
    }
    script->game->work += size / 3;
    int status = luaL_loadbufferx(state, source, size, name, "t");
    // A literal such as 1LL makes LuaJIT load its ffi module, which could reach any memory.
    lua_getfield(state, LUA_REGISTRYINDEX, "_LOADED");
    lua_pushliteral(state, "ffi");
    lua_pushnil(state);
    lua_rawset(state, -3);
    lua_pop(state, 1);
    return status;
}

const chunk *ofs_lua_find_chunk(const script *script, const char *name) {
    size_t index = ofs_name_set_find(&script->chunk_names.set, name);
    return index == NOT_FOUND ? NULL : &script->chunks.items[index];
}

source_place ofs_lua_place(script *script) {
    enum {
        MAX_LEVELS = 40
    };
    source_place in_framework = {0};
    lua_Debug frame;
    for (int level = 0; script->depth && level < MAX_LEVELS && lua_getstack(script->running, level, &frame); level++) {
        lua_getinfo(script->running, "Sl", &frame);
        const chunk *chunk = frame.currentline > 0 ? ofs_lua_find_chunk(script, frame.source) : NULL;
        if (chunk && chunk->disk_path) {
            return (source_place){chunk->file, frame.currentline};
        }
        if (chunk && !in_framework.file) {
            in_framework = (source_place){chunk->file, frame.currentline};
        }
    }
    return in_framework;
}

void ofs_lua_free_places(script *script) {
    ofs_shared_names_free(&script->chunk_names);
    ofs_shared_names_free(&script->chunk_files);
    for (size_t i = 0; i < script->chunks.count; i++) {
        VECTOR_FREE(script->chunks.items[i].reached);
    }
    VECTOR_FREE(script->chunks);
}

void ofs_lua_hide_addresses(lua_State *state) {
    static const char before[] = "]: at 0x";
    const char *rest = lua_type(state, -1) == LUA_TSTRING ? lua_tostring(state, -1) : "";
    if (!strstr(rest, before)) {
        return;
    }
    luaL_Buffer buffer;
    luaL_buffinit(state, &buffer);
    for (const char *found = NULL; (found = strstr(rest, before));) {
        luaL_addlstring(&buffer, rest, (size_t)(found - rest));
        luaL_addstring(&buffer, "]: ?");
        rest = found + strlen(before);
        while (isxdigit((unsigned char)*rest)) {
            rest++;
        }
    }
    luaL_addstring(&buffer, rest);
    luaL_pushresult(&buffer);
    lua_remove(state, -2);
}
