#ifndef OFS_COCOS_RUN_H
#define OFS_COCOS_RUN_H

#include "base/list.h"
#include "runner/cocos/playback.h"

// One running action. Its playbacks follow it: one for each part of its tree, each before those of its children. An
// object has its own playbacks, so its run has only one that counts the elapsed time.
typedef struct run {
    list_link link;
    pool_ref action;
    node_id owner;
    pool_ref record;     // See runner/playbacks.h.
    pool_ref borrowed;   // Another run, one of whose playbacks this one shares.
    uint32_t size;       // In bytes.
    uint16_t references; // The list's, that of a run that shares a playback, and those of calls under way: a stopped
                         // action completes its step.
    bool listed;
    bool is_special : 1;    // It has a handle, or is of an object.
    bool writes_record : 1; // A leaf of it writes the node's record, and not only its columns.
} run;

// A run with no references and on no list; or 0 if the world has halted for memory. In actions.c.
pool_ref ofs_new_run(ofs_world *world, pool_ref action);
// Puts it in the action list. False if the world has halted for memory.
bool ofs_list_run(ofs_world *world, pool_ref ref, node_id id, pool_ref record);

static inline run *run_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline playback *first_playback(run *self) {
    return (playback *)(void *)(self + 1);
}

static inline playback *playback_after(playback *self) {
    return (playback *)(void *)((char *)self + playback_size(self->kind));
}

#endif
