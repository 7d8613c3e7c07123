// The functions of `string` and `table` whose time grows with their arguments. Each adds that to the game's work, which
// otherwise counts a call as one instruction.
#include "stdlib/library.h"

enum {
    MATCHED_BYTES_FOR_WORK = 6,
    SEARCHED_BYTES_FOR_WORK = 64,
    COPIED_BYTES_FOR_WORK = 64,
    MOVED_ITEMS_FOR_WORK = 32,
};

static void charge(lua_State *state, size_t work) {
    game *game = script_of(state)->game;
    if (work && !game->closing) {
        game->work += work;
        ofs_game_pass_on_work(game);
        ofs_lua_stop_if_halted(state);
    }
}

static size_t size_of(lua_State *state, int index, int type) {
    return lua_type(state, index) == type ? lua_objlen(state, index) : 0;
}

static size_t text_size(lua_State *state, int index) {
    return size_of(state, index, LUA_TSTRING);
}

// How much of the text lies at or after the third argument.
static size_t bytes_from_start(lua_State *state) {
    double size = (double)text_size(state, 1);
    double start = lua_tonumber(state, 3);
    return (size_t)fmax(fmin(start < 0 ? -start : size - start + 1, size), 0);
}

static bool is_anchored(lua_State *state) {
    return text_size(state, 2) && lua_tostring(state, 2)[0] == '^';
}

// Parsers search one long text again and again, so only the part that was passed over counts.
static int find(lua_State *state) {
    size_t size = text_size(state, 1);
    size_t rest = bytes_from_start(state);
    bool is_plain = lua_toboolean(state, 4) || (text_size(state, 2) && !strpbrk(lua_tostring(state, 2), "^$*+?.([%-"));
    size_t after = is_anchored(state) ? rest : 0;
    int results = continue_as_original(state);
    if (results > 1) {
        after = size - (size_t)fmin(lua_tonumber(state, 1 - results), (double)size);
    }
    charge(state, (rest > after ? rest - after : 0) / (is_plain ? SEARCHED_BYTES_FOR_WORK : MATCHED_BYTES_FOR_WORK));
    return results;
}

static int match(lua_State *state) {
    size_t searched = is_anchored(state) ? 0 : bytes_from_start(state);
    int results = continue_as_original(state);
    charge(state, (lua_isnil(state, -1) ? searched : text_size(state, -1)) / MATCHED_BYTES_FOR_WORK);
    return results;
}

static int match_all(lua_State *state) {
    charge(state, text_size(state, 1) / MATCHED_BYTES_FOR_WORK);
    return continue_as_original(state);
}

static int substitute(lua_State *state) {
    int results = match_all(state);
    charge(state, (size_t)lua_tointeger(state, -1) / 4 + text_size(state, -2) / COPIED_BYTES_FOR_WORK);
    return results;
}

static int repeat(lua_State *state) {
    int results = continue_as_original(state);
    charge(state, text_size(state, -1) / COPIED_BYTES_FOR_WORK);
    return results;
}

// The originals of these are not plain C functions.
static int convert(lua_State *state) {
    size_t size = 0;
    luaL_checklstring(state, 1, &size);
    charge(state, size / COPIED_BYTES_FOR_WORK);
    lua_pushvalue(state, ORIGINAL);
    lua_pushvalue(state, 1);
    lua_call(state, 1, 1);
    return 1;
}

static int join(lua_State *state) {
    size_t count = size_of(state, 1, LUA_TTABLE);
    int results = continue_as_original(state);
    size_t size = text_size(state, -1);
    charge(state, (count < size ? count : size) / 2 + size / COPIED_BYTES_FOR_WORK);
    return results;
}

static int sort(lua_State *state) {
    size_t count = size_of(state, 1, LUA_TTABLE);
    for (size_t left = count; left; left /= 2) {
        charge(state, count / 4);
    }
    return continue_as_original(state);
}

static int insert(lua_State *state) {
    if (lua_gettop(state) == 3) {
        double moved = (double)size_of(state, 1, LUA_TTABLE) - lua_tonumber(state, 2);
        charge(state, (size_t)fmin(fmax(moved, 0), INT32_MAX) / MOVED_ITEMS_FOR_WORK);
    }
    return continue_as_original(state);
}

static int unpack(lua_State *state) {
    int results = continue_as_original(state);
    charge(state, (size_t)results / MOVED_ITEMS_FOR_WORK);
    return results;
}

void ofs_lua_open_costs(lua_State *state) {
    static const luaL_Reg of_strings[] = {
        {"find", find},     {"match", match},   {"gmatch", match_all}, {"gsub", substitute}, {"rep", repeat},
        {"lower", convert}, {"upper", convert}, {"reverse", convert},  {NULL, NULL},
    };
    static const luaL_Reg of_tables[] = {{"concat", join}, {"sort", sort}, {"insert", insert}, {NULL, NULL}};
    static const luaL_Reg globals[] = {{"unpack", unpack}, {NULL, NULL}};
    ofs_lua_replace(state, "string", of_strings, false);
    ofs_lua_replace(state, "table", of_tables, false);
    ofs_lua_replace(state, NULL, globals, false);
}
