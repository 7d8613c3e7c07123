// Per-tick updates, in order of priority.
#ifndef OFS_SCENE_UPDATES_H
#define OFS_SCENE_UPDATES_H

#include "scene/node.h"

typedef struct update {
    node_id node; // 0 once it is unscheduled.
    uint32_t callback;
    int32_t priority;
    uint32_t place; // Breaks ties while sorting.
    uint64_t argument;
    uint64_t scheduled_in; // The tick.
    bool paused;           // The engines' own flag. Only a lenient world goes by it, and others by the node.
} update;

typedef struct update_list {
    ARRAY_OF(update) entries;
    bool untidy; // There are gaps, or entries out of order.
} update_list;

// The engines update the actions as the first entry of the list of negative priorities. Call the first before the
// actions, and give its result to the second afterwards.
uint32_t ofs_tidy_updates(ofs_world *world);
void ofs_admit_updates_of_actions(ofs_world *world, uint32_t earlier_count);

void ofs_play_updates(ofs_world *world, double dt);
void ofs_pause_update(ofs_world *world, node_id id, bool paused);
void ofs_drop_update(ofs_world *world, node_id id);

#endif
