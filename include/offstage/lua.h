// Playing a game's own Lua. Link with liboffstage-lua.
#ifndef OFFSTAGE_LUA_H
#define OFFSTAGE_LUA_H

#include <offstage/script.h>

OFS_BEGIN_DECLS

/// The language to put in the def of a scenario that has a `script`.
OFS_API const ofs_script_language *ofs_lua(void);

/// How far Offstage goes with one of the engine's methods.
typedef enum ofs_lua_support {
    OFS_LUA_SIMULATED = 0,
    OFS_LUA_SEEN = 1,        ///< Its effect is only seen or heard. It is accepted, and remembered for its getter.
    OFS_LUA_UNSUPPORTED = 2, ///< It raises an error.
} ofs_lua_support;

/// Its texts last until the function that gets it returns. It may gain fields at its end.
typedef struct ofs_lua_method {
    const char *class_name; ///< Such as "cc.Sprite".
    const char *base_name;  ///< Such as "cc.Node"; "" if the class has no base.
    const char *name;       ///< "*" stands for every method of a class that is unsupported as a whole.
    const char *arguments;  ///< Such as "(number, number) or (table)".
    ofs_lua_support support;
} ofs_lua_method;

typedef void ofs_lua_method_fn(const ofs_lua_method *method, void *context);

/// Calls `function` for each method that scripts find, in no stated order.
OFS_API void ofs_lua_list_methods(ofs_lua_method_fn *function, void *context);

OFS_END_DECLS

#endif
