// The parts of Lua's standard library that Offstage replaces. Each `open` function leaves the stack as it was.
#ifndef OFS_LUA_LIBRARY_H
#define OFS_LUA_LIBRARY_H

#include "script.h"

void ofs_lua_open_printing(lua_State *state);
void ofs_lua_open_costs(lua_State *state);
void ofs_lua_open_garbage(lua_State *state);
void ofs_lua_open_pairs(lua_State *state);
void ofs_lua_open_maths(lua_State *state);
void ofs_lua_open_os(lua_State *state);
void ofs_lua_open_io(lua_State *state);
void ofs_lua_open_modules(lua_State *state);
int ofs_lua_open_cjson(lua_State *state); // Pushes the module.

// Puts each function in the global table `library`, or among the globals if that is NULL. Its first upvalue is the
// function that it replaces. If `shared` is set, the second is the value that this takes off the stack.
void ofs_lua_replace(lua_State *state, const char *library, const luaL_Reg *functions, bool shared);
#define ORIGINAL lua_upvalueindex(1)
#define SHARED lua_upvalueindex(2)

// Runs the original, which must be a plain C function, in this call's place. So its errors name the right line.
static inline int continue_as_original(lua_State *state) {
    return lua_tocfunction(state, ORIGINAL)(state);
}

// Pushes a list of the table's keys in the order of pairs(), and returns their number.
int ofs_lua_push_sorted_keys(lua_State *state, int table);

// The simulated seconds since tick 0.
double ofs_lua_clock(lua_State *state);

enum {
    START_TIME = 1700000000, // os.time() in tick 0.
};

#endif
