// A game's Lua state. This header is for the machinery and the standard library; bindings need only binding.h.
#ifndef OFS_LUA_SCRIPT_H
#define OFS_LUA_SCRIPT_H

#include "binding.h"
#include "support/name_set.h"

enum {
    INSTRUCTIONS_FOR_WORK = 4, // Lua instructions in a unit of a game's work. One that makes a table takes that long.
    WORK_OF_CALL = 2,
    MAX_BASES = 64, // Of a class. A script can put the metatables in a circle.
    WORK_OF_TRACEBACK = 60,
};

typedef struct chunk {
    const char *file;      // Relative to the game's root.
    const char *disk_path; // NULL unless it is the game's own code: no prelude, and no part of the engine's framework.
    VECTOR_OF(bool) reached; // By line, while coverage is measured.
} chunk;

// Which chunk a function is of. Asking Lua takes too long to do for every line.
typedef struct known_function {
    uint64_t creation_order;
    size_t chunk; // Its number plus one, or 0.
} known_function;

enum {
    KNOWN_FUNCTIONS = 256,
};

struct script {
    game *game;
    lua_State *main;
    lua_State *running;    // The coroutine that last called C, while `depth` is above 0.
    unsigned depth;        // Calls of Lua from C that have not returned.
    uintptr_t stack_start; // Of the C stack, at the outermost of those calls.
    uint64_t handler_calls;
    unsigned in_traceback; // __G__TRACKBACK__ is running.
    const struct protected_call *pending;
    text scratch; // A buffer that an error cannot leak.

    // memory.c
    lua_State *heap_owner;
    lua_Alloc allocate;
    void *heap;
    size_t bytes;
    uint64_t allocations;
    const char *last_block;
    size_t userdata_offset;
    uint64_t work_at_tick_start;

    bool has_weak_tables;

    // places.c
    shared_names chunk_names, chunk_files;
    VECTOR_OF(chunk) chunks;

    // coverage.c
    known_function known_functions[KNOWN_FUNCTIONS];

    // Keys in the registry.
    int no_peer, classes, remembered, weak_modes, run_protected, on_error;
};

static inline script *script_of(lua_State *state) {
    void *context = NULL;
    lua_getallocf(state, &context);
    ((script *)context)->running = state;
    return context;
}

static inline lua_State *running_state(const script *script) {
    return script->depth ? script->running : script->main;
}

static inline void push_registered(lua_State *state, int key) {
    lua_rawgeti(state, LUA_REGISTRYINDEX, key);
}

static inline int absolute_index(lua_State *state, int index) {
    return index < 0 && index > LUA_REGISTRYINDEX ? lua_gettop(state) + index + 1 : index;
}

// memory.c
bool ofs_lua_open_state(script *script);
void ofs_lua_close_state(script *script);
void ofs_lua_start_limits(lua_State *state);
void ofs_lua_stop_if_halted(lua_State *state);
// Counts up in the order in which tables, functions, coroutines and userdata were made.
uint64_t ofs_lua_creation_order(lua_State *state, int index);
// Pushes a table whose keys really are weak. A script's own weak tables are not: see stdlib/garbage.c.
void ofs_lua_push_weak_table(lua_State *state);

// calls.c
typedef struct protected_call {
    void (*function)(lua_State *state, void *context);
    void *context;
} protected_call;
// Reports an error in the call, or adds its message to `message` if that is not NULL.
bool ofs_lua_protect(script *script, protected_call call, text *message);
void ofs_lua_open_calls(lua_State *state);
void ofs_lua_report_error(lua_State *state, report_kind kind); // Of the value at index 1.
int ofs_lua_call_handler(script *script, script_handler handler, const script_value *arguments, size_t count);

// places.c
// As luaL_loadbuffer(), for source text only. `file` is NULL for text that is in no file.
typedef struct chunk_file {
    const char *path;      // Relative to the game's root.
    const char *disk_path; // NULL for a prelude, and for a file in memory.
} chunk_file;
int ofs_lua_load(lua_State *state, const char *source, size_t size, const char *name, const chunk_file *file);
const chunk *ofs_lua_find_chunk(const script *script, const char *name);
source_place ofs_lua_place(script *script);
void ofs_lua_free_places(script *script);
// Replaces the text on top of the stack with one that has no addresses of C functions.
void ofs_lua_hide_addresses(lua_State *state);

// coverage.c
void ofs_lua_note_line(lua_State *state, lua_Debug *event);
bool ofs_lua_list_lines(const char *source, size_t size, void (*add)(uint32_t line, void *context), void *context);

// objects.c
typedef struct object_box {
    cc_ref *object; // NULL once it has been freed.
    const cc_class *kind;
    const void *mark; // Tells a box from other userdata.
} object_box;
object_box *ofs_lua_to_box(lua_State *state, int index);
bool ofs_lua_class_is_a(const cc_class *kind, const cc_class *base);
void ofs_lua_forget_object(script *script, cc_ref *object);
void ofs_lua_forget_remembered(lua_State *state, const cc_ref *object);

// classes.c
void ofs_lua_open_classes(lua_State *state);
void ofs_lua_push_metatable(lua_State *state, const cc_class *kind);
const cc_class *ofs_lua_find_class(lua_State *state, const char *name);

// families.c
typedef void class_binding_fn(const class_binding *binding, void *context);
void ofs_lua_for_each_binding(class_binding_fn *function, void *context);
extern const char ofs_lua_unsupported_classes[]; // Separated by spaces.

// methods.c
void ofs_lua_push_method(lua_State *state, const cc_class *kind, const method *row); // Takes its name off the stack.
void ofs_lua_describe_signature(text *words, const char *signature);
int ofs_lua_refuse(lua_State *state, const char *name); // Raises the error for what is unsupported.
void ofs_lua_push_refusal(lua_State *state, const char *name);

// tolua.c
void ofs_lua_open_tolua(lua_State *state);

// Takes the next word of a list that is separated by spaces. False at its end.
static inline bool next_word(const char **list, const char **word, size_t *size) {
    *word = *list + strspn(*list, " ");
    *size = strcspn(*word, " ");
    *list = *word + *size;
    return *size > 0;
}

// stdlib/: Lua's own library, made safe and the same on every run.
void ofs_lua_open_library(lua_State *state);
void ofs_lua_collect_at_set_times(script *script);
bool ofs_lua_add_json(lua_State *state, int index, text *json); // Any value, for a scenario to read.

#endif
