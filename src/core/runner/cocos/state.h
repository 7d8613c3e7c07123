// What the engines' runner keeps in a world.
#ifndef OFS_COCOS_STATE_H
#define OFS_COCOS_STATE_H

#include "scene/node.h"

typedef struct target_entry {
    pool_ref first;      // Of the items, each of which begins with a list_link.
    node_id node;        // 0 in an entry that has been dropped.
    uint16_t first_size; // How much of its first item is worth prefetching,
    bool needs_record;   // and whether the node's record is.
    bool paused;
} target_entry;

// See target_list.h.
typedef struct target_list {
    ARRAY_OF(target_entry) entries;
    index_array places; // By node: the index of its entry, plus 1.
    uint32_t dropped;

    // Where an update is.
    uint32_t visiting; // An entry's index plus 1; or 0.
    pool_ref current;  // The item whose turn it is, or the one before it if it has gone; 0 for before the first.
    bool by_index;     // The entry has been cleared in this turn, so `index` stands in for `current`.
    int64_t index;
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
