// An instance plays one op list. Running an action starts one; its forks are more. It sleeps in the queue between its
// ops, and meanwhile only its leaves do anything.
#ifndef OFS_EXACT_INSTANCE_H
#define OFS_EXACT_INSTANCE_H

#include "base/list.h"
#include "runner/exact/state.h"

enum {
    NO_OP = 0xFFFFFF,        // As a leaf's op: its slot is vacant.
    IN_REWIND_PLAYER = 0xFF, // As a leaf's slot: it is the start of a rewind node.
};

// A leaf action that is running.
typedef struct leaf {
    _Alignas(POOL_GRAIN) uint32_t track; // Or 0.
    pool_ref older, newer;               // Among the leaves that write the same node.
    unsigned op : 24;                    // The index of the one that began it.
    unsigned slot : 8;
    channel_mask channels;
    channel_mask overridden; // The channels on which a set value shows in this leaf's place.
    union {
        float from[3]; // What it captured.
        struct {
            float_pair from_anchor;
            uint32_t from_frame;
        };
    };
} leaf;

// Snapshots hold these bits.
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
    scaled_clock clock; // From director time to the ops' time. It stands still while the instance is paused.
    pool_ref op_list;
    uint32_t next_op;
    pool_ref action;
    pool_ref record; // See runner/playbacks.h.
    node_id owner, target;
    pool_ref parent, forks;
    list_link siblings; // Among the parent's forks, or the owner's actions.
    leaf slots[];       // Then a Speed's speed, a Repeat's laps or a rewind player, and then the timetable.
} instance;

// An instance, with its ops and its timetable at hand.
typedef struct instance_view {
    instance *self;
    const op_list *list;
    const int64_t *times;
    const pool_ref *actions;
} instance_view;

// A running leaf, with all that is needed to evaluate it.
typedef struct leaf_view {
    leaf *state;
    const instance *instance;
    const op *op; // NULL inside a rewind player.
    const action_shape *shape;
    const program *action;
    int64_t start; // In its instance's time.
    node_id target;
} leaf_view;

void ofs_exact_start_run(ofs_world *world, node_id id, pool_ref action, pool_ref record);
void ofs_exact_stop_run(ofs_world *world, pool_ref ref);
void ofs_exact_stop_all(ofs_world *world, node_id id);
void ofs_exact_set_run_speed(ofs_world *world, pool_ref ref, double speed);
void ofs_pause_instances(ofs_world *world, node_id id, bool paused);

// Compiles the draft's action, and makes an instance of it among its siblings, with vacant slots. The caller gives it a
// reference to the action. 0 if the world has halted for memory.
pool_ref ofs_add_instance(ofs_world *world, const instance *draft);
// Makes an instance that is due now.
void ofs_start_fork(ofs_world *world, pool_ref parent, pool_ref action, node_id target, uint32_t place);
// Plays the instance's ops until it has to wait.
void ofs_wake_instance(ofs_world *world, pool_ref ref);
// For a new instance at speed 1 whose first op, an OP_BEGIN, is all that is due: plays that, and sleeps.
void ofs_begin_instance(ofs_world *world, pool_ref ref);
// It must have no running leaves or forks, and no wakeup set.
void ofs_free_instance(ofs_world *world, pool_ref ref, bool finished);
// Shows the nodes of the instance's leaves as they are now, and has their tracks made again.
void ofs_retrack_instance(ofs_world *world, pool_ref ref);

// In rewind_node.c.
leaf_view ofs_view_rewind_leaf(const ofs_world *world, leaf *state);

static inline instance *instance_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline leaf *leaf_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline pool_ref slot_ref(pool_ref instance_ref, uint32_t slot) {
    return pool_offset(instance_ref, offsetof(instance, slots) + slot * sizeof(leaf));
}

static inline const op_list *op_list_of(const ofs_world *world, const instance *self) {
    return pool_at(&world->pool, self->op_list);
}

static inline instance_view view_instance(const ofs_world *world, instance *self) {
    const op_list *list = op_list_of(world, self);
    const char *home = list->has_timetable ? (const char *)list : (const char *)self;
    const int64_t *times = (const void *)(home + list->timetable_at);
    return (instance_view){self, list, times, (const void *)(times + list->time_count)};
}

static inline const op *next_op_of(const instance_view *view) {
    return &view->list->ops[view->self->next_op];
}

static inline int64_t time_of(const instance_view *view, const op *op) {
    return op->time ? view->times[op->time - 1] : 0;
}

static inline int64_t next_op_time(const ofs_world *world, instance *self) {
    const instance_view view = view_instance(world, self);
    return time_of(&view, next_op_of(&view));
}

static inline bool has_rewind_player(const ofs_world *world, const instance *self) {
    return op_list_of(world, self)->ops[0].code == OP_REWIND_PLAYER;
}

static inline node_id op_target(const instance *self, const op *op) {
    return op->target ? op->target : self->target;
}

// `op` is the one that begins the leaf or the one that ends it. Only the first gives the leaf's start and easing.
static inline leaf_view view_slot(const ofs_world *world, const instance_view *view, const op *op) {
    return (leaf_view){&view->self->slots[op->slot],
                       view->self,
                       op,
                       op->shape,
                       program_at(world, view->actions[op->action]),
                       time_of(view, op),
                       op_target(view->self, op)};
}

static inline leaf_view view_leaf(const ofs_world *world, pool_ref ref) {
    leaf *state = leaf_at(world, ref);
    if (UNLIKELY(state->slot == IN_REWIND_PLAYER)) {
        return ofs_view_rewind_leaf(world, state);
    }
    const instance_view view = view_instance(world, instance_at(world, ref - slot_ref(0, state->slot)));
    return view_slot(world, &view, &view.list->ops[state->op]);
}

static inline double *speed_of(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, slot_ref(ref, op_list_of(world, instance_at(world, ref))->slots));
}

// For the instance of a Repeat.
static inline uint32_t *laps_played_by(const ofs_world *world, instance *self) {
    return (void *)&self->slots[op_list_of(world, self)->slots];
}

static inline pool_ref *siblings_of(const ofs_world *world, const instance *self) {
    return self->parent ? &instance_at(world, self->parent)->forks : &exact_node_at(world, self->owner)->actions;
}

static inline bool instance_ticks(const instance *self) {
    return self->clock.rate != 0;
}

#endif
