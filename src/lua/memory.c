// The Lua state's memory, and the limits on its memory and instructions.
#include "script.h"

enum {
    HEADER_SIZE = sizeof(uint64_t), // Each block starts with its number.
    INSTRUCTIONS_BETWEEN_CHECKS = 1000,
    MEGABYTE = 1024 * 1024,
    MAX_STACK_MEGABYTES = 1, // LuaJIT keeps no count of the C stack that gsub, sort or coroutines take.
};

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    script *script = context;
    char *start = block ? (char *)block - HEADER_SIZE : NULL;
    old_size = block ? old_size : 0;
    // Garbage may take as much again as the limit. Only a large request is refused, so that cleaning up never fails.
    if (size > old_size && size > MEGABYTE && (script->bytes + size - old_size) / 2 > script->game->def.memory_limit) {
        ofs_game_halt(script->game, OFS_ERROR_LIMIT, "the script asked for more memory than its limit of %zu MiB",
                      script->game->def.memory_limit / MEGABYTE);
        return NULL;
    }
    char *moved =
        script->allocate(script->heap, start, block ? old_size + HEADER_SIZE : 0, size ? size + HEADER_SIZE : 0);
    if (!moved && size) {
        return NULL;
    }
    script->bytes = script->bytes - old_size + size;
    if (size && !block) {
        script->allocations++;
        memcpy(moved, &script->allocations, HEADER_SIZE);
        script->last_block = moved + HEADER_SIZE;
    }
    return size ? moved + HEADER_SIZE : NULL;
}

// LuaJIT needs addresses below 2^47, which malloc() does not promise. So the memory comes from LuaJIT's own allocator,
// which only another state can hand out.
bool ofs_lua_open_state(script *script) {
    script->heap_owner = luaL_newstate();
    if (script->heap_owner) {
        script->allocate = lua_getallocf(script->heap_owner, &script->heap);
        script->main = lua_newstate(allocate, script);
    }
    return script->main != NULL;
}

void ofs_lua_close_state(script *script) {
    if (script->main) {
        lua_close(script->main);
    }
    if (script->heap_owner) {
        lua_close(script->heap_owner);
    }
}

uint64_t ofs_lua_creation_order(lua_State *state, int index) {
    int type = lua_type(state, index);
    uint64_t order = 0;
    if (type >= LUA_TTABLE && type <= LUA_TTHREAD) {
        const char *block = lua_topointer(state, index);
        block -= type == LUA_TUSERDATA ? script_of(state)->userdata_offset : 0;
        memcpy(&order, block - HEADER_SIZE, HEADER_SIZE);
    }
    return order;
}

void ofs_lua_push_weak_table(lua_State *state) {
    lua_newtable(state);
    lua_newtable(state);
    lua_pushliteral(state, "k");
    lua_setfield(state, -2, "__mode");
    lua_setmetatable(state, -2);
}

static void halt_with_traceback(lua_State *state, const char *format, double limit) {
    lua_pushfstring(state, format, limit);
    luaL_traceback(state, state, lua_tostring(state, -1), 0);
    ofs_lua_hide_addresses(state);
    source_place place = ofs_lua_place(script_of(state));
    ofs_game_halt(script_of(state)->game, OFS_ERROR_LIMIT, "%s:%d: %s", or_empty(place.file), place.line,
                  lua_tostring(state, -1));
}

static void on_hook(lua_State *state, lua_Debug *event) {
    if (event->event == LUA_HOOKLINE) {
        ofs_lua_note_line(state, event);
        return;
    }
    script *script = script_of(state);
    game *game = script->game;
    ofs_lua_stop_if_halted(state);
    game->work += INSTRUCTIONS_BETWEEN_CHECKS / INSTRUCTIONS_FOR_WORK;
    if (script->bytes > game->def.memory_limit) {
        lua_gc(state, LUA_GCCOLLECT, 0);
    }
    if (script->bytes > game->def.memory_limit) {
        halt_with_traceback(state, "the script holds more memory than its limit of %f MiB",
                            (double)game->def.memory_limit / MEGABYTE);
    } else if (script->depth &&
               script->stack_start - (uintptr_t)__builtin_frame_address(0) > (size_t)MAX_STACK_MEGABYTES * MEGABYTE) {
        halt_with_traceback(state,
                            "the script's calls take more than %f MiB of the C stack; is this an endless recursion?",
                            MAX_STACK_MEGABYTES);
    } else if (game->work - script->work_at_tick_start > game->def.instruction_limit / INSTRUCTIONS_FOR_WORK) {
        halt_with_traceback(state, "the script ran more than %f instructions in one tick; is this an endless loop?",
                            (double)game->def.instruction_limit);
    }
    ofs_game_pass_on_work(game);
    ofs_lua_stop_if_halted(state);
}

// From here on every instruction fails, so the script cannot catch the error and go on.
void ofs_lua_stop_if_halted(lua_State *state) {
    const game *game = script_of(state)->game;
    if (ofs_game_has_halted(game) || game->closing) {
        lua_sethook(state, on_hook, LUA_MASKCOUNT, 1);
        luaL_error(state, "the game has stopped");
    }
}

void ofs_lua_start_limits(lua_State *state) {
    script *script = script_of(state);
    const char *userdata = lua_newuserdata(state, 1);
    script->userdata_offset = (size_t)(userdata - script->last_block);
    lua_pop(state, 1);
    int events = LUA_MASKCOUNT | (script->game->def.line_reached ? LUA_MASKLINE : 0);
    lua_sethook(state, on_hook, events, INSTRUCTIONS_BETWEEN_CHECKS);
}
