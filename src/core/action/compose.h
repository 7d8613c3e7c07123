// Making programs out of others. Each returns an autoreleased program; or 0, with a refusal noted. Each passes on a
// child of 0.
#ifndef OFS_ACTION_COMPOSE_H
#define OFS_ACTION_COMPOSE_H

#include "action/access.h"

// A leaf. Values that its type implies, or that a shorter `to` or `by` does, are filled in.
pool_ref ofs_make_leaf(ofs_world *world, action_spec *spec, const void *list);
pool_ref ofs_make_delay(ofs_world *world, double seconds);

pool_ref ofs_wrap(ofs_world *world, action_spec *spec, pool_ref child);

// A Sequence or a Spawn. The engines pad the shorter half of a Spawn with a delay.
pool_ref ofs_make_pair(ofs_world *world, action_type type, pool_ref first, pool_ref second);
pool_ref ofs_make_list(ofs_world *world, action_type type, const ofs_action *actions, size_t count);

pool_ref ofs_make_reverse_time(ofs_world *world, pool_ref child);

// These two are in reverse.c. A copy is what the engine's own clone() would give, faults included.
pool_ref ofs_make_reverse(ofs_world *world, pool_ref ref);
pool_ref ofs_make_copy(ofs_world *world, pool_ref ref);

// The program again with a changed spec, and the same list.
pool_ref ofs_make_variant(ofs_world *world, const program *original, const action_spec *spec);

// The laps that a Repeat counts to. 2.2 loses one of an instant's.
static inline uint32_t laps_of(const ofs_world *world, const program *repeat) {
    bool loses_one = world->rules->repeat == REPEAT_BY_RUNNING_SUM &&
                     shape_of(world, child_of(world, repeat, 0))->kind == KIND_INSTANT;
    return shape_of(world, repeat)->count - loses_one;
}

#endif
