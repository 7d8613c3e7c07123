// Reads what a trace says of a world: the records of its nodes, its scene and its transition.
#ifndef OFS_HARNESS_OBSERVER_H
#define OFS_HARNESS_OBSERVER_H

#include "support/name_set.h"
#include "trace/fields.h"

typedef struct observer {
    ofs_world *world;
    const char *(*name_of)(const void *context, ofs_node node); // NULL for a node that has no name.
    const void *context;
    bool may_have_actors;
    shared_names texts; // The names of frames and clips, for the world's own do not outlast a restore. Free it.
    fault *fault;
} observer;

// Fills all of `now` but its world transform. `before` is any earlier record from this observer, or the default one.
void ofs_observe_node(observer *observer, ofs_node node, const record *before, record *now);

// Returns the name of the scene. `transition` is left alone unless one runs, or ran by the flag's earlier value.
const char *ofs_observe_director(const observer *observer, bool *in_transition, record *transition);

#endif
