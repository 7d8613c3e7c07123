// Keeps the last record of every named node of a world, and finds what a tick changed at a cost that follows the
// changes.
#ifndef OFS_HARNESS_RECORDER_H
#define OFS_HARNESS_RECORDER_H

#include "trace/events.h"
#include "trace/node_table.h"

// The first value of a run that is not finite.
typedef struct non_finite {
    bool found;
    uint64_t tick;
    size_t number, field;
    const char *node;
    record record; // Only its numbers last.
    event timer;   // If it is a timer's `dt` instead.
} non_finite;

typedef enum presence {
    NODE_ABSENT,
    NODE_LEFT,    // It was present until the last visit.
    NODE_ARRIVED, // It was absent until the last visit.
    NODE_PRESENT,
} presence;

typedef struct recorded_node {
    record record;
    field_set changes; // At the last visit.
    presence presence;
} recorded_node;

// Set the members up to `fault`, and leave the rest zero.
typedef struct recorder {
    ofs_world *world;
    node_table *table;
    const event_list *events; // Of the last tick. It may be NULL.
    bool may_have_actors;
    bool reads_every_node; // It leaves the world's list of changed nodes, which can be taken only once, to the host.
    fault *fault;

    bool has_started;
    uint64_t tick;                  // Of the last update.
    VECTOR_OF(recorded_node) nodes; // By number.
    VECTOR_OF(bool) is_visited;
    VECTOR_OF(uint32_t) visited; // The nodes that the last tick may have changed, in order. Never the transition.
    recorded_node transition;
    const char *scene;
    bool scene_changed;
    non_finite non_finite;
    ofs_node culprit; // The node that the world refused to read, if any.

    bool has_unnamed_parents; // So the changes of nodes that have no name matter too.
    VECTOR_OF(ofs_node) children;
    shared_names texts; // The names of frames and clips, because the world's own do not outlast a restore.
} recorder;

void ofs_recorder_free(recorder *recorder);

// Call it after each tick. If the last call was not for the tick before, it reads every node. False after a fault, or
// with no fault if the world refused a call.
bool ofs_recorder_update(recorder *recorder);

// Reads one node, or the transition, as it is now, with no update. False if it is not there, or the world refuses.
bool ofs_recorder_peek(recorder *recorder, size_t number, record *record);

static inline const recorded_node *recorded_node_at(const recorder *recorder, size_t number) {
    return number < recorder->nodes.count ? &recorder->nodes.items[number]
           : number == TRANSITION_NUMBER  ? &recorder->transition
                                          : NULL;
}

// NULL if the node, or the transition, is not there at present.
static inline const record *present_record(const recorder *recorder, size_t number) {
    const recorded_node *node = recorded_node_at(recorder, number);
    return node && node->presence >= NODE_ARRIVED ? &node->record : NULL;
}

// Adds "tick 3: hero.x is NaN".
void ofs_describe_non_finite(text *text, const non_finite *non_finite);

#endif
