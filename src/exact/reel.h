// A reel plays an action whose time is bent: a ReverseTime, or an easing that cannot be handed down to the leaves.
//
// Time can run backwards there, so the action is unrolled into cells that remember what they did and can undo it. A
// ReverseTime first plays its child through in silence, and then winds it back.
#ifndef OFS_EXACT_REEL_H
#define OFS_EXACT_REEL_H

#include "exact/strand.h"

typedef struct reel {
    alarm sampler; // Wakes the strand in every tick, if an easing around steps is inside.
    heap_ref root;
    uint32_t top_rank; // Of its leaves.
    int64_t time;      // How far it has been played.
    int64_t wake_time;
} reel;

typedef struct leaf_progress {
    double value;
    bool finished;
    bool yields; // Its turn is over or yet to come, and it runs only because time can go either way.
} leaf_progress;

// A reel's strand has no slots, and the reel is where they would be.
static inline reel *reel_of(const ofs_world *world, heap_ref strand_ref) {
    return heap_at(&world->heap, slot_ref(strand_ref, 0));
}

static inline heap_ref strand_of_sampler(heap_ref sampler) {
    return sampler - slot_ref(0, 0);
}

void ofs_init_reel(ofs_world *world, heap_ref strand_ref);
void ofs_free_reel(ofs_world *world, heap_ref strand_ref);

// Brings the reel to the present instant. If an instant that calls back comes first, it is returned: perform it, and
// play again.
const op *ofs_play_reel(ofs_world *world, heap_ref strand_ref);

// Sets or cancels the sampler, as the strand now needs.
void ofs_arm_sampler(ofs_world *world, heap_ref strand_ref);

leaf_progress ofs_cell_progress(const ofs_world *world, const leaf *leaf);
void ofs_each_reel_leaf(ofs_world *world, heap_ref strand_ref, void (*visit)(ofs_world *world, heap_ref leaf_ref));

// In boundaries.c: the next time after `time`, and the last before it, at which a cell of the action may change. Going
// backwards that is at a boundary, for a callback, and again one flick before it, for what the boundary began or ended.
int64_t ofs_stop_after(const ofs_world *world, const program *action, int64_t time);
int64_t ofs_stop_before(const ofs_world *world, const program *action, int64_t time);

#endif
