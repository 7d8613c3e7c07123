// Reading programs, and counting references to them.
#ifndef OFS_ACTION_ACCESS_H
#define OFS_ACTION_ACCESS_H

#include "action/store.h"
#include "scene/store.h"

static inline program *program_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline const action_shape *shape_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline const action_shape *shape_of(const ofs_world *world, const program *action) {
    return shape_at(world, action->shape);
}

static inline const program *child_of(const ofs_world *world, const program *action, int which) {
    return program_at(world, action->child[which]);
}

// For a kind that has a list.
static inline const void *list_of(const ofs_world *world, const program *action) {
    return action->list ? pool_at(&world->pool, action->list) : NULL;
}

// For a spline or an Animate.
static inline uint32_t list_length(const action_shape *shape) {
    return shape->kind == KIND_SPLINE ? shape->list_size / (uint32_t)sizeof(ofs_point)
                                      : shape->list_size / (uint32_t)sizeof(animation_step);
}

static inline action_duration stored_duration(const action_shape *shape, const program *action) {
    action_duration duration;
    memcpy(&duration, (const char *)action + shape->duration_at, sizeof duration);
    return duration;
}

// For a program whose duration does not come from its children.
static inline int64_t own_flicks(const action_shape *shape, const program *action) {
    if (shape->duration_source == DURATION_NUMBER) {
        return flicks_of(action->number);
    }
    return shape->duration_source == DURATION_STORED ? stored_duration(shape, action).flicks : FLICKS_NEVER;
}

int64_t ofs_flicks_of_children(const ofs_world *world, const action_shape *shape, const program *action);

// The duration under `standard`.
static inline int64_t action_flicks(const ofs_world *world, const program *action) {
    const action_shape *shape = shape_of(world, action);
    return shape->duration_source == DURATION_CHILDREN ? ofs_flicks_of_children(world, shape, action)
                                                       : own_flicks(shape, action);
}

// The engines replace a duration that is too short to divide by.
static inline float usable_seconds(const profile_rules *rules, float seconds) {
    return fabsf(seconds) <= rules->tiny_duration ? rules->min_duration : seconds;
}

// The duration in the engines.
static inline float action_seconds(const ofs_world *world, const program *action) {
    const action_shape *shape = shape_of(world, action);
    bool wraps = shape->duration_source == DURATION_CHILDREN;
    if (wraps) {
        action = child_of(world, action, 0);
        shape = shape_of(world, action);
    }
    if (shape->duration_source == DURATION_NUMBER) {
        return usable_seconds(world->rules, (float)action->number);
    }
    float seconds = shape->duration_source == DURATION_STORED ? stored_duration(shape, action).seconds : 0;
    return wraps ? usable_seconds(world->rules, seconds) : seconds;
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

// The handle for a builder's result, which must be the last program that was made. If it is 0, the refusal just noted
// is remembered as the cause.
static inline ofs_action built(ofs_world *world, pool_ref ref) {
    if (UNLIKELY(!ref || !world)) {
        ofs_note_failed_builder(world);
        return (ofs_action){0};
    }
    return action_handle(world, world->actions->epoch, world->actions->autoreleased.count - 1);
}

// The program behind a handle; or 0, with the cause noted as a refusal.
static inline pool_ref open_action(ofs_world *world, ofs_action handle) {
    if (UNLIKELY(world_status(world))) {
        return 0;
    }
    const action_store *store = world->actions;
    uint32_t place = (uint32_t)handle.id - 1;
    bool is_recent = place < store->autoreleased.count && action_handle(world, store->epoch, place).id == handle.id;
    return is_recent ? *autoreleased_at(&store->autoreleased, place) : ofs_open_kept_action(world, handle);
}

#endif
