// Calling a method from Lua: the checks before its function runs, and what follows it.
#include "script.h"

#include <stdarg.h>

#define ROW_UPVALUE lua_upvalueindex(2)
#define CLASS_UPVALUE lua_upvalueindex(3)

int ofs_lua_fail(const method_call *call, const char *format, ...) {
    char message[OFS_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_error(call->state, "%s:%s: %s", call->kind->name, call->name, message);
    __builtin_unreachable();
}

int ofs_lua_refuse(lua_State *state, const char *name) {
    return luaL_error(state,
                      "%s " UNSUPPORTED_WORDS ". A file in the scenario's \"prelude\" can stand in for it: "
                      "function %s(...) end",
                      name, name);
}

static int refuse(lua_State *state) {
    return ofs_lua_refuse(state, lua_tostring(state, lua_upvalueindex(1)));
}

void ofs_lua_push_refusal(lua_State *state, const char *name) {
    lua_pushstring(state, name);
    lua_pushcclosure(state, refuse, 1);
}

int ofs_lua_unsupported(method_call *call) {
    return ofs_lua_refuse(call->state, lua_pushfstring(call->state, "%s:%s", call->kind->name, call->name));
}

static bool fits_letter(lua_State *state, int index, char letter) {
    int type = lua_type(state, index);
    switch (letter) {
    case 'n':
        return type == LUA_TNUMBER || lua_isnumber(state, index);
    case 's':
        return type == LUA_TSTRING || type == LUA_TNUMBER || type == LUA_TNIL;
    case 'b':
        return type == LUA_TBOOLEAN || type == LUA_TNIL;
    case 't':
        return type == LUA_TTABLE;
    case 'f':
        return type == LUA_TFUNCTION;
    case 'o':
        return type == LUA_TUSERDATA || type == LUA_TNIL;
    default:
        return true;
    }
}

static bool fits_overload(const method_call *call, const char *letters) {
    bool optional = false;
    int number = 1;
    for (; *letters && *letters != '|'; letters++) {
        if (*letters == '*') {
            return true;
        }
        if (*letters == '[') {
            optional = true;
        } else if (number > call->count) {
            return optional;
        } else if (!fits_letter(call->state, arg_index(call, number++), *letters)) {
            return false;
        }
    }
    return number > call->count;
}

void ofs_lua_describe_signature(text *words, const char *signature) {
    static const char letters[] = "nsbtfo.*";
    static const char names[][10] = {"number", "text", "flag", "table", "function", "object", "any", "..."};
    const char *separator = "";
    const char *closing = ")";
    text_add(words, "(");
    for (; *signature; signature++) {
        const char *letter = strchr(letters, *signature);
        if (letter) {
            ofs_text_format(words, "%s%s", separator, names[letter - letters]);
            separator = ", ";
        } else if (*signature == '[') {
            text_add(words, *separator ? " [" : "[");
            closing = "])";
        } else {
            ofs_text_format(words, "%s or (", closing);
            separator = "";
            closing = ")";
        }
    }
    text_add(words, closing);
}

static void check_arguments(method_call *call) {
    const char *letters = call->method->signature;
    do {
        if (fits_overload(call, letters)) {
            return;
        }
        call->overload++;
        letters += strcspn(letters, "|");
    } while (*letters++);
    text *words = &script_of(call->state)->scratch;
    text_clear(words);
    ofs_lua_describe_signature(words, call->method->signature);
    text_add(words, ", but got (");
    for (int i = 1; i <= call->count; i++) {
        ofs_text_format(words, "%s%s", i > 1 ? ", " : "", luaL_typename(call->state, arg_index(call, i)));
    }
    ofs_lua_fail(call, "it takes %s)", ofs_text_string(words));
}

static void check_self(method_call *call) {
    lua_State *state = call->state;
    if (call->method->form == FORM_FUNCTION || (call->method->form == FORM_STATIC && lua_istable(state, 1))) {
        return;
    }
    const object_box *box = call->method->form == FORM_STATIC ? NULL : ofs_lua_to_box(state, 1);
    if (!box) {
        ofs_lua_fail(call, "it was called on %s; call it with a colon, on %s", luaL_typename(state, 1),
                     call->method->form == FORM_STATIC ? "the class" : "an object");
    } else if (!ofs_lua_class_is_a(box->kind, call->kind)) {
        ofs_lua_fail(call, "it was called on a %s", box->kind->name);
    } else if (!box->object) {
        ofs_lua_fail(call, "this %s has been freed; retain() an object to keep it", box->kind->name);
    } else {
        call->self = box->object;
    }
}

static int call_method(lua_State *state) {
    script *script = script_of(state);
    game *game = script->game;
    const method *row = lua_touserdata(state, ROW_UPVALUE);
    method_call call = {state,
                        game,
                        lua_touserdata(state, CLASS_UPVALUE),
                        row,
                        lua_tostring(state, lua_upvalueindex(1)),
                        .count = lua_gettop(state) - (row->form != FORM_FUNCTION)};
    ofs_lua_stop_if_halted(state);
    check_self(&call);
    check_arguments(&call);
    game->work += WORK_OF_CALL;

    if (game->def.on_call && ofs_is_a(call.self, &ofs_node_class)) {
        game->def.on_call(call.self, call.name, game->def.context);
    }
    uint64_t handler_calls = script->handler_calls;
    int results = row->function(&call);
    ofs_game_pass_on_work(game);
    ofs_lua_stop_if_halted(state);
    if (game->crash.status != OFS_OK) {
        game->crash.status = OFS_OK;
        return ofs_lua_fail(&call, "%s", game->crash.text);
    }
    if (results != RETURN_SELF) {
        return results;
    }
    // After a handler the engine clears the main stack, and with it the `self` that it would return.
    if (script->handler_calls != handler_calls && state == script->main) {
        lua_pushnil(state);
    } else {
        lua_settop(state, 1);
    }
    return 1;
}

void ofs_lua_push_method(lua_State *state, const cc_class *kind, const method *row) {
    lua_pushlightuserdata(state, (void *)row);
    lua_pushlightuserdata(state, (void *)kind);
    lua_pushcclosure(state, call_method, 3);
}
