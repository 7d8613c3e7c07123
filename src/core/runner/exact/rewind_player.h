// A rewind player plays an action whose time is warped: a ReverseTime, or an easing that cannot be handed down to the
// leaves.
//
// Time can run backwards there, so the action is unrolled into rewind nodes that remember what they did and can undo
// it. A ReverseTime first plays its child through in silence, and then winds it back.
#ifndef OFS_EXACT_REWIND_PLAYER_H
#define OFS_EXACT_REWIND_PLAYER_H

#include "runner/exact/instance.h"

typedef struct rewind_player {
    wakeup sampler; // Wakes the instance in every tick, if an easing around steps is inside.
    pool_ref root;
    uint32_t top_rank; // Of its leaves.
    int64_t time;      // How far it has been played.
    int64_t wake_time;
} rewind_player;

typedef struct leaf_progress {
    double value;
    bool finished;
    bool yields; // Its turn is over or yet to come, and it runs only because time can go either way.
} leaf_progress;

// Its instance has no slots, and the player is stored where they would be.
static inline rewind_player *rewind_player_of(const ofs_world *world, pool_ref instance_ref) {
    return pool_at(&world->pool, slot_ref(instance_ref, 0));
}

static inline pool_ref instance_of_sampler(pool_ref sampler) {
    return sampler - slot_ref(0, 0);
}

void ofs_init_rewind_player(ofs_world *world, pool_ref instance_ref);
void ofs_free_rewind_player(ofs_world *world, pool_ref instance_ref);

// Brings the rewind player to the present instant. If an instant that calls back comes first, it is returned: perform
// it, and play again.
const struct rewind_node *ofs_play_rewind_player(ofs_world *world, pool_ref instance_ref);

// In sampler.c. The first sets or cancels the sampler, as the instance now needs.
void ofs_arm_sampler(ofs_world *world, pool_ref instance_ref);
void ofs_wake_sampler(ofs_world *world, pool_ref instance_ref);

leaf_progress ofs_rewind_node_progress(const ofs_world *world, const leaf *leaf);
// Asks for the memory that the progress of these leaves needs.
void ofs_prefetch_rewind_leaves(const ofs_world *world, const pool_ref *leaves, uint32_t count);
void ofs_each_rewind_player_leaf(ofs_world *world, pool_ref instance_ref,
                                 void (*visit)(ofs_world *world, pool_ref leaf_ref));

// In boundaries.c: the next time after `time`, and the last before it, at which a rewind node of the action may change.
// Going backwards that is at a boundary, for a callback, and again one flick before it, for what the boundary began or
// ended.
int64_t ofs_stop_after(const ofs_world *world, const program *action, int64_t time);
int64_t ofs_stop_before(const ofs_world *world, const program *action, int64_t time);

#endif
