// The user's functions, and the calling of them.
#ifndef OFS_RUNTIME_REGISTRY_H
#define OFS_RUNTIME_REGISTRY_H

#include "base/memory.h"
#include "base/names.h"

#include <offstage/callback.h>
#include <offstage/custom.h>
#include <offstage/host_action.h>
#include <offstage/label.h>
#include <offstage/node.h>

// Each kind has names of its own.
typedef enum user_function_kind {
    USER_FUNCTION_CALLBACK,
    USER_FUNCTION_EASING,
    USER_FUNCTION_LEAF,
    USER_FUNCTION_ACTION,
} user_function_kind;

typedef struct user_function {
    union {
        ofs_callback_fn *callback; // Also a host action's start.
        ofs_easing_fn *easing;
        ofs_leaf_fn *leaf;
    };
    // The rest of a host action.
    void (*update)(ofs_world *world, const ofs_call *call, double progress, void *context);
    ofs_callback_fn *stop;
    uint64_t (*copy)(uint64_t argument, bool reversed, void *context);
    uint32_t writes;

    ofs_release_fn *release;
    void *context;
    const char *name;
    user_function_kind kind;
    ofs_property property; // Of a leaf.
    bool internal;
} user_function;

struct ofs_actor_event;

typedef struct registry {
    ARRAY_OF(user_function) user_functions; // Numbered from 1.
    name_table names;
    uint32_t last_found;                                         // Likely to be wanted again.
    uint32_t on_finish, on_swap, on_switch, on_transition_timer; // The callbacks of transitions.
    ARRAY_OF(ofs_listener_def) listeners;                        // A removed one has size 0 and no functions.
    ofs_hook_fn *on_hook;
    void *hook_context;
    ofs_input_fn *on_input;
    void *input_context;
    ofs_written_fn *on_written;
    void *written_context;
    void (*on_actor_event)(ofs_world *world, const struct ofs_actor_event *event, void *context);
    void *actor_event_context;
    uint32_t first_actor_callback; // See actor/system.h.
} registry;

static inline const user_function *user_function_at(const registry *registry, uint32_t number) {
    return &registry->user_functions.items[number - 1];
}

// Adds a callback of the library's own, which users cannot name. Snapshots know it by `name`, which must be a
// constant. 0 if memory has run out.
uint32_t ofs_register_internal(ofs_world *world, const char *name, ofs_callback_fn *function);

const char *ofs_user_function_noun(user_function_kind kind);

// The user function's number; or 0, with a refusal noted.
uint32_t ofs_find_user_function(ofs_world *world, user_function_kind kind, const char *name);

// False if the world cannot go on. Otherwise call the host, and then lower `callback_depth`.
bool ofs_begin_callback(ofs_world *world);

// It does nothing in a world that has halted. Afterwards anything may have changed.
void ofs_call_back(ofs_world *world, uint32_t callback, const ofs_call *call);

#endif
