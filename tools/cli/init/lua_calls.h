// Reads a game's Lua, without running it, to find the calls that Offstage cannot answer.
#ifndef OFS_CLI_INIT_LUA_CALLS_H
#define OFS_CLI_INIT_LUA_CALLS_H

#include "cli.h"
#include "support/name_set.h"

typedef enum missing_kind {
    MISSING_METHOD, // The engine has it, and Offstage does not.
    MISSING_CLASS,  // Neither Offstage nor the game's Lua has the class, so it is likely the game's own C++.
    MISSING_MODULE, // It is written in C.
} missing_kind;

typedef struct missing_call {
    missing_kind kind;
    const char *name;        // Such as "cc.PhysicsBody:createBox", or a module's name.
    const char *first_place; // "file:line"
    size_t count;
} missing_call;

typedef struct missing_calls {
    VECTOR_OF(missing_call) list; // In the order in which they were found.
    shared_names texts;
} missing_calls;

// Reads every .lua file below `folder`. Places are relative to `root`, which the folder's path starts with.
void find_missing_calls(const char *root, const char *folder, missing_calls *calls, fault *fault);
void missing_calls_free(missing_calls *calls);

#endif
