// Action objects. Each is a program that is never shared, with a playback of its own. Its parts are objects too.
#ifndef OFS_ACTION_OBJECTS_H
#define OFS_ACTION_OBJECTS_H

#include "runner/cocos/playback.h"

void ofs_free_object_state(ofs_world *world, const program *object);

// The object has been started on the node. It pins the node, as it can outlive it.
void ofs_aim_object(ofs_world *world, playback *state, node_id id);

// As ofs_action_read() gives it.
double ofs_duration_of(const ofs_world *world, const program *action);

static inline playback *object_state(const ofs_world *world, const program *object) {
    return pool_at(&world->heap, object->state);
}

#endif
