// pairs and next, in an order that depends on no address and no hash: numbers from the lowest, then texts by their
// bytes, then false and true, then tables, functions and objects in the order in which they were made.
//
// As in Lua, a loop may change or remove entries. It also reaches entries that it appends to the table's list.
#include "stdlib/library.h"

#define KEYS lua_upvalueindex(1)
#define COUNT lua_upvalueindex(2)
#define TAKEN lua_upvalueindex(3)

typedef enum key_rank {
    RANK_NUMBER,
    RANK_TEXT,
    RANK_FLAG,
    RANK_OBJECT,
} key_rank;

typedef struct sort_key {
    key_rank rank;
    int place; // In the unsorted list.
    double number;
    const char *bytes;
    size_t size;
} sort_key;

static sort_key key_at(lua_State *state, int index) {
    sort_key key = {0};
    switch (lua_type(state, index)) {
    case LUA_TNUMBER:
        return (sort_key){RANK_NUMBER, .number = lua_tonumber(state, index)};
    case LUA_TSTRING:
        key.rank = RANK_TEXT;
        key.bytes = lua_tolstring(state, index, &key.size);
        return key;
    case LUA_TBOOLEAN:
        return (sort_key){RANK_FLAG, .number = lua_toboolean(state, index)};
    default:
        return (sort_key){RANK_OBJECT, .number = (double)ofs_lua_creation_order(state, index)};
    }
}

static int compare_keys(const void *left, const void *right) {
    const sort_key *a = left;
    const sort_key *b = right;
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    if (a->rank != RANK_TEXT) {
        return (a->number > b->number) - (a->number < b->number);
    }
    int order = memcmp(a->bytes, b->bytes, a->size < b->size ? a->size : b->size);
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

// The number of entries. `*is_list` says whether their keys are 1 to that number.
static int count_entries(lua_State *state, int table, bool *is_list) {
    int count = 0;
    double highest = 0;
    *is_list = true;
    for (lua_pushnil(state); lua_next(state, table); lua_pop(state, 1)) {
        double key = lua_type(state, -2) == LUA_TNUMBER ? lua_tonumber(state, -2) : 0;
        *is_list = *is_list && key >= 1 && key == int_from(key);
        highest = key > highest ? key : highest;
        count++;
    }
    script_of(state)->game->work += (uint64_t)count / 4;
    *is_list = *is_list && highest == count;
    return count;
}

static void push_sorted(lua_State *state, int table, int count) {
    enum {
        FEW = 32
    };
    sort_key few[FEW];
    lua_createtable(state, count, 0);
    lua_createtable(state, count, 0);
    int unsorted = lua_gettop(state);
    sort_key *keys = count <= FEW ? few : lua_newuserdata(state, (size_t)count * sizeof *keys);
    int found = 0;
    for (lua_pushnil(state); found < count && lua_next(state, table); found++) {
        keys[found] = key_at(state, -2);
        keys[found].place = found + 1;
        lua_pop(state, 1);
        lua_pushvalue(state, -1);
        lua_rawseti(state, unsorted, found + 1);
    }
    qsort(keys, (size_t)found, sizeof *keys, compare_keys);
    for (int i = 0; i < found; i++) {
        lua_rawgeti(state, unsorted, keys[i].place);
        lua_rawseti(state, unsorted - 1, i + 1);
    }
    script_of(state)->game->work += 3 * (uint64_t)count;
    lua_settop(state, unsorted - 1);
}

int ofs_lua_push_sorted_keys(lua_State *state, int table) {
    bool is_list = false;
    table = absolute_index(state, table);
    int count = count_entries(state, table, &is_list);
    push_sorted(state, table, count);
    return count;
}

static bool push_entry(lua_State *state, int number) {
    lua_pushinteger(state, number);
    lua_rawgeti(state, 1, number);
    if (lua_isnil(state, -1)) {
        lua_pop(state, 2);
        return false;
    }
    return true;
}

static int next_in_list(lua_State *state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    int count = (int)lua_tointeger(state, lua_upvalueindex(1));
    for (int last = int_from(lua_tonumber(state, 2)); last >= 0 && last < INT32_MAX; last++) {
        if (push_entry(state, last + 1)) {
            return 2;
        }
        if (last >= count) {
            break;
        }
    }
    lua_pushnil(state);
    return 1;
}

// Whether the key on top of the stack comes no later than the number `bound`.
static bool is_number_up_to(lua_State *state, double bound) {
    return lua_type(state, -1) == LUA_TNUMBER && lua_tonumber(state, -1) <= bound;
}

static int next_sorted(lua_State *state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 2);
    int count = (int)lua_tointeger(state, COUNT);
    int taken = lua_isnil(state, 2) ? 0 : (int)lua_tointeger(state, TAKEN);
    double last = lua_type(state, 2) == LUA_TNUMBER ? lua_tonumber(state, 2) : NAN;
    bool may_grow = last >= 1 && last < INT32_MAX && last == int_from(last);
    bool found = false;
    for (; !found && taken <= count; taken++) {
        lua_settop(state, 2);
        lua_rawgeti(state, KEYS, taken + 1);
        if (may_grow && !is_number_up_to(state, last + 1) && push_entry(state, (int)last + 1)) {
            found = true;
            break;
        }
        if (taken < count && !is_number_up_to(state, last)) {
            lua_pushvalue(state, -1);
            lua_rawget(state, 1);
            found = !lua_isnil(state, -1);
        }
    }
    lua_pushinteger(state, taken);
    lua_replace(state, TAKEN);
    if (!found) {
        lua_pushnil(state);
    }
    return found ? 2 : 1;
}

// Pushes a function that goes on from the key at `after`, or starts at the first if that is 0.
static void push_sorted_iterator(lua_State *state, int count, int after) {
    push_sorted(state, 1, count);
    int taken = 0;
    for (sort_key bound = after ? key_at(state, after) : (sort_key){0}; after && taken < count; taken++) {
        lua_rawgeti(state, -1, taken + 1);
        sort_key key = key_at(state, -1);
        lua_pop(state, 1);
        if (compare_keys(&key, &bound) > 0) {
            break;
        }
    }
    lua_pushinteger(state, count);
    lua_pushinteger(state, taken);
    lua_pushcclosure(state, next_sorted, 3);
}

static int pairs(lua_State *state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    bool is_list = false;
    int count = count_entries(state, 1, &is_list);
    if (is_list) {
        lua_pushinteger(state, count);
        lua_pushcclosure(state, next_in_list, 1);
    } else {
        push_sorted_iterator(state, count, 0);
    }
    lua_pushvalue(state, 1);
    lua_pushnil(state);
    return 3;
}

static int first_entry(lua_State *state) {
    sort_key lowest = {0};
    uint64_t count = 0;
    for (lua_pushnil(state); lua_next(state, 1); lua_pop(state, 1)) {
        sort_key key = key_at(state, -2);
        if (count++ == 0 || compare_keys(&key, &lowest) < 0) {
            lowest = key;
            lua_pushvalue(state, -2);
            lua_replace(state, 2);
        }
    }
    script_of(state)->game->work += count / 2;
    lua_pushvalue(state, 2);
    lua_pushvalue(state, 2);
    lua_rawget(state, 1);
    return count ? 2 : 1;
}

// So that a loop over next() does not sort at each step, the shared table keeps {iterator, last key} for each table
// that such a loop is in the middle of.
static void set_loop(lua_State *state, int loop) {
    lua_pushvalue(state, 1);
    if (loop) {
        lua_pushvalue(state, loop);
    } else {
        lua_pushnil(state);
    }
    lua_rawset(state, SHARED);
}

static int next(lua_State *state) {
    enum {
        LOOP = 3
    };
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 2);
    if (lua_isnil(state, 2)) {
        return first_entry(state);
    }
    lua_pushvalue(state, 1);
    lua_rawget(state, SHARED);
    if (lua_istable(state, LOOP)) {
        lua_rawgeti(state, LOOP, 2);
    }
    if (!lua_rawequal(state, -1, 2)) {
        bool is_list = false;
        lua_settop(state, 2);
        lua_createtable(state, 2, 0);
        push_sorted_iterator(state, count_entries(state, 1, &is_list), 2);
        lua_rawseti(state, LOOP, 1);
    }
    lua_rawgeti(state, LOOP, 1);
    lua_pushvalue(state, 1);
    lua_pushvalue(state, 2);
    lua_call(state, 2, 2);
    bool ended = lua_isnil(state, -2);
    lua_pushvalue(state, -2);
    lua_rawseti(state, LOOP, 2);
    set_loop(state, ended ? 0 : LOOP);
    return ended ? 1 : 2;
}

void ofs_lua_open_pairs(lua_State *state) {
    static const luaL_Reg functions[] = {{"pairs", pairs}, {"next", next}, {NULL, NULL}};
    ofs_lua_push_weak_table(state);
    ofs_lua_replace(state, NULL, functions, true);
}
