// An easing around steps is sampled in every tick. In most ticks no part of it begins or ends, and then its rewind
// nodes only take the new time, without the winding of rewind_player.c.
#include "runner/exact/rewind_node.h"

void ofs_arm_sampler(ofs_world *world, pool_ref instance_ref) {
    const instance *instance = instance_at(world, instance_ref);
    if (!instance_ticks(instance)) {
        cancel_wakeup(world, slot_ref(instance_ref, 0));
    } else if ((shape_of(world, program_at(world, instance->action))->traits & TRAIT_SAMPLED) &&
               !wakeup_is_set(&rewind_player_of(world, instance_ref)->sampler)) {
        set_wakeup_for_coming_tick(world, slot_ref(instance_ref, 0));
    }
}

enum {
    MAX_RUNNING_PARTS = 32,
};

// The rewind nodes that are running throughout a stretch of their warp's time.
typedef struct stretch {
    int64_t from, to; // In order.
    rewind_node *running[MAX_RUNNING_PARTS];
    size_t count;
} stretch;

// False if a part begins or ends in the stretch, or if a running one has a time of its own.
static bool find_running(const ofs_world *world, pool_ref ref, stretch *stretch) {
    rewind_node *self = ref ? rewind_node_at(world, ref) : NULL;
    if (!self || stretch->to < self->start || stretch->from > self->start + self->flicks) {
        return true; // One that does not exist yet begins only where another ends.
    }
    if (stretch->from <= self->start || stretch->to >= self->start + self->flicks || rewind_node_warps_time(self) ||
        stretch->count == MAX_RUNNING_PARTS) {
        return false;
    }
    stretch->running[stretch->count++] = self;
    return find_running(world, self->child[0], stretch) && find_running(world, self->child[1], stretch);
}

// False, with nothing changed, if the rewind player must be wound.
static bool pass_time(ofs_world *world, pool_ref instance_ref) {
    rewind_player *player = rewind_player_of(world, instance_ref);
    const wakeup *end = wakeup_at(world, instance_ref);
    if (!player->root || player->wake_time <= player->time || !wakeup_is_set(end) || end->time <= world->exact->now) {
        return false;
    }
    rewind_node *ease = rewind_node_at(world, player->root);
    const int64_t time = ofs_rewind_player_time(world, instance_ref);
    if (ease->shape->kind != KIND_EASE || !ease->fixed || time >= ease->flicks) {
        return false;
    }
    const double eased = ofs_warped_time(world, ease, (double)time);
    if (!isfinite(eased)) {
        return false;
    }
    const int64_t cursor = flicks_max(flicks_min(flicks_nearest(eased), ease->flicks + 1), -1);
    stretch stretch;
    stretch.from = flicks_min(cursor, ease->cursor);
    stretch.to = flicks_max(cursor, ease->cursor);
    stretch.count = 0;
    if (!find_running(world, ease->child[0], &stretch)) {
        return false;
    }
    for (size_t i = 0; i < stretch.count; i++) {
        stretch.running[i]->visited = cursor - stretch.running[i]->start;
    }
    player->time = ease->visited = time;
    ease->cursor = cursor;
    ease->shown = eased;
    world->values_lag = true;
    return true;
}

void ofs_wake_sampler(ofs_world *world, pool_ref instance_ref) {
    if (pass_time(world, instance_ref)) {
        ofs_arm_sampler(world, instance_ref);
    } else {
        cancel_wakeup(world, instance_ref);
        ofs_wake_instance(world, instance_ref);
    }
}
