// The lifetime of programs, and their handles.
#ifndef OFS_ACTION_STORE_H
#define OFS_ACTION_STORE_H

#include "action/autorelease.h"
#include "action/program.h"
#include "runtime/world.h"

typedef struct kept_action {
    pool_ref action; // 0 in a vacant entry.
    uint32_t generation;
    uint32_t next_vacant;
} kept_action;

typedef struct action_store {
    autorelease_pool autoreleased;
    uint32_t epoch; // How often it has been drained.
    ARRAY_OF(kept_action) kept;
    uint32_t first_vacant;             // Plus 1.
    uint32_t object_count, host_count; // Of the living programs.

    error_report first_failure; // Of the builders, until something reports it.
    intern_table shapes;
    uint32_t *recent; // Places in `autoreleased`, by a hash of the spec. NULL until a step has built many programs.
} action_store;

void ofs_action_store_destroy(ofs_world *world);
void ofs_drain_autorelease_pool(ofs_world *world);

// A program for the spec, which lasts until the step ends; or 0, with a refusal noted. `list` is the spec's list, which
// is copied, or NULL if it has none.
pool_ref ofs_make_action(ofs_world *world, const action_spec *spec, const void *list);

// The same, but it is not autoreleased: its one reference is the caller's. `facts` is FACT_OBJECT or 0.
pool_ref ofs_new_program(ofs_world *world, const action_spec *spec, const void *list, unsigned facts);
void ofs_free_action(ofs_world *world, pool_ref ref);

// Whether the spec, which must have no list, would make an equal program.
bool ofs_program_matches(const ofs_world *world, const program *action, const action_spec *spec);
// What the program was made from.
action_spec ofs_spec_of(const ofs_world *world, const program *action);

// For an object: takes another spec with the same children, list, tag and callback, if a builder would accept it. Its
// duration stays as it is.
ofs_status ofs_change_program(ofs_world *world, program *object, const action_spec *spec);
void ofs_set_stored_duration(const ofs_world *world, program *object, action_duration duration);

// The rare halves of built() and open_action(), in access.h.
void ofs_note_failed_builder(ofs_world *world);
pool_ref ofs_open_kept_action(ofs_world *world, ofs_action handle);

// A kept handle. It passes on the failure of a `ref` of 0, as built() does.
ofs_action ofs_keep_program(ofs_world *world, pool_ref ref);

#endif
