// The `cjson` module, and Lua values as JSON for a scenario. Keys are written in the order of pairs().
#include "stdlib/library.h"

#include "json/document.h"

enum {
    MAX_DEPTH = 100,
};

typedef struct encoder {
    lua_State *state;
    text *json;
    bool as_cjson; // 14 digits, and errors for what JSON cannot hold. Otherwise all digits, and such values as texts.
} encoder;

static void add_value(const encoder *encoder, int depth);

static void add_text(const encoder *encoder) {
    size_t size = 0;
    const char *bytes = lua_tolstring(encoder->state, -1, &size);
    if (!encoder->as_cjson) {
        ofs_text_add_quoted(encoder->json, bytes);
        return;
    }
    static const char special[] = "\"\\/\b\f\n\r\t";
    text_add(encoder->json, "\"");
    for (size_t i = 0; i < size; i++) {
        const char *found = bytes[i] ? strchr(special, bytes[i]) : NULL;
        if (found) {
            ofs_text_format(encoder->json, "\\%c", "\"\\/bfnrt"[found - special]);
        } else if ((unsigned char)bytes[i] < ' ' || bytes[i] == 127) {
            ofs_text_format(encoder->json, "\\u%04x", (unsigned)bytes[i]);
        } else {
            text_add_bytes(encoder->json, bytes + i, 1);
        }
    }
    text_add(encoder->json, "\"");
}

static void add_number(const encoder *encoder) {
    double number = lua_tonumber(encoder->state, -1);
    if (isfinite(number)) {
        text_add(encoder->json, encoder->as_cjson ? lua_tostring(encoder->state, -1) : ofs_double_text(number).digits);
    } else if (encoder->as_cjson) {
        luaL_error(encoder->state, "Cannot serialise number: must not be NaN or Inf");
    } else {
        text_add_float(encoder->json, (float)number);
    }
}

// The highest key if all of the sorted keys on top of the stack are whole numbers from 1; otherwise 0.
static int list_length(const encoder *encoder, int count) {
    lua_State *state = encoder->state;
    int length = 0;
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(state, -1, i);
        double key = lua_type(state, -1) == LUA_TNUMBER ? lua_tonumber(state, -1) : 0;
        lua_pop(state, 1);
        length = int_from(key);
        if (length < 1 || length != key) {
            return 0;
        }
    }
    bool sparse = length > 10 && (length - 1) / 2 >= count;
    if (sparse && encoder->as_cjson) {
        luaL_error(state, "Cannot serialise table: excessively sparse array");
    }
    return sparse ? 0 : length;
}

static void add_key(const encoder *encoder) {
    lua_State *state = encoder->state;
    if (!lua_isstring(state, -1)) {
        luaL_error(state, "Cannot serialise %s: table key must be a number or string", luaL_typename(state, -1));
    }
    lua_pushvalue(state, -1);
    add_text(encoder);
    lua_pop(state, 1);
    text_add(encoder->json, ":");
}

static void add_table(const encoder *encoder, int depth) {
    lua_State *state = encoder->state;
    if (depth > MAX_DEPTH || encoder->json->count > script_of(state)->game->def.memory_limit) {
        luaL_error(state, "Cannot serialise, excessive nesting (%d)", depth);
    }
    luaL_checkstack(state, 12, NULL);
    int table = lua_gettop(state);
    int count = ofs_lua_push_sorted_keys(state, table);
    int length = list_length(encoder, count);
    text_add(encoder->json, length ? "[" : "{");
    for (int i = 1; i <= (length ? length : count); i++) {
        text_add(encoder->json, i > 1 ? "," : "");
        if (length) {
            lua_pushinteger(state, i);
        } else {
            lua_rawgeti(state, table + 1, i);
            add_key(encoder);
        }
        lua_rawget(state, table);
        add_value(encoder, depth + 1);
    }
    text_add(encoder->json, length ? "]" : "}");
    lua_pop(state, 1);
}

// Takes the value off the stack.
static void add_value(const encoder *encoder, int depth) {
    lua_State *state = encoder->state;
    int type = lua_type(state, -1);
    if (type == LUA_TNIL || type == LUA_TLIGHTUSERDATA) {
        text_add(encoder->json, "null");
    } else if (type == LUA_TBOOLEAN) {
        text_add(encoder->json, lua_toboolean(state, -1) ? "true" : "false");
    } else if (type == LUA_TNUMBER) {
        add_number(encoder);
    } else if (type == LUA_TSTRING) {
        add_text(encoder);
    } else if (type == LUA_TTABLE) {
        add_table(encoder, depth);
    } else if (encoder->as_cjson) {
        luaL_error(state, "Cannot serialise %s: type not supported", lua_typename(state, type));
    } else {
        const object_box *box = ofs_lua_to_box(state, -1);
        ofs_text_add_quoted(encoder->json, box ? box->kind->name : lua_typename(state, type));
    }
    lua_pop(state, 1);
}

bool ofs_lua_add_json(lua_State *state, int index, text *json) {
    lua_pushvalue(state, index);
    add_value(&(encoder){state, json, false}, 0);
    return !json->failed;
}

static int encode(lua_State *state) {
    luaL_argcheck(state, lua_gettop(state) == 1, 1, "expected 1 argument");
    script *script = script_of(state);
    text_clear(&script->scratch);
    add_value(&(encoder){state, &script->scratch, true}, 0);
    ofs_game_allocated(script->game, !script->scratch.failed);
    script->game->work += script->scratch.count / 4;
    lua_pushlstring(state, script->scratch.items, script->scratch.count);
    return 1;
}

static void push_item(lua_State *state, const cJSON *item) {
    luaL_checkstack(state, 4, NULL);
    if (cJSON_IsBool(item)) {
        lua_pushboolean(state, cJSON_IsTrue(item));
    } else if (cJSON_IsNumber(item)) {
        lua_pushnumber(state, item->valuedouble);
    } else if (cJSON_IsString(item)) {
        lua_pushstring(state, item->valuestring);
    } else if (cJSON_IsNull(item)) {
        lua_pushlightuserdata(state, NULL);
    } else {
        lua_newtable(state);
        int number = 0;
        for (const cJSON *child = item->child; child; child = child->next) {
            push_item(state, child);
            if (cJSON_IsArray(item)) {
                lua_rawseti(state, -2, ++number);
            } else {
                lua_setfield(state, -2, child->string);
            }
        }
    }
}

static int decode(lua_State *state) {
    span source = {0};
    source.bytes = luaL_checklstring(state, 1, &source.size);
    script_of(state)->game->work += source.size / 4;
    fault problem = {0};
    document parsed = {.name = "JSON", .fault = &problem};
    if (!ofs_json_parse(&parsed, source)) {
        cJSON_Delete(parsed.root);
        return luaL_error(state, "%s", problem.text);
    }
    push_item(state, parsed.root);
    cJSON_Delete(parsed.root);
    return 1;
}

static int new_module(lua_State *state) {
    static const luaL_Reg functions[] = {{"encode", encode}, {"decode", decode}, {"new", new_module}, {NULL, NULL}};
    lua_newtable(state);
    luaL_register(state, NULL, functions);
    lua_pushlightuserdata(state, NULL);
    lua_setfield(state, -2, "null");
    return 1;
}

int ofs_lua_open_cjson(lua_State *state) {
    new_module(state);
    lua_pushliteral(state, "cjson");
    lua_pushvalue(state, -2);
    lua_rawset(state, LUA_GLOBALSINDEX);
    return 1;
}
