// Which lines of a game have code, and which have been reached.
#include "script.h"

#include <lualib.h>

static chunk *running_chunk(script *script, lua_State *state, lua_Debug *event) {
    lua_getinfo(state, "f", event);
    uint64_t order = ofs_lua_creation_order(state, -1);
    lua_pop(state, 1);
    known_function *known = &script->known_functions[order % KNOWN_FUNCTIONS];
    if (known->creation_order != order) {
        lua_getinfo(state, "S", event);
        const chunk *found = ofs_lua_find_chunk(script, event->source);
        *known = (known_function){order, found && found->disk_path ? (size_t)(found - script->chunks.items) + 1 : 0};
    }
    return known->chunk ? &script->chunks.items[known->chunk - 1] : NULL;
}

void ofs_lua_note_line(lua_State *state, lua_Debug *event) {
    script *script = script_of(state);
    chunk *chunk = event->currentline > 0 ? running_chunk(script, state, event) : NULL;
    size_t line = (size_t)event->currentline;
    while (chunk && chunk->reached.count <= line) {
        chunk = ofs_game_allocated(script->game, VECTOR_ADD(chunk->reached, false)) ? chunk : NULL;
    }
    if (chunk && !chunk->reached.items[line]) {
        chunk->reached.items[line] = true;
        script->game->def.line_reached(chunk->disk_path, (uint32_t)line, script->game->def.line_context);
    }
}

// Goes through the compiled functions of a chunk, the nested ones too, and returns the line of each instruction.
static const char line_lister[] = "local util, lines = require('jit.util'), {}\n"
                                  "local function visit(f)\n"
                                  "    local info = util.funcinfo(f)\n"
                                  "    for pc = 1, info.bytecodes - 1 do\n"
                                  "        lines[#lines + 1] = util.funcinfo(f, pc).currentline\n"
                                  "    end\n"
                                  "    for i = 1, info.gcconsts do\n"
                                  "        if type(util.funck(f, -i)) == 'proto' then visit(util.funck(f, -i)) end\n"
                                  "    end\n"
                                  "end\n"
                                  "jit.off()\n"
                                  "visit(...)\n"
                                  "return lines";

// The source is only compiled, so a plain Lua state will do.
bool ofs_lua_list_lines(const char *source, size_t size, void (*add)(uint32_t line, void *context), void *context) {
    lua_State *state = luaL_newstate();
    if (!state) {
        return false;
    }
    luaL_openlibs(state);
    bool listed = luaL_loadstring(state, line_lister) == 0 && luaL_loadbufferx(state, source, size, "=", "t") == 0 &&
                  lua_pcall(state, 1, 1, 0) == 0;
    for (size_t i = listed ? lua_objlen(state, -1) : 0; i > 0; i--) {
        lua_rawgeti(state, -1, (int)i);
        add((uint32_t)lua_tointeger(state, -1), context);
        lua_pop(state, 1);
    }
    lua_close(state);
    return listed;
}
