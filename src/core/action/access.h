// Reading programs, and counting references to them.
#ifndef OFS_ACTION_ACCESS_H
#define OFS_ACTION_ACCESS_H

#include "action/store.h"
#include "scene/store.h"

static inline program *program_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline const program *child_of(const ofs_world *world, const program *action, int which) {
    return program_at(world, action->spec.child[which]);
}

static inline const void *list_of(const ofs_world *world, const program *action) {
    return action->spec.list ? pool_at(&world->pool, action->spec.list) : NULL;
}

// For a spline or an Animate.
static inline uint32_t list_length(const program *action) {
    return action->spec.list_size /
           (uint32_t)(action->kind == KIND_SPLINE ? sizeof(ofs_point) : sizeof(animation_step));
}

static inline bool kind_has_list(action_kind kind) {
    return kind == KIND_SPLINE || kind == KIND_ANIMATE || kind == KIND_CUSTOM;
}

static inline bool kind_names_node(action_kind kind) {
    return kind == KIND_TARGETED || kind == KIND_FOLLOW;
}

static inline void action_retain(ofs_world *world, pool_ref ref) {
    program_at(world, ref)->references++;
}

static inline void action_release(ofs_world *world, pool_ref ref) {
    if (--program_at(world, ref)->references == 0) {
        ofs_free_action(world, ref);
    }
}

// A handle's low half is a place among the autoreleased or the kept actions, plus 1; its high half is a stamp.
static inline ofs_action action_handle(const ofs_world *world, uint32_t stamp, uint32_t place) {
    return (ofs_action){(uint64_t)(stamp + world->salt) << 32 | (place + 1)};
}

// The handle for a builder's result. If that is 0, the refusal just noted is remembered as the cause.
static inline ofs_action built(ofs_world *world, pool_ref ref) {
    if (UNLIKELY(!ref)) {
        ofs_note_failed_builder(world);
        return (ofs_action){0};
    }
    return action_handle(world, world->actions->epoch, program_at(world, ref)->lease);
}

// The program behind a handle; or 0, with the cause noted as a refusal.
static inline pool_ref open_action(ofs_world *world, ofs_action handle) {
    if (UNLIKELY(world_status(world))) {
        return 0;
    }
    const action_store *store = world->actions;
    uint32_t place = (uint32_t)handle.id - 1;
    bool autoreleased = place < store->autoreleased.count && action_handle(world, store->epoch, place).id == handle.id;
    return autoreleased ? store->autoreleased.items[place] : ofs_open_kept_action(world, handle);
}

#endif
