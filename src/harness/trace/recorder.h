// Keeps the last record of every node, and finds what a tick changed at a cost that follows the changes.
#ifndef OFS_HARNESS_RECORDER_H
#define OFS_HARNESS_RECORDER_H

#include "scenario/scenario.h"

// The first value of a run that is not finite.
typedef struct oddity {
    bool found;
    uint64_t tick;
    size_t node, field;
    record record;
    event timer; // If it is a timer's `dt` instead.
} oddity;

// The arrays go by node number, with one more entry for the transition.
typedef struct recorder {
    ofs_scenario *scenario;
    record *records;
    field_set *changes; // Of the nodes in `visited`, in the last tick.
    bool *is_visited;
    uint32_t *visited; // The nodes that the last tick may have changed, in order. Never the transition.
    size_t visited_count;
    VECTOR_OF(ofs_node) children;
    const char *scene;
    bool scene_changed;
    bool in_transition, was_in_transition;
    oddity oddity;
} recorder;

// Free it even if this fails.
bool ofs_recorder_init(recorder *recorder, ofs_scenario *scenario);
void ofs_recorder_free(recorder *recorder);

// Call after each tick.
bool ofs_recorder_update(recorder *recorder);

// Adds "tick 3: hero.x is NaN".
void ofs_describe_oddity(text *text, const recorder *recorder);

#endif
