// A program compiled for the exact runner: a list of ops in order of time. Sequences, delays, TargetedActions and
// ordinary Spawns vanish into the list. What needs a clock or a counter of its own is forked as another strand.
#ifndef OFS_EXACT_SCRIPT_H
#define OFS_EXACT_SCRIPT_H

#include "action/access.h"

typedef enum op_code {
    OP_BEGIN, // A leaf, in a slot of the strand.
    OP_END,
    OP_INSTANT,
    OP_FORK,
    OP_JOIN, // Waits for the forks. Time starts again from 0 after it.
    OP_FOLLOW,
    OP_REEL,
    OP_LAST, // The end of the script, or of a lap.
    OP_CELL, // Not in a script: describes a leaf inside a reel.
} op_code;

typedef struct op {
    int64_t time;
    const program *action;
    node_id target; // 0 for the strand's own.
    union {
        uint32_t slot;
        heap_ref forked;
    };
    union {
        float parameter; // Of a leaf's easing.
        uint32_t place;  // Of a fork, in the tree.
    };
    uint8_t code;
    uint8_t family, mode;
    bool is_line; // A move in the plane, a turn about z, or a scaling.
} op;

typedef struct script {
    uint32_t size; // In bytes.
    uint16_t slots;
    uint16_t strand_size;
    op ops[];
} script;

// For a program that has no script yet. NULL if the world has halted for memory.
const script *ofs_compile(ofs_world *world, heap_ref ref);
void ofs_free_script(ofs_world *world, heap_ref ref);

static inline const script *script_of(const ofs_world *world, const program *action) {
    return heap_at(&world->heap, action->script);
}

#endif
