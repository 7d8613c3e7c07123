// A strand plays one script. Running an action starts one; its forks are more. It sleeps in the queue between its ops,
// and meanwhile only its leaves do anything.
#ifndef OFS_EXACT_STRAND_H
#define OFS_EXACT_STRAND_H

#include "base/list.h"
#include "exact/queue.h"
#include "exact/script.h"
#include "scene/store.h"

// A leaf action that is running.
typedef struct leaf {
    // Slots are reached by heap_ref, so with 32-bit pointers too a leaf must take a whole number of grains.
    _Alignas(HEAP_GRAIN) const op *op; // The one that began it. NULL in a vacant slot.
    heap_ref strand;
    heap_ref next; // The next older leaf that writes the same node.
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
    STRAND_HELD = 1 << 0, // Its owner is paused or not running.
    STRAND_WAITS_FOR_TICK = 1 << 1,
    STRAND_LAP_TOOK_TIME = 1 << 2,
};

// These keep a product of speeds, and what is divided by it, finite.
#define FASTEST_RATE 1e40
#define SLOWEST_RATE 1e-40

typedef struct strand {
    alarm alarm;
    const op *next_op;
    scaled_clock clock; // From director time to the ops' time. It stands still while the strand is held.
    heap_ref action;
    uint32_t laps;
    node_id owner, target;
    heap_ref parent, forks;
    list_link siblings; // Among the parent's forks, or the owner's actions.
    leaf slots[];       // Followed by a Speed's speed, or by a reel.
} strand;

void ofs_exact_run(ofs_world *world, node_id id, heap_ref action);
void ofs_exact_stop(ofs_world *world, node_id id, int32_t tag);
void ofs_exact_stop_all(ofs_world *world, node_id id);
void ofs_exact_set_speed(ofs_world *world, node_id id, int32_t tag, double speed);
void ofs_hold_strands(ofs_world *world, node_id id, bool held);

// Plays the strand's ops until it has to wait.
void ofs_wake_strand(ofs_world *world, heap_ref ref);

// For a new strand at speed 1 whose first op, an OP_BEGIN, is all that is due: plays that, and sleeps.
void ofs_begin_strand(ofs_world *world, heap_ref ref);

// Makes a strand that is due now. `parent` is 0 for a whole action.
void ofs_start_strand(ofs_world *world, heap_ref action, node_id owner, node_id target, heap_ref parent,
                      uint64_t order);
// It must have no running leaves or forks, and no alarm set.
void ofs_free_strand(ofs_world *world, heap_ref ref);
// Gives the strand's leaves the tracks that they should have.
void ofs_retrack_strand(ofs_world *world, heap_ref ref);

static inline strand *strand_at(const ofs_world *world, heap_ref ref) {
    return heap_at(&world->heap, ref);
}

static inline leaf *leaf_at(const ofs_world *world, heap_ref ref) {
    return heap_at(&world->heap, ref);
}

static inline heap_ref slot_ref(heap_ref strand_ref, uint32_t slot) {
    return heap_offset(strand_ref, offsetof(strand, slots) + slot * sizeof(leaf));
}

static inline const script *script_of_strand(const ofs_world *world, const strand *strand) {
    return script_of(world, program_at(world, strand->action));
}

static inline double *speed_of(const ofs_world *world, heap_ref ref) {
    return heap_at(&world->heap, slot_ref(ref, script_of_strand(world, strand_at(world, ref))->slots));
}

static inline heap_ref *siblings_of(const ofs_world *world, const strand *strand) {
    return strand->parent ? &strand_at(world, strand->parent)->forks : &node_at(world, strand->owner)->actions;
}

static inline node_id op_target(const strand *strand, const op *op) {
    return op->target ? op->target : strand->target;
}

static inline bool strand_ticks(const strand *strand) {
    return strand->clock.rate != 0;
}

#endif
