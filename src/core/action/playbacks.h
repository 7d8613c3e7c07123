// The handles of running actions. A runner marks the runs that have one, and says when they pause and end.
#ifndef OFS_ACTION_PLAYBACKS_H
#define OFS_ACTION_PLAYBACKS_H

#include "base/list.h"
#include "scene/node.h"

typedef struct playback_record {
    list_link link; // Among its node's, and then among the ended ones.
    ofs_playback handle;
    uint64_t argument;
    pool_ref run; // The runner's record.
    pool_ref action;
    node_id node;
    bool finished;
    bool waits; // It has ended, but the listeners must not hear until the runner is back from its callback.
    // Under `standard`, its elapsed time is `played`, and unless it is held, the time from `since`.
    bool held;
    int64_t played, since;
} playback_record;

typedef struct playback_slot {
    pool_ref record; // 0 in a vacant slot.
    uint32_t generation;
    uint32_t next_vacant;
} playback_slot;

typedef struct playback_store {
    ARRAY_OF(playback_slot) slots;
    uint32_t first_vacant; // Plus 1.
    pool_ref ended;        // Those that the listeners have yet to hear of.
} playback_store;

// Gives the slot a record among the node's. NULL, with a refusal noted, if memory has run out.
playback_record *ofs_fill_playback_slot(ofs_world *world, uint32_t place, node_id id);

// Under `standard`.
void ofs_hold_playback(ofs_world *world, node_id id, pool_ref run, bool held);
double ofs_elapsed_of_object(const ofs_world *world, pool_ref object, node_id id);

// The handle goes stale now, and the listeners hear at the next report.
void ofs_end_playback(ofs_world *world, node_id id, pool_ref run, bool finished, bool waits);

// Call it wherever actions may have ended and a callback is safe. `all` includes those that wait.
void ofs_report_ended_playbacks(ofs_world *world, bool all);

#endif
