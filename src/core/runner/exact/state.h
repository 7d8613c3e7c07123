// What the exact runner keeps in a world. docs/architecture.md tells how the parts fit.
#ifndef OFS_EXACT_STATE_H
#define OFS_EXACT_STATE_H

#include "math/flicks.h"
#include "scene/node.h"

#include <offstage/director.h>

typedef struct queue_entry {
    int64_t time;
    uint64_t order; // Of the chain's first wakeup.
    struct chain *chain;
} queue_entry;

enum {
    RECENT_CHAIN_BITS = 10,
};

typedef struct wakeup_queue {
    ARRAY_OF(queue_entry) heap;
    pool_ref recent[1 << RECENT_CHAIN_BITS]; // The newest chain for a time, by a hash of the time.
} wakeup_queue;

// Where a track's result goes. The first three are the nodes' columns.
typedef enum track_sink {
    SINK_LEAF = COLUMN_COUNT, // The batch gives the progress, and the leaf's formula does the rest.
    SINK_CROWD,               // The whole node is evaluated singly.
    SINK_COUNT,
} track_sink;

enum {
    BUCKET_COUNT = SINK_COUNT * EASE_BATCHED_COUNT * EASE_MODE_COUNT * 2, // Each narrow or wide.
};

typedef struct track_store {
    pool_ref buckets[BUCKET_COUNT]; // Each one's newest block.
    index_array blocks[SINK_COUNT]; // Those in use. Playing one column's together keeps that column in the cache.
    uint32_t hole; // A track that was dropped and is still in its place: the next one added is often of its kind.
    pool_ref spare_blocks[2]; // Narrow and wide.
} track_store;

// A scene change that has been asked for, or a scene that the change before it took off the stack.
typedef struct scene_step {
    node_id scene;
    bool is_cleanup;
    bool has_transition;
    ofs_transition_def transition;
} scene_step;

typedef struct host_leaf {
    node_id node;
    pool_ref leaf;
} host_leaf;

typedef struct exact_state {
    int64_t now;        // In director time, which the time scale and the director's pause act on.
    scaled_clock pace;  // From the world's time to director time.
    int64_t horizon;    // Where this tick will end. A leaf that ends before then needs no track.
    bool between_ticks; // The clock is on its way to the tick.
    uint64_t serial;    // Counts the actions and timers that were started.
    wakeup_queue timeline;
    wakeup_queue next_ticks; // By tick number.
    track_store tracks;
    pool_ref current;                // The instance or timer that is calling back. Stopping it clears this.
    index_array holding;             // Nodes on which a set value shows until the clock moves.
    index_array stopping;            // Crowded nodes that lose leaves in the stop that is under way.
    ARRAY_OF(host_leaf) host_leaves; // Those that are being updated.
    ARRAY_OF(scene_step) scene_steps;
    uint32_t next_scene_step;
} exact_state;

#endif
