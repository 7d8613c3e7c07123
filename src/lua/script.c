// The Lua language, as the harness sees it.
#include "script.h"

#include "game/files.h"

static int open_all(lua_State *state) {
    ofs_lua_start_limits(state);
    ofs_lua_open_calls(state);
    ofs_lua_open_library(state);
    ofs_lua_open_classes(state);
    ofs_lua_open_tolua(state);
    // Makes the registry's list of free keys now, so that dropping a handler never allocates.
    lua_pushboolean(state, true);
    luaL_unref(state, LUA_REGISTRYINDEX, luaL_ref(state, LUA_REGISTRYINDEX));
    return 0;
}

static void destroy(script *script) {
    ofs_lua_close_state(script);
    ofs_lua_free_places(script);
    free(script->scratch.items);
    free(script);
}

static script *create(game *game) {
    script *script = calloc(1, sizeof *script);
    if (!script) {
        ofs_game_allocated(game, false);
        return NULL;
    }
    script->game = game;
    if (!ofs_lua_open_state(script)) {
        ofs_game_halt(game, OFS_ERROR_MEMORY, "Lua cannot start: memory ran out, or LuaJIT was built without GC64");
    } else if (lua_cpcall(script->main, open_all, NULL) != 0) {
        ofs_game_halt(game, OFS_ERROR_MEMORY, "Lua cannot start: %s", lua_tostring(script->main, -1));
    }
    if (ofs_game_has_halted(game)) {
        destroy(script);
        return NULL;
    }
    return script;
}

typedef struct source_file {
    const char *path;
    span source;
} source_file;

static void run_source(lua_State *state, void *context) {
    const source_file *file = context;
    script *script = script_of(state);
    text_clear(&script->scratch);
    ofs_files_describe(script->game, file->path, &script->scratch);
    const char *name = path_file_name(file->path);
    const game_def *def = &script->game->def;
    const chunk_file chunk = {ofs_text_string(&script->scratch), file->path == def->script ? file->path : NULL};
    if (ofs_lua_load(state, file->source.bytes, file->source.size, name, &chunk) != 0) {
        lua_error(state);
    }
    lua_call(state, 0, 0);
}

static void run(script *script, const char *path, const char *source, size_t size) {
    ofs_lua_protect(script, (protected_call){run_source, &(source_file){path, {source, size}}}, NULL);
}

typedef struct evaluation {
    const char *code;
    text *json;
} evaluation;

// A scenario runs the same code in every tick, so the registry keeps the function under its source.
static void push_compiled(lua_State *state, const char *code) {
    const char *expression = lua_pushfstring(state, "return %s", code);
    lua_getfield(state, LUA_REGISTRYINDEX, expression);
    if (lua_isfunction(state, -1)) {
        return;
    }
    if (ofs_lua_load(state, expression, strlen(expression), "=scenario", NULL) != 0 &&
        ofs_lua_load(state, code, strlen(code), "=scenario", NULL) != 0) {
        lua_error(state);
    }
    lua_pushvalue(state, -1);
    lua_setfield(state, LUA_REGISTRYINDEX, expression);
}

static void run_code(lua_State *state, void *context) {
    const evaluation *wanted = context;
    push_compiled(state, wanted->code);
    lua_call(state, 0, 1);
    text *scratch = &script_of(state)->scratch;
    text_clear(scratch);
    ofs_game_allocated(script_of(state)->game, ofs_lua_add_json(state, -1, scratch));
    text_add_bytes(wanted->json, scratch->items, scratch->count);
}

static bool evaluate(script *script, const char *code, text *json) {
    return ofs_lua_protect(script, (protected_call){run_code, &(evaluation){code, json}}, json);
}

static void end_tick(script *script) {
    ofs_lua_collect_at_set_times(script);
    script->work_at_tick_start = script->game->work;
}

static script_handler copy_handler(script *script, script_handler handler) {
    lua_State *state = running_state(script);
    push_registered(state, handler.id);
    return (script_handler){luaL_ref(state, LUA_REGISTRYINDEX)};
}

static void drop_handler(script *script, script_handler handler) {
    if (lua_checkstack(running_state(script), 2)) {
        luaL_unref(running_state(script), LUA_REGISTRYINDEX, handler.id);
    }
}

const ofs_script_language *ofs_lua(void) {
    static const ofs_script_language language = {
        .ref_class = &ofs_ref_class,
        .create = create,
        .destroy = destroy,
        .run = run,
        .evaluate = evaluate,
        .end_tick = end_tick,
        .call = ofs_lua_call_handler,
        .copy_handler = copy_handler,
        .drop_handler = drop_handler,
        .forget_object = ofs_lua_forget_object,
        .place = ofs_lua_place,
        .list_lines = ofs_lua_list_lines,
    };
    return &language;
}
