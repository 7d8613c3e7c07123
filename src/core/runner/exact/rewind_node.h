// A rewind player has a rewind node for each part of its action that time has reached. A Repeat is unrolled by halves.
// A *warp* is the rewind node of an easing or a ReverseTime.
#ifndef OFS_EXACT_REWIND_NODE_H
#define OFS_EXACT_REWIND_NODE_H

#include "runner/exact/backup.h"
#include "runner/exact/rewind_player.h"

typedef enum rewind_node_state {
    REWIND_NODE_WAITING,
    REWIND_NODE_RUNNING,
    REWIND_NODE_DONE,
    REWIND_NODE_PARKED, // Ended where it stood, because the ReverseTime around it is over.
} rewind_node_state;

typedef struct rewind_node {
    leaf leaf; // First, so that a leaf leads to its rewind node. A Place keeps in `from` what it replaced.
    const action_shape *shape;
    const program *action;
    int64_t start; // In the time of its `warp`.
    pool_ref instance;
    node_id target;
    int64_t flicks;
    int64_t visited; // The time that it was last brought to.
    pool_ref warp;   // The nearest easing or ReverseTime around it; 0 for the root.
    pool_ref child[2];
    uint32_t laps; // How many laps of a Repeat it stands for.
    uint8_t state;
    bool fired; // An instant that acts only once has acted. A host action has been started, and not stopped.
    union {
        struct {             // Of a leaf:
            double ended_at; // Its progress when it ended.
            // A ReverseTime must bring its leaves back in the order in which they lay when it played its child through.
            // That is `rank`, higher for newer. Meanwhile `next_rank` notes the order for a ReverseTime further out.
            double rank, next_rank;
            bool has_begun, has_resumed;
            backup before_begin, before_resume;
        };
        struct { // Before an instant.
            bool was_visible, was_flip_x, was_flip_y;
        };
        struct {            // Of a warp:
            double shown;   // Its child's time, while `fixed`. Otherwise that follows from the clock.
            int64_t cursor; // How far its child has been wound.
            bool fixed;
        };
    };
} rewind_node;

static inline rewind_node *rewind_node_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

// What a rewind node is, before it exists.
typedef struct rewind_part {
    const program *action;
    uint32_t laps;
    int64_t start, flicks;
    node_id target;
    pool_ref warp;
} rewind_part;

static inline int rewind_node_child_count(const rewind_node *self) {
    if (self->shape->kind == KIND_REPEAT) {
        return self->laps < 2 ? (int)self->laps : 2;
    }
    return children_of_kind(self->shape->kind);
}

static inline bool rewind_node_warps_time(const rewind_node *self) {
    return self->flicks > 0 && kind_warps_time(self->shape->kind);
}

rewind_part ofs_rewind_root_part(const ofs_world *world, pool_ref instance_ref);
rewind_part ofs_rewind_node_part(const ofs_world *world, pool_ref parent_ref, int which);

// 0 if the world has halted for memory.
pool_ref ofs_add_rewind_node(ofs_world *world, pool_ref instance_ref, rewind_part part);

// Where the whole rewind player is at the present instant.
int64_t ofs_rewind_player_time(const ofs_world *world, pool_ref instance_ref);

// The rewind node's own time, in flicks. It can be outside the node's duration only at an end of its warp.
double ofs_rewind_node_time(const ofs_world *world, const rewind_node *self);

// A warp's child's time, for the warp's own.
double ofs_warped_time(const ofs_world *world, const rewind_node *warp, double time);

#endif
