// The lifetime of programs, and their handles.
#ifndef OFS_ACTION_STORE_H
#define OFS_ACTION_STORE_H

#include "action/program.h"
#include "runtime/error.h"

typedef struct kept_action {
    pool_ref action; // 0 in a vacant entry.
    uint32_t generation;
    uint32_t next_vacant;
} kept_action;

typedef struct action_store {
    index_array autoreleased; // A reference to each program built since the last step ended.
    uint32_t epoch;           // How often the autoreleased have ended.
    ARRAY_OF(kept_action) kept;
    uint32_t first_vacant;             // Plus 1.
    uint32_t object_count, host_count; // Of the living programs.

    error_report first_failure; // Of the builders, until something reports it.
    // Games build the same few actions over and over, so equal ones are one program: checked, stored and compiled once.
    pool_ref *buckets;
    uint32_t bucket_count, shared_count;
    uint32_t last_lease[ACTION_TYPE_COUNT]; // Where the last of each type is among the autoreleased, unless they have
                                            // ended since.
} action_store;

void ofs_action_store_destroy(ofs_world *world);
void ofs_drain_autorelease_pool(ofs_world *world);

// The program for a spec, autoreleased until the step ends; or 0, with a refusal noted. `list` is the spec's list,
// which is copied, or NULL if it has none.
pool_ref ofs_make_action(ofs_world *world, const action_spec *spec, const void *list);
// The same with no lease: a new program has no references yet.
pool_ref ofs_intern_action(ofs_world *world, const action_spec *spec, const void *list);
void ofs_free_action(ofs_world *world, pool_ref ref);

// The rare halves of built() and open_action(), in access.h.
void ofs_note_failed_builder(ofs_world *world);
pool_ref ofs_open_kept_action(ofs_world *world, ofs_action handle);

// Stores a complete draft, with no references and not shared; or returns 0, with a refusal noted.
pool_ref ofs_store_program(ofs_world *world, const program *draft, const void *list);

// A kept handle. It passes on the failure of a `ref` of 0, as built() does.
ofs_action ofs_keep_program(ofs_world *world, pool_ref ref);

#endif
