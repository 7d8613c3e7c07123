// Playing an instance's ops. Each step returns whether the instance may go on; if not, it is asleep or gone.
#include "action/effects.h"
#include "action/host.h"
#include "action/labels.h"
#include "runner/exact/lerp_fast_path.h"
#include "runner/exact/rewind_node.h"

static inline bool sleep_until(ofs_world *world, pool_ref ref, int64_t time) {
    instance_at(world, ref)->wakeup.flags |= time > world->exact->now ? INSTANCE_LAP_TOOK_TIME : 0;
    set_wakeup(world, &world->exact->timeline, ref, time);
    return false;
}

static bool sleep_until_next_tick(ofs_world *world, pool_ref ref) {
    instance_at(world, ref)->wakeup.flags |= INSTANCE_WAITS_FOR_TICK;
    set_wakeup_for_next_tick(world, ref);
    return false;
}

// Whether a callback has made something due that comes before the instance's next op.
static bool must_yield(const ofs_world *world, const instance *self) {
    const exact_state *exact = world->exact;
    if (exact->scene_steps.count || world->director->paused) {
        return true;
    }
    return queue_first_time(&exact->timeline) <= exact->now && exact->timeline.heap.items[0].order < self->wakeup.order;
}

// The instance has called back as the `current` one.
static bool may_go_on(ofs_world *world, pool_ref ref) {
    if (!world->exact->current || world->halted) {
        return false;
    }
    const instance *self = instance_at(world, ref);
    // Pausing, or a change of speed, has already settled when the instance wakes next.
    if (self->wakeup.chain || (self->wakeup.flags & INSTANCE_PAUSED)) {
        return false;
    }
    if (!must_yield(world, self)) {
        return true;
    }
    int64_t due =
        self->next_op->code == OP_REWIND_PLAYER ? world->exact->now : clock_outer_at(&self->clock, self->next_op->time);
    return sleep_until(world, ref, flicks_max(due, world->exact->now));
}

static bool perform(ofs_world *world, pool_ref ref, const program *instant, node_id target) {
    note_writer(world, instant, target);
    if (!instant_calls_back(instant)) {
        ofs_perform_instant(world, instant, target);
        return true;
    }
    world->exact->current = ref;
    ofs_perform_instant(world, instant, target);
    return may_go_on(world, ref);
}

OUT_OF_LINE static bool start_or_stop_host(ofs_world *world, pool_ref ref, const op *op, bool starts, double progress) {
    node_id target = op_target(instance_at(world, ref), op);
    world->exact->current = ref;
    ofs_call_host_action(world, op->action, target, starts ? HOST_START : HOST_UPDATE | HOST_STOP, progress, 0);
    return may_go_on(world, ref);
}

static bool finish(ofs_world *world, pool_ref ref) {
    const instance *self = instance_at(world, ref);
    pool_ref parent_ref = self->parent;
    if (UNLIKELY(op_list_of_instance(world, self)->ops[0].code == OP_REWIND_PLAYER)) {
        // All its leaves have ended by now, unless it came from a forged snapshot.
        ofs_each_rewind_player_leaf(world, ref, ofs_stop_leaf);
        ofs_finish_stopping(world);
    }
    if (!parent_ref) {
        ofs_free_instance(world, ref, true);
        return false;
    }
    // The parent goes on from the instant at which its last fork ends.
    instance *parent = instance_at(world, parent_ref);
    if (program_at(world, self->action)->kind == KIND_SPEED) {
        parent->clock = (scaled_clock){world->exact->now, 0, parent->clock.rate};
    } else {
        parent->clock = self->clock;
        clock_restart_at(&parent->clock, self->next_op->time);
    }
    parent->wakeup.flags |= self->wakeup.flags & INSTANCE_LAP_TOOK_TIME;
    ofs_free_instance(world, ref, true);
    if (parent->forks) {
        return false;
    }
    parent->next_op++;
    return sleep_until(world, parent_ref, world->exact->now);
}

static bool end_lap(ofs_world *world, pool_ref ref, instance *self) {
    const program *action = self->next_op->action;
    bool forever = action->kind == KIND_FOREVER;
    if (!forever && (action->kind != KIND_REPEAT || ++self->laps >= action->spec.count)) {
        return finish(world, ref);
    }
    bool took_time = self->next_op->time > 0 || (self->wakeup.flags & INSTANCE_LAP_TOOK_TIME);
    clock_restart_at(&self->clock, self->next_op->time);
    self->next_op = op_list_of(world, action)->ops;
    if (forever) {
        self->wakeup.flags &= (uint8_t)~INSTANCE_LAP_TOOK_TIME;
    }
    return forever && !took_time ? sleep_until_next_tick(world, ref) : spend_work(world, work_of(action));
}

OUT_OF_LINE static bool follow(ofs_world *world, pool_ref ref, instance *self) {
    const program *action = self->next_op->action;
    note_writer(world, action, self->target);
    ofs_perform_follow(world, action, self->target);
    if (node_at(world, action->spec.subject)->running) {
        self->wakeup.flags |= INSTANCE_LAP_TOOK_TIME | INSTANCE_WAITS_FOR_TICK;
        set_wakeup_for_coming_tick(world, ref);
        return false;
    }
    self->next_op++;
    return true;
}

OUT_OF_LINE static bool play_rewind_player(ofs_world *world, pool_ref ref, instance *self) {
    const op *instant = ofs_play_rewind_player(world, ref);
    if (instant && instant->action->kind == KIND_HOST) {
        const rewind_node *host = rewind_node_of_op(instant);
        return start_or_stop_host(world, ref, instant, host->fired,
                                  host->state == REWIND_NODE_WAITING ? 0 : host->ended_at);
    }
    if (instant) {
        return perform(world, ref, instant->action, instant->target);
    }
    const rewind_player *rewind_player = rewind_player_of(world, ref);
    if (world->halted) {
        return false;
    }
    if (rewind_player->time >= self->next_op->action->flicks) {
        self->next_op++;
        return true;
    }
    ofs_arm_sampler(world, ref);
    return sleep_until(world, ref,
                       flicks_max(clock_outer_at(&self->clock, rewind_player->wake_time), world->exact->now));
}

static inline void begin(ofs_world *world, pool_ref ref, instance *self, const op *op) {
    self->slots[op->slot] = (leaf){.op = op, .instance = ref};
    if (!begin_line(world, self, slot_ref(ref, op->slot), &self->slots[op->slot], op_target(self, op))) {
        ofs_begin_leaf(world, slot_ref(ref, op->slot), op_target(self, op));
    }
}

void ofs_begin_instance(ofs_world *world, pool_ref ref) {
    instance *self = instance_at(world, ref);
    begin(world, ref, self, self->next_op++);
    sleep_until(world, ref, world->exact->now + self->next_op->time);
}

static bool play_op(ofs_world *world, pool_ref ref, instance *self) {
    const op *op = self->next_op;
    switch (op->code) {
    case OP_BEGIN:
        begin(world, ref, self, op);
        break;
    case OP_END:
        if (!end_line(world, slot_ref(ref, op->slot), &self->slots[op->slot], op_target(self, op))) {
            ofs_end_leaf(world, slot_ref(ref, op->slot), op_target(self, op), 1, true);
        }
        self->slots[op->slot].op = NULL;
        break;
    case OP_INSTANT:
        self->next_op++;
        return perform(world, ref, op->action, op_target(self, op));
    case OP_START_HOST:
    case OP_STOP_HOST:
        self->next_op++;
        return start_or_stop_host(world, ref, op, op->code == OP_START_HOST, 1);
    case OP_FORK:
        ofs_start_instance(world, op->forked, self->owner, op_target(self, op), ref, self->wakeup.order + op->place, 0);
        break;
    case OP_JOIN:
        return false;
    case OP_FOLLOW:
        return follow(world, ref, self);
    case OP_REWIND_PLAYER:
        return play_rewind_player(world, ref, self);
    default:
        return end_lap(world, ref, self);
    }
    self->next_op++;
    return true;
}

void ofs_wake_instance(ofs_world *world, pool_ref ref) {
    instance *self = instance_at(world, ref);
    if (self->wakeup.flags & INSTANCE_WAITS_FOR_TICK) {
        self->wakeup.flags &= (uint8_t)~INSTANCE_WAITS_FOR_TICK;
        self->clock = (scaled_clock){world->exact->now, 0, self->clock.rate};
    }
    do {
        int64_t due = clock_outer_at(&self->clock, self->next_op->time);
        if (due > world->exact->now) {
            sleep_until(world, ref, due);
            return;
        }
    } while (play_op(world, ref, self));
}
