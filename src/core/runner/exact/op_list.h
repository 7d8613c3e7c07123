// A program compiled for the exact runner: a list of ops in order of time. Sequences, delays, TargetedActions and
// ordinary Spawns vanish into the list. What needs a clock or a counter of its own is forked as another instance.
//
// An op has no time and no program of its own, but indices into a *timetable*. So actions that differ only in their
// numbers share one op list, and each instance has just the timetable.
#ifndef OFS_EXACT_OP_LIST_H
#define OFS_EXACT_OP_LIST_H

#include "action/access.h"

typedef enum op_code {
    OP_BEGIN, // A leaf, in a slot of the instance.
    OP_END,
    OP_INSTANT,
    OP_START_HOST, // The callbacks around a host action's leaf.
    OP_STOP_HOST,
    OP_FORK,
    OP_JOIN, // Waits for the forks. Time starts again from 0 after it.
    OP_FOLLOW,
    OP_REWIND_PLAYER,
    OP_LAST, // The end of the op list, or of a lap.
} op_code;

// It has no padding, as it is part of a key.
typedef struct op {
    union {
        const action_shape *shape;
        uint64_t shape_bits;
    };
    uint32_t time;   // Its index in the timetable, plus 1; or 0 for time 0, which is not stored.
    uint32_t action; // Its index in the timetable. Only the ops up to OP_FORK have one.
    node_id target;  // 0 for the instance's own.
    uint32_t slot;
    union {
        float parameter; // Of a leaf's easing.
        uint32_t place;  // Of a fork, in the tree.
    };
    uint8_t code;
    uint8_t family, mode;
    bool is_plain; // See plain_leaves.h.
} op;

// A timetable is `time_count` int64_t, then the references of `action_count` programs.
typedef struct op_list {
    interned header;
    uint32_t op_count, time_count, action_count;
    uint32_t slots;
    uint32_t timetable_at; // In an instance; or in the op list, if it `has_timetable`.
    uint32_t instance_size;
    uint32_t size;
    uint32_t has_timetable; // A long timetable is shared as well, by the instances whose numbers are the same.
    op ops[];
} op_list;

typedef struct timed_op {
    op op;
    int64_t time;
} timed_op;

typedef struct op_store {
    intern_table lists;
    // What the last compilation made.
    ARRAY_OF(timed_op) ops, merging;
    index_array actions;
    byte_array image; // An op list, then its timetable.
} op_store;

// Returns the program's op list with a reference for the caller; or 0 if the world has halted for memory. Sets
// `*timetable` to the program's, which lasts until the next call.
pool_ref ofs_compile(ofs_world *world, op_store *store, pool_ref action, const void **timetable);
void ofs_release_op_list(ofs_world *world, op_store *store, pool_ref ref);
void ofs_free_op_store(ofs_world *world, op_store *store);

static inline size_t timetable_size(const op_list *list) {
    return list->time_count * sizeof(int64_t) + list->action_count * sizeof(pool_ref);
}

#endif
