#ifndef OFS_COCOS_RUN_H
#define OFS_COCOS_RUN_H

#include "base/list.h"
#include "runner/cocos/playback.h"

// One running action: a playback for each part of its tree, the whole first. An object has its own playbacks, so its
// run has just one, which passes everything on to the object's.
typedef struct run {
    list_link link;
    pool_ref action;
    node_id owner;
    pool_ref record;     // See runner/playbacks.h.
    pool_ref borrowed;   // Another run, one of whose playbacks this one shares.
    uint16_t references; // The list's, a borrower's, and those of calls under way: a stopped action completes its step.
    bool listed;
    playback parts[];
} run;

static inline run *run_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline size_t run_size(const program *action) {
    return sizeof(run) + (action->is_object ? 1 : action->parts) * sizeof(playback);
}

#endif
