// Keeps the last record of every node, and finds what a tick changed at a cost that follows the changes.
#ifndef OFS_HARNESS_RECORDER_H
#define OFS_HARNESS_RECORDER_H

#include "scenario/scenario.h"
#include "trace/observer.h"

// The first value of a run that is not finite.
typedef struct non_finite {
    bool found;
    uint64_t tick;
    size_t node, field;
    record record;
    event timer; // If it is a timer's `dt` instead.
} non_finite;

typedef enum presence {
    NODE_ABSENT,  // Its `add` is yet to come.
    NODE_ARRIVED, // The last visit was its first.
    NODE_PRESENT,
} presence;

// The arrays go by node number, with one more entry for the transition. The strings in the records last as long as
// the recorder and the scenario do, restores or not.
typedef struct recorder {
    ofs_scenario *scenario;
    observer observer;
    bool has_started;
    bool has_foreign_parent; // A node is under one of the host's, whose changes are not followed.
    uint64_t tick;           // Of the last update.
    record *records;
    presence *presence;
    field_set *changes; // Of the nodes in `visited`, in the last tick.
    bool *is_visited;
    uint32_t *visited; // The nodes that the last tick may have changed, in order. Never the transition.
    size_t visited_count;
    VECTOR_OF(ofs_node) children;
    const char *scene;
    bool scene_changed;
    bool in_transition, was_in_transition;
    non_finite non_finite;
} recorder;

// Free it even if this fails.
bool ofs_recorder_init(recorder *recorder, ofs_scenario *scenario);
void ofs_recorder_free(recorder *recorder);

// Call after each tick. If the last call was not of the tick before, it reads every node.
bool ofs_recorder_update(recorder *recorder);

// An update that reads every node, for a scenario that has been restored.
bool ofs_recorder_reread(recorder *recorder);

static inline bool recorder_has_node(const recorder *recorder, size_t number) {
    return number < recorder->scenario->nodes.count ? recorder->presence[number] != NODE_ABSENT
                                                    : recorder->in_transition;
}

// Adds what one field of a node, or of the transition, is now, as JSON: null if there is no such thing at present.
bool ofs_write_present_value(text *text, ofs_scenario *scenario, size_t number, size_t field);

// Adds "tick 3: hero.x is NaN".
void ofs_describe_non_finite(text *text, const recorder *recorder);

#endif
