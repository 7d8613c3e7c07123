// What the engines' runner keeps in a world.
#ifndef OFS_COCOS_STATE_H
#define OFS_COCOS_STATE_H

#include "scene/node.h"

// See target_list.h.
typedef struct target_list {
    pool_ref first;           // Of the entries.
    pool_ref visiting;        // The entry that the update is at.
    pool_ref prefetch_cursor; // An entry some way after it, whose first item is being prefetched; or 0.
    int64_t cursor;           // The index of the item that the update is at.
    bool rearranged;          // That entry has lost items since the item's turn began.
} target_list;

typedef struct cocos_state {
    target_list actions, timers;
    pool_ref world_timers;     // Those with no node, the oldest first.
    pool_ref next_world_timer; // The one whose turn is next, while they are updated.
    node_id pending;           // The next scene.
    bool cleans;               // The running scene gets `cleanup` when it gives way.
    bool zero_dt;              // The director has just been resumed.
    bool ending, ended;        // The last scene has been popped; time has ended.

    uint32_t starting_depth;          // Of the actions that are being started, one from a callback of another.
    pool_ref shared_owner;            // The run that holds the first playback of a shared action,
    struct playback *shared_playback; // and that playback, until the second one is made.
} cocos_state;

#endif
