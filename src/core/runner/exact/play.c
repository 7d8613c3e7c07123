// Playing an instance's ops. Each step returns whether the instance may go on; if not, it is asleep or gone.
#include "action/effects.h"
#include "action/host.h"
#include "action/labels.h"
#include "runner/exact/plain_leaves.h"
#include "runner/exact/rewind_node.h"

static inline bool sleep_until(ofs_world *world, pool_ref ref, int64_t time) {
    instance_at(world, ref)->wakeup.flags |= time > world->exact->now ? INSTANCE_LAP_TOOK_TIME : 0;
    set_wakeup(world, ref, time);
    return false;
}

static bool sleep_until_next_tick(ofs_world *world, pool_ref ref) {
    instance_at(world, ref)->wakeup.flags |= INSTANCE_WAITS_FOR_TICK;
    set_wakeup_for_next_tick(world, ref);
    return false;
}

// Whether a callback has made something due that comes before the instance's next op.
static bool must_yield(ofs_world *world, const instance *self) {
    exact_state *exact = world->exact;
    if (exact->scene_steps.count || world->director->paused) {
        return true;
    }
    pool_ref first = first_wakeup_by(world, &exact->timeline, exact->now);
    return first && wakeup_at(world, first)->order < self->wakeup.order;
}

// The instance has called back as the `current` one.
static bool may_go_on(ofs_world *world, pool_ref ref) {
    if (!world->exact->current || world->halted) {
        return false;
    }
    instance *self = instance_at(world, ref);
    // Pausing, or a change of speed, has already settled when the instance wakes next.
    if (wakeup_is_set(&self->wakeup) || (self->wakeup.flags & INSTANCE_PAUSED)) {
        return false;
    }
    if (!must_yield(world, self)) {
        return true;
    }
    bool rewinds = op_list_of(world, self)->ops[self->next_op].code == OP_REWIND_PLAYER;
    int64_t due = rewinds ? world->exact->now : clock_outer_at(&self->clock, next_op_time(world, self));
    return sleep_until(world, ref, flicks_max(due, world->exact->now));
}

static bool perform(ofs_world *world, pool_ref ref, const program *instant, node_id target) {
    note_writer(world, instant, target);
    if (!instant_calls_back(shape_of(world, instant))) {
        ofs_perform_instant(world, instant, target);
        return true;
    }
    world->exact->current = ref;
    ofs_perform_instant(world, instant, target);
    return may_go_on(world, ref);
}

OUT_OF_LINE static bool start_or_stop_host(ofs_world *world, pool_ref ref, const program *action, node_id target,
                                           bool starts, double progress) {
    world->exact->current = ref;
    ofs_call_host_action(world, action, target, starts ? HOST_START : HOST_UPDATE | HOST_STOP, progress, 0);
    return may_go_on(world, ref);
}

static bool finish(ofs_world *world, pool_ref ref) {
    instance *self = instance_at(world, ref);
    pool_ref parent_ref = self->parent;
    if (UNLIKELY(has_rewind_player(world, self))) {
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
    if (shape_of(world, program_at(world, self->action))->kind == KIND_SPEED) {
        parent->clock = (scaled_clock){world->exact->now, 0, parent->clock.rate};
    } else {
        parent->clock = self->clock;
        clock_restart_at(&parent->clock, next_op_time(world, self));
    }
    parent->wakeup.flags |= self->wakeup.flags & INSTANCE_LAP_TOOK_TIME;
    ofs_free_instance(world, ref, true);
    if (parent->forks) {
        return false;
    }
    parent->next_op++;
    return sleep_until(world, parent_ref, world->exact->now);
}

static bool end_lap(ofs_world *world, pool_ref ref, instance *self, const action_shape *shape, int64_t length) {
    bool forever = shape->kind == KIND_FOREVER;
    if (!forever && (shape->kind != KIND_REPEAT || ++*laps_played_by(world, self) >= shape->count)) {
        return finish(world, ref);
    }
    bool took_time = length > 0 || (self->wakeup.flags & INSTANCE_LAP_TOOK_TIME);
    clock_restart_at(&self->clock, length);
    self->next_op = 0;
    if (forever) {
        self->wakeup.flags &= (uint8_t)~INSTANCE_LAP_TOOK_TIME;
    }
    return forever && !took_time ? sleep_until_next_tick(world, ref) : spend_work(world, work_of(shape));
}

OUT_OF_LINE static bool follow(ofs_world *world, pool_ref ref, instance *self) {
    const program *action = program_at(world, self->action);
    note_writer(world, action, self->target);
    ofs_perform_follow(world, action, self->target);
    if (node_at(world, shape_of(world, action)->subject)->running) {
        self->wakeup.flags |= INSTANCE_LAP_TOOK_TIME | INSTANCE_WAITS_FOR_TICK;
        set_wakeup_for_coming_tick(world, ref);
        return false;
    }
    self->next_op++;
    return true;
}

OUT_OF_LINE static bool play_rewind_player(ofs_world *world, pool_ref ref, instance *self) {
    const rewind_node *caller = ofs_play_rewind_player(world, ref);
    if (caller && caller->shape->kind == KIND_HOST) {
        double progress = caller->state == REWIND_NODE_WAITING ? 0 : caller->ended_at;
        return start_or_stop_host(world, ref, caller->action, caller->target, caller->fired, progress);
    }
    if (caller) {
        return perform(world, ref, caller->action, caller->target);
    }
    const rewind_player *player = rewind_player_of(world, ref);
    if (world->halted) {
        return false;
    }
    if (player->time >= action_flicks(world, program_at(world, self->action))) {
        self->next_op++;
        return true;
    }
    ofs_arm_sampler(world, ref);
    return sleep_until(world, ref, flicks_max(clock_outer_at(&self->clock, player->wake_time), world->exact->now));
}

static inline void begin(ofs_world *world, pool_ref ref, const instance_view *view, const op *op) {
    view->self->slots[op->slot] = (leaf){.op = view->self->next_op & NO_OP, .slot = (uint8_t)op->slot};
    const leaf_view leaf = view_slot(world, view, op);
    if (!begin_plain_leaf(world, slot_ref(ref, op->slot), &leaf)) {
        ofs_begin_leaf(world, slot_ref(ref, op->slot));
    }
}

static inline void end(ofs_world *world, pool_ref ref, const instance_view *view, const op *op) {
    const leaf_view leaf = view_slot(world, view, op);
    if (!end_plain_leaf(world, &leaf)) {
        ofs_end_leaf(world, slot_ref(ref, op->slot), 1, true);
    }
    leaf.state->op = NO_OP;
}

void ofs_begin_instance(ofs_world *world, pool_ref ref) {
    const instance_view view = view_instance(world, instance_at(world, ref));
    begin(world, ref, &view, next_op_of(&view));
    view.self->next_op++;
    sleep_until(world, ref, world->exact->now + time_of(&view, next_op_of(&view)));
}

static bool play_op(ofs_world *world, pool_ref ref, const instance_view *view, const op *op) {
    instance *self = view->self;
    switch (op->code) {
    case OP_BEGIN:
        begin(world, ref, view, op);
        break;
    case OP_END:
        end(world, ref, view, op);
        break;
    case OP_INSTANT:
        self->next_op++;
        return perform(world, ref, program_at(world, view->actions[op->action]), op_target(self, op));
    case OP_START_HOST:
    case OP_STOP_HOST:
        self->next_op++;
        return start_or_stop_host(world, ref, program_at(world, view->actions[op->action]), op_target(self, op),
                                  op->code == OP_START_HOST, 1);
    case OP_FORK:
        ofs_start_fork(world, ref, view->actions[op->action], op_target(self, op), op->place);
        break;
    case OP_JOIN:
        return false;
    case OP_FOLLOW:
        return follow(world, ref, self);
    case OP_REWIND_PLAYER:
        return play_rewind_player(world, ref, self);
    default:
        return end_lap(world, ref, self, op->shape, time_of(view, op));
    }
    self->next_op++;
    return true;
}

void ofs_wake_instance(ofs_world *world, pool_ref ref) {
    const instance_view view = view_instance(world, instance_at(world, ref));
    instance *self = view.self;
    if (self->wakeup.flags & INSTANCE_WAITS_FOR_TICK) {
        self->wakeup.flags &= (uint8_t)~INSTANCE_WAITS_FOR_TICK;
        self->clock = (scaled_clock){world->exact->now, 0, self->clock.rate};
    }
    for (bool goes_on = true; goes_on;) {
        const op *op = next_op_of(&view);
        int64_t due = clock_outer_at(&self->clock, time_of(&view, op));
        goes_on = due > world->exact->now ? sleep_until(world, ref, due) : play_op(world, ref, &view, op);
    }
}
