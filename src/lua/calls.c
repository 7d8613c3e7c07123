// Calling Lua from C, and what becomes of an error.
#include "script.h"

enum {
    MAX_CALL_DEPTH = 150, // Each takes C stack, of which LuaJIT keeps no count.
};

static const char *push_message(lua_State *state, int index) {
    if (lua_isstring(state, index)) {
        lua_pushvalue(state, index);
    } else {
        lua_pushfstring(state, "(error object is a %s value)", luaL_typename(state, index));
    }
    return lua_tostring(state, -1);
}

void ofs_lua_report_error(lua_State *state, report_kind kind) {
    game *game = script_of(state)->game;
    game->work += WORK_OF_TRACEBACK;
    const char *message = push_message(state, 1);
    lua_pushlstring(state, message, strcspn(message, "\r\n"));
    luaL_traceback(state, state, message, 1);
    ofs_lua_hide_addresses(state);
    ofs_game_report(game, (game_report){.kind = kind,
                                        .text = lua_tostring(state, -2),
                                        .traceback = lua_tostring(state, -1),
                                        .unsupported = strstr(message, UNSUPPORTED_WORDS) != NULL});
    lua_pop(state, 3);
}

static int on_error(lua_State *state) {
    script *script = script_of(state);
    if (ofs_game_has_halted(script->game)) {
        return 1;
    }
    ofs_lua_report_error(state, REPORT_ERROR);
    lua_pushliteral(state, "__G__TRACKBACK__");
    lua_rawget(state, LUA_GLOBALSINDEX);
    if (lua_isfunction(state, -1)) {
        lua_pushvalue(state, 1);
        script->in_traceback++;
        lua_pcall(state, 1, 0, 0);
        script->in_traceback--;
    }
    lua_settop(state, 1);
    return 1;
}

static int run_protected(lua_State *state) {
    script *script = script_of(state);
    protected_call call = *script->pending;
    if (script->depth > MAX_CALL_DEPTH) {
        return luaL_error(state, "C stack overflow: handlers have called each other %d deep", MAX_CALL_DEPTH);
    }
    call.function(state, call.context);
    return 0;
}

void ofs_lua_open_calls(lua_State *state) {
    script *script = script_of(state);
    lua_pushcfunction(state, on_error);
    script->on_error = luaL_ref(state, LUA_REGISTRYINDEX);
    lua_pushcfunction(state, run_protected);
    script->run_protected = luaL_ref(state, LUA_REGISTRYINDEX);
}

static void note_failure(script *script, lua_State *state, int status, text *message) {
    const char *cause = lua_type(state, -1) == LUA_TSTRING ? lua_tostring(state, -1) : "the error is no text";
    ofs_game_allocated(script->game, status != LUA_ERRMEM);
    if (message) {
        text_add(message, ofs_game_has_halted(script->game) ? script->game->halt.text : cause);
    } else if (status == LUA_ERRERR) {
        ofs_game_report(script->game, (game_report){.kind = REPORT_ERROR, .text = cause, .traceback = cause});
    }
}

bool ofs_lua_protect(script *script, protected_call call, text *message) {
    lua_State *state = running_state(script);
    if (!ofs_game_allocated(script->game, lua_checkstack(state, 4))) {
        return false;
    }
    // A crash that the caller has noted is not for the script's next call to find.
    fault *crash = &script->game->crash;
    char *earlier_crash = crash->status == OFS_OK ? NULL : strdup(crash->text);
    crash->status = OFS_OK;

    int top = lua_gettop(state);
    push_registered(state, script->on_error);
    push_registered(state, script->run_protected);
    script->pending = &call;
    if (script->depth++ == 0) {
        script->stack_start = (uintptr_t)__builtin_frame_address(0);
    }
    int status = lua_pcall(state, 0, 0, message ? 0 : top + 1);
    script->depth--;
    script->pending = NULL;
    script->running = state;
    if (status != 0) {
        note_failure(script, state, status, message);
    }
    lua_settop(state, top);

    if (earlier_crash) {
        ofs_game_crash(script->game, "%s", earlier_crash);
        free(earlier_crash);
    }
    return status == 0;
}

typedef struct handler_call {
    script_handler handler;
    const custom_call *custom;
} handler_call;

static void run_handler(lua_State *state, void *context) {
    const handler_call *call = context;
    const custom_call *custom = call->custom;
    push_registered(state, call->handler.id);
    lua_call(state, custom->push ? custom->push(state, custom->context) : 0, custom->result_count);
    if (custom->take) {
        script_of(state);
        custom->take(state, custom->context);
    }
}

void ofs_lua_call(game *game, script_handler handler, const custom_call *custom) {
    if (handler.id && game->script && !ofs_game_has_halted(game)) {
        game->script->handler_calls++;
        game->work += WORK_OF_CALL;
        ofs_lua_protect(game->script, (protected_call){run_handler, &(handler_call){handler, custom}}, NULL);
    }
}

static void push_value(lua_State *state, const script_value *value) {
    luaL_checkstack(state, 4, NULL);
    switch (value->kind) {
    case SCRIPT_FLAG:
        lua_pushboolean(state, value->number != 0);
        break;
    case SCRIPT_NUMBER:
        lua_pushnumber(state, value->number);
        break;
    case SCRIPT_TEXT:
        lua_pushstring(state, value->text);
        break;
    case SCRIPT_OBJECT:
        ofs_lua_push_object(state, value->object);
        break;
    case SCRIPT_LIST:
        lua_createtable(state, (int)value->count, 0);
        for (size_t i = 0; i < value->count; i++) {
            push_value(state, &value->items[i]);
            lua_rawseti(state, -2, (int)i + 1);
        }
        break;
    default:
        lua_pushnil(state);
    }
}

typedef struct plain_call {
    const script_value *arguments;
    size_t count;
    int result;
} plain_call;

static int push_arguments(lua_State *state, void *context) {
    const plain_call *call = context;
    for (size_t i = 0; i < call->count; i++) {
        push_value(state, &call->arguments[i]);
    }
    return (int)call->count;
}

static void take_result(lua_State *state, void *context) {
    ((plain_call *)context)->result =
        lua_isboolean(state, -1) ? lua_toboolean(state, -1) : int_from(lua_tonumber(state, -1));
}

int ofs_lua_call_handler(script *script, script_handler handler, const script_value *arguments, size_t count) {
    plain_call call = {arguments, count, 0};
    ofs_lua_call(script->game, handler, &(custom_call){push_arguments, take_result, 1, &call});
    return call.result;
}

script_handler ofs_lua_keep_value(lua_State *state, int index) {
    if (lua_isnoneornil(state, index)) {
        return (script_handler){0};
    }
    lua_pushvalue(state, index);
    return (script_handler){luaL_ref(state, LUA_REGISTRYINDEX)};
}

script_handler ofs_lua_to_handler(lua_State *state, int index) {
    return lua_isfunction(state, index) ? ofs_lua_keep_value(state, index) : (script_handler){0};
}

void ofs_lua_push_handler(lua_State *state, script_handler handler) {
    if (handler.id) {
        push_registered(state, handler.id);
    } else {
        lua_pushnil(state);
    }
}
