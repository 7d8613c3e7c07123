// What the simplest actions do to a node, which is the same for both runners.
#ifndef OFS_ACTION_EFFECTS_H
#define OFS_ACTION_EFFECTS_H

#include "action/access.h"

// After a CallFunc or a RemoveSelf anything may have changed, and the program may be gone.
void ofs_perform_instant(ofs_world *world, const program *instant, node_id id);

static inline bool instant_calls_back(const action_shape *instant) {
    return instant->type == ACTION_CALL || instant->type == ACTION_REMOVE_SELF;
}

// One step of a Follow.
void ofs_perform_follow(ofs_world *world, const program *follow, node_id id);

// A custom leaf's values at `progress`.
void ofs_custom_values(const ofs_world *world, const program *leaf, const float start[3], double progress,
                       double values[3]);

// A custom easing, or its mirror image if it is reversed.
double ofs_custom_progress(const ofs_world *world, const program *ease, double time);

#endif
