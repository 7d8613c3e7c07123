// What both runners do when a run begins and ends. A run that has a handle or a tag gets a record here, so that finding
// it takes no search, however many actions its node has.
#ifndef OFS_RUNNER_PLAYBACKS_H
#define OFS_RUNNER_PLAYBACKS_H

#include "action/saving.h"
#include "base/intern.h"
#include "base/list.h"

typedef struct run_record {
    list_link link;      // With a handle: among its node's that have one, and then among the ended ones.
    list_link same_tag;  // Among its tag group's.
    ofs_playback handle; // Or null.
    uint64_t argument;
    pool_ref run; // The runner's own record.
    pool_ref action;
    pool_ref tag_group;
    node_id node;
    bool finished;
    // Under `standard`, its elapsed time is `played`, plus the time from `since` unless it is paused.
    bool paused;
    int64_t played, since;
} run_record;

// The runs of one node that have one tag, oldest first. Each is a reference.
typedef struct tag_group {
    interned header;
    node_id node;
    int32_t tag;
    pool_ref first;
} tag_group;

typedef struct playback_slot {
    pool_ref record; // 0 in a vacant slot.
    uint32_t generation;
    uint32_t next_vacant;
} playback_slot;

typedef struct playback_store {
    ARRAY_OF(playback_slot) slots;
    uint32_t first_vacant; // Plus 1.
    pool_ref ended;        // Records that the listeners have yet to hear of.
    pool_ref waiting;      // Ended ones that they must not hear of until the runner is back from its callback.
    intern_table tag_groups;
} playback_store;

void ofs_playback_store_destroy(ofs_world *world);

// Call it before any callback of the run. Returns the run's record, which is `record` unless that is 0 and the action
// has a tag.
pool_ref ofs_begin_run(ofs_world *world, node_id id, pool_ref action, pool_ref run, pool_ref record);
// A handle goes stale now, and the listeners hear of it at the next report. `record` may be 0.
void ofs_end_run(ofs_world *world, node_id id, pool_ref action, pool_ref record, bool finished, bool waits);

// Call it wherever runs may have ended and a callback is safe. `all` includes those that wait.
void ofs_report_ended_playbacks(ofs_world *world, bool all);
// The same for those that do not wait.
void ofs_deliver_runner_news(ofs_world *world);

// NULL if no run of the node has the tag.
const tag_group *ofs_find_tag_group(const ofs_world *world, node_id id, int32_t tag);

// Makes a record with the handle of a slot. 0, with a refusal noted, if memory has run out.
pool_ref ofs_fill_playback_slot(ofs_world *world, uint32_t place, node_id id);

// In saving.c. A runner's section has the slots, then the handle of each run, then the list of vacant slots.
void ofs_archive_playback_slots(archive *archive);
// Returns the loaded record, for ofs_begin_run(); or 0 if the run has no handle.
pool_ref ofs_archive_run_handle(archive *archive, node_id id, pool_ref record);
void ofs_archive_vacant_playbacks(archive *archive);

static inline bool has_ended_playbacks(const ofs_world *world) {
    return (world->playbacks->ended | world->playbacks->waiting) != 0;
}

// NULL for 0.
static inline run_record *run_record_at(const ofs_world *world, pool_ref ref) {
    return ref ? pool_at(&world->pool, ref) : NULL;
}

static inline uint32_t playback_place(ofs_playback handle) {
    return (uint32_t)handle.id - 1;
}

#endif
