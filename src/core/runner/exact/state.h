// What the exact runner keeps in a world, and for each node.
#ifndef OFS_EXACT_STATE_H
#define OFS_EXACT_STATE_H

#include "director/state.h"
#include "runner/exact/op_list.h"
#include "runner/exact/queue.h"
#include "runner/exact/tracks.h"

typedef enum wakeup_kind {
    WAKEUP_INSTANCE,
    WAKEUP_SAMPLER,
    WAKEUP_TIMER,
    WAKEUP_SYSTEM, // Another system's. It gets `wake`.
} wakeup_kind;

enum {
    RECENT_INSTANCES = 1024,
    PLACE_BITS = 18, // A wakeup's order is a serial number, then a place in the action's tree.
};
_Static_assert(OFS_MAX_ACTION_PARTS < 1 << PLACE_BITS, "a place must fit its bits");

// leaves.h explains the terms.
typedef struct exact_node {
    double base[2];   // x and y without the running moves.
    pool_ref leaves;  // The running leaves that write it, newest first.
    pool_ref actions; // Its instances, oldest first.
    pool_ref extras;
    channel_mask animated; // What its leaves write.
    bool overlapping : 1;
    bool untracked : 1; // It has no tracks, and is listed to get them.
    bool stale : 1;     // It has yet to show a change to its leaves.
    bool in_depth : 1;  // Its base has a z.
    bool has_overrides : 1;
    bool overrides_listed : 1;
    bool stop_listed : 1;
    bool stop_shown : 1; // The stop that is under way has shown its leaves.
    bool indexed : 1;    // See leaf_index.h.
} exact_node;

// What few nodes need.
typedef struct exact_extras {
    uint32_t track; // Of the whole node, or of its `move_sum`.
    pool_ref move_sum;
    pool_ref timers;
    pool_ref leaf_index;
    bool knows_offset; // `offset` is the sum of its many moves at `offset_time`.
    double base_z;
    int64_t offset_time;
    double offset[3];
} exact_extras;

// Moves in the plane that add up. Each one's track writes its offset, and the sum's own track then adds them in order.
typedef struct move_sum {
    node_id node;
    uint32_t count;
    double base[2];
    double offsets[][2];
} move_sum;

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
    uint64_t order; // Of its instance.
    uint32_t age;   // Higher for an older leaf of its node.
} host_leaf;

typedef struct exact_state {
    int64_t now;        // In director time, which the time scale and the director's pause act on.
    scaled_clock pace;  // From the world's time to director time.
    int64_t horizon;    // Where this tick will end. A leaf that ends before then needs no track.
    bool between_ticks; // The clock is on its way to the tick.
    uint64_t serial;    // Counts the actions and timers that were started.
    pool_ref current;   // The instance or timer that is calling back. Stopping it clears this.

    ARRAY_OF(exact_node) nodes; // Node 0 has the world's own timers.
    exact_extras lost_extras;   // Takes the writes after memory has run out.
    intern_table nested_speeds; // See speeds.c.
    index_array untracked;
    index_array overridden; // Nodes on which a set value shows until the clock moves.
    index_array stopping;   // Overlapping nodes that lose leaves in the stop that is under way.

    ARRAY_OF(host_leaf) host_leaves; // Those that are being updated.
    bool host_leaf_ended;            // Since they were listed.

    ARRAY_OF(scene_step) scene_steps;
    uint32_t next_scene_step;

    pool_ref recent_instances[RECENT_INSTANCES]; // By their action. Another instance of it need not be compiled.
    op_store ops;
    wakeup_queue timeline;
    wakeup_queue next_ticks; // By tick number.
    track_store tracks;
} exact_state;

// Good until the next node is made.
static inline exact_node *exact_node_at(const ofs_world *world, node_id id) {
    return &world->exact->nodes.items[id];
}

// NULL if the node has none.
static inline exact_extras *exact_extras_of(const ofs_world *world, const exact_node *self) {
    return self->extras ? pool_at(&world->pool, self->extras) : NULL;
}

// Never NULL: if memory runs out the world halts, and the write is lost.
exact_extras *ofs_exact_extras_to_write(ofs_world *world, node_id id);

// The wakeup must not be set already.
static inline void set_wakeup(ofs_world *world, pool_ref ref, int64_t time) {
    ofs_queue_add(world, &world->exact->timeline, ref, time);
}

static inline void set_wakeup_for_next_tick(ofs_world *world, pool_ref ref) {
    ofs_queue_add(world, &world->exact->next_ticks, ref, (int64_t)world->tick + 1);
}

// For what samples every tick: if the clock has yet to reach this one, it counts.
static inline void set_wakeup_for_coming_tick(ofs_world *world, pool_ref ref) {
    ofs_queue_add(world, &world->exact->next_ticks, ref, (int64_t)world->tick + !world->exact->between_ticks);
}

static inline void cancel_wakeup(ofs_world *world, pool_ref ref) {
    const wakeup *self = wakeup_at(world, ref);
    if (wakeup_is_set(self)) {
        ofs_queue_remove(world, self->by_tick ? &world->exact->next_ticks : &world->exact->timeline, ref);
    }
}

static inline uint64_t next_order(ofs_world *world) {
    return ++world->exact->serial << PLACE_BITS;
}

#endif
