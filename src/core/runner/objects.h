// Action objects. Each is a program with state of its own, which the runner keeps. Its parts are objects too.
#ifndef OFS_RUNNER_OBJECTS_H
#define OFS_RUNNER_OBJECTS_H

#include "action/access.h"

static inline pool_ref object_state_ref(const ofs_world *world, const program *object) {
    pool_ref ref;
    memcpy(&ref, (const char *)object + shape_of(world, object)->state_at, sizeof ref);
    return ref;
}

// The state begins with the node that the object was last started on.
static inline void *object_state(const ofs_world *world, const program *object) {
    return pool_at(&world->pool, object_state_ref(world, object));
}

// Sets that node. The object pins it, because it can outlive the node.
void ofs_aim_object(ofs_world *world, node_id *aimed_at, node_id id);

// The runners' `object_freed`.
void ofs_free_object_state(ofs_world *world, pool_ref object);

// As ofs_action_read() gives it.
double ofs_duration_of(const ofs_world *world, const program *action);

#endif
