// Reading programs, and counting references to them.
#ifndef OFS_ACTION_ACCESS_H
#define OFS_ACTION_ACCESS_H

#include "world/world.h"

static inline program *program_at(const ofs_world *world, heap_ref ref) {
    return heap_at(&world->heap, ref);
}

static inline const program *child_of(const ofs_world *world, const program *action, int which) {
    return program_at(world, action->spec.child[which]);
}

static inline const void *list_of(const ofs_world *world, const program *action) {
    return action->spec.list ? heap_at(&world->heap, action->spec.list) : NULL;
}

// For a spline or an Animate.
static inline uint32_t list_length(const program *action) {
    return action->spec.list_size / (uint32_t)(action->shape == SHAPE_SPLINE ? sizeof(ofs_point) : sizeof(uint32_t));
}

static inline bool shape_has_list(action_shape shape) {
    return shape == SHAPE_SPLINE || shape == SHAPE_ANIMATE || shape == SHAPE_CUSTOM;
}

static inline void action_retain(ofs_world *world, heap_ref ref) {
    program_at(world, ref)->references++;
}

static inline void action_release(ofs_world *world, heap_ref ref) {
    if (--program_at(world, ref)->references == 0) {
        ofs_free_action(world, ref);
    }
}

#endif
