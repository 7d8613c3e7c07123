// A program compiled for the exact runner: a list of ops in order of time. Sequences, delays, TargetedActions and
// ordinary Spawns vanish into the list. What needs a clock or a counter of its own is forked as another instance.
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
    OP_LAST,        // The end of the op list, or of a lap.
    OP_REWIND_NODE, // Not in an op list: describes a leaf inside a rewind player.
} op_code;

typedef struct op {
    int64_t time;
    const program *action;
    node_id target; // 0 for the instance's own.
    union {
        uint32_t slot;
        pool_ref forked;
    };
    union {
        float parameter; // Of a leaf's easing.
        uint32_t place;  // Of a fork, in the tree.
    };
    uint8_t code;
    uint8_t family, mode;
    bool is_line; // A move in the plane, a turn about z, or a scaling.
} op;

typedef struct op_list {
    uint32_t size; // In bytes.
    uint16_t slots;
    uint16_t instance_size;
    op ops[];
} op_list;

// For a program that has no op list yet. NULL if the world has halted for memory.
const op_list *ofs_compile(ofs_world *world, pool_ref ref);
void ofs_free_op_list(ofs_world *world, pool_ref ref);

static inline const op_list *op_list_of(const ofs_world *world, const program *action) {
    return pool_at(&world->pool, action->op_list);
}

#endif
