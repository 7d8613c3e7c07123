// An instance plays one op list. Running an action starts one; its forks are more. It sleeps in the queue between its
// ops, and meanwhile only its leaves do anything.
#ifndef OFS_EXACT_INSTANCE_H
#define OFS_EXACT_INSTANCE_H

#include "base/list.h"
#include "runner/exact/op_list.h"
#include "runner/exact/queue.h"
#include "scene/store.h"

// A leaf action that is running.
typedef struct leaf {
    // Slots are reached by pool_ref, so with 32-bit pointers too a leaf must take a whole number of grains.
    _Alignas(POOL_GRAIN) const op *op; // The one that began it. NULL in a vacant slot.
    pool_ref instance;
    pool_ref next; // The next older leaf that writes the same node.
    union {
        uint32_t track; // While the node is not crowded; 0 for none.
        uint32_t held;  // While it is: the channels on which a set value shows in this leaf's place.
    };
    union {
        float from[3]; // What it captured.
        struct {
            float_pair from_anchor;
            uint32_t from_frame;
        };
    };
} leaf;

enum {
    INSTANCE_PAUSED = 1 << 0, // Its owner is paused or not running.
    INSTANCE_WAITS_FOR_TICK = 1 << 1,
    INSTANCE_LAP_TOOK_TIME = 1 << 2,
};

// These keep a product of speeds, and what is divided by it, finite.
#define FASTEST_RATE 1e40
#define SLOWEST_RATE 1e-40

typedef struct instance {
    wakeup wakeup;
    const op *next_op;
    scaled_clock clock; // From director time to the ops' time. It stands still while the instance is held.
    pool_ref action;
    pool_ref record; // See runner/playbacks.h.
    uint32_t laps;
    node_id owner, target;
    pool_ref parent, forks;
    list_link siblings; // Among the parent's forks, or the owner's actions.
    leaf slots[];       // Followed by a Speed's speed, or by a rewind player.
} instance;

void ofs_exact_start_run(ofs_world *world, node_id id, pool_ref action, pool_ref record);
void ofs_exact_stop_all(ofs_world *world, node_id id);
void ofs_exact_set_tagged_speed(ofs_world *world, node_id id, int32_t tag, double speed);
void ofs_exact_stop_run(ofs_world *world, pool_ref ref);
void ofs_exact_set_run_speed(ofs_world *world, pool_ref ref, double speed);
void ofs_pause_instances(ofs_world *world, node_id id, bool paused);

// Plays the instance's ops until it has to wait.
void ofs_wake_instance(ofs_world *world, pool_ref ref);

// For a new instance at speed 1 whose first op, an OP_BEGIN, is all that is due: plays that, and sleeps.
void ofs_begin_instance(ofs_world *world, pool_ref ref);

// Makes an instance that is due now. `parent` is 0 for a whole action.
void ofs_start_instance(ofs_world *world, pool_ref action, node_id owner, node_id target, pool_ref parent,
                        uint64_t order, pool_ref record);
// It must have no running leaves or forks, and no wakeup set.
void ofs_free_instance(ofs_world *world, pool_ref ref, bool finished);
// Gives the instance's leaves the tracks that they should have.
void ofs_retrack_instance(ofs_world *world, pool_ref ref);

static inline instance *instance_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline leaf *leaf_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline pool_ref slot_ref(pool_ref instance_ref, uint32_t slot) {
    return pool_offset(instance_ref, offsetof(instance, slots) + slot * sizeof(leaf));
}

static inline const op_list *op_list_of_instance(const ofs_world *world, const instance *instance) {
    return op_list_of(world, program_at(world, instance->action));
}

static inline double *speed_of(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, slot_ref(ref, op_list_of_instance(world, instance_at(world, ref))->slots));
}

static inline pool_ref *siblings_of(const ofs_world *world, const instance *instance) {
    return instance->parent ? &instance_at(world, instance->parent)->forks : &node_at(world, instance->owner)->actions;
}

static inline node_id op_target(const instance *instance, const op *op) {
    return op->target ? op->target : instance->target;
}

static inline bool instance_ticks(const instance *instance) {
    return instance->clock.rate != 0;
}

#endif
