// Action objects. Each is a program with state of its own, which the runner keeps. Its parts are objects too.
#ifndef OFS_RUNNER_OBJECTS_H
#define OFS_RUNNER_OBJECTS_H

#include "action/access.h"

// The state begins with the node that the object was last started on.
static inline void *object_state(const ofs_world *world, const program *object) {
    return pool_at(&world->pool, object->state);
}

// Sets that node. The object pins it, because it can outlive the node.
void ofs_aim_object(ofs_world *world, node_id *aimed_at, node_id id);

// The runners' `program_freed`.
void ofs_free_object_state(ofs_world *world, pool_ref object);

// As ofs_action_read() gives it.
double ofs_duration_of(const ofs_world *world, const program *action);

#endif
