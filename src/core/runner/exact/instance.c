// Starting, stopping, pausing and pacing instances.
#include "runner/exact/instance.h"

#include "runner/exact/leaves.h"
#include "runner/exact/playbacks.h"
#include "runner/exact/rewind_player.h"

typedef void leaf_visitor(ofs_world *world, pool_ref leaf_ref);

// Nested speeds multiply.
static double rate_of(const ofs_world *world, pool_ref ref) {
    const instance *self = instance_at(world, ref);
    double rate = self->parent ? instance_at(world, self->parent)->clock.rate : !(self->wakeup.flags & INSTANCE_PAUSED);
    if (program_at(world, self->action)->kind == KIND_SPEED) {
        rate = fmin(rate * *speed_of(world, ref), FASTEST_RATE);
    }
    return rate < SLOWEST_RATE ? 0 : rate;
}

// A MoveBy captures nothing and adds 0 at first. If that is all that is due, the instance need not queue for its turn.
static bool starts_unseen(const op_list *op_list) {
    const op *first = &op_list->ops[0];
    return first->code == OP_BEGIN && first->time == 0 && first->action->spec.type == ACTION_MOVE_BY &&
           op_list->ops[1].time > 0;
}

void ofs_start_instance(ofs_world *world, pool_ref action_ref, node_id owner, node_id target, pool_ref parent,
                        uint64_t order, pool_ref record) {
    program *action = program_at(world, action_ref);
    const op_list *op_list = action->op_list ? op_list_of(world, action) : ofs_compile(world, action_ref);
    pool_ref ref = op_list ? take_or_halt(world, op_list->instance_size) : 0;
    if (!ref) {
        return;
    }
    bool live = node_is_live(node_at(world, owner));
    instance *fresh = instance_at(world, ref);
    *fresh = (instance){
        .wakeup = {.kind = WAKEUP_INSTANCE, .flags = live ? 0 : INSTANCE_PAUSED, .order = order},
        .next_op = op_list->ops,
        .clock = {world->exact->now, 0, live},
        .action = action_ref,
        .owner = owner,
        .target = target,
        .parent = parent,
    };
    for (uint32_t i = 0; i < op_list->slots; i++) {
        fresh->slots[i].op = NULL;
    }
    if (action->kind == KIND_SPEED) {
        *speed_of(world, ref) = action->spec.number;
        fresh->clock.rate = rate_of(world, ref);
    } else if (parent) {
        // Going on with the parent's clock, not a new one from now, keeps rounding from building up under a Speed.
        fresh->clock = instance_at(world, parent)->clock;
        clock_restart_at(&fresh->clock, instance_at(world, parent)->next_op->time);
    }
    if (op_list->ops[0].code == OP_REWIND_PLAYER) {
        ofs_init_rewind_player(world, ref);
    }
    action->references++;
    list_append(&world->pool, siblings_of(world, fresh), ref, offsetof(instance, siblings));
    if (!parent) {
        fresh->record = ofs_begin_run(world, owner, action_ref, ref, record);
        ofs_start_run_clock(world, fresh->record, !live);
    }
    if (live && !parent && action->kind != KIND_SPEED && starts_unseen(op_list)) {
        ofs_begin_instance(world, ref);
    } else if (live) {
        set_wakeup(world, &world->exact->timeline, ref, world->exact->now);
    }
}

void ofs_exact_start_run(ofs_world *world, node_id id, pool_ref action, pool_ref record) {
    if (spend_work(world, work_of(program_at(world, action)))) {
        ofs_start_instance(world, action, id, id, 0, next_order(world), record);
    }
}

void ofs_free_instance(ofs_world *world, pool_ref ref, bool finished) {
    const instance *ended = instance_at(world, ref);
    pool_ref action_ref = ended->action;
    const program *action = program_at(world, action_ref);
    const op_list *op_list = op_list_of(world, action);
    if (op_list->ops[0].code == OP_REWIND_PLAYER) {
        ofs_free_rewind_player(world, ref);
    }
    list_remove(&world->pool, siblings_of(world, ended), ref, offsetof(instance, siblings));
    if (!ended->parent) {
        ofs_stop_run_clock(world, ended->record, finished);
        ofs_end_run(world, ended->owner, action_ref, ended->record, finished, world->callback_depth > 0);
    }
    if (world->exact->current == ref) {
        world->exact->current = 0;
    }
    pool_give(&world->pool, ref, op_list->instance_size);
    action_release(world, action_ref);
}

static void each_leaf(ofs_world *world, pool_ref ref, leaf_visitor *visit) {
    const instance *instance = instance_at(world, ref);
    const op_list *op_list = op_list_of_instance(world, instance);
    if (op_list->ops[0].code == OP_REWIND_PLAYER) {
        ofs_each_rewind_player_leaf(world, ref, visit);
    }
    for (uint32_t i = 0; i < op_list->slots; i++) {
        if (instance->slots[i].op) {
            visit(world, slot_ref(ref, i));
        }
    }
}

static void stop_instance(ofs_world *world, pool_ref ref) {
    while (instance_at(world, ref)->forks) {
        stop_instance(world, instance_at(world, ref)->forks);
    }
    each_leaf(world, ref, ofs_stop_leaf);
    cancel_wakeup(world, ref);
    ofs_free_instance(world, ref, false);
}

void ofs_exact_stop_run(ofs_world *world, pool_ref ref) {
    stop_instance(world, ref);
    ofs_finish_stopping(world);
}

void ofs_exact_stop_all(ofs_world *world, node_id id) {
    while (node_at(world, id)->actions) {
        stop_instance(world, node_at(world, id)->actions);
    }
    ofs_finish_stopping(world);
}

static void retrack_leaf(ofs_world *world, pool_ref leaf_ref) {
    const leaf *leaf = leaf_at(world, leaf_ref);
    node_id id = op_target(instance_at(world, leaf->instance), leaf->op);
    ofs_show_leaves(world, id);
    ofs_retrack_node(world, id);
}

void ofs_retrack_instance(ofs_world *world, pool_ref ref) {
    each_leaf(world, ref, retrack_leaf);
}

// Reads the clock at the present instant, and lets it go on from there at the rate that it should now have.
static void reset_clock(ofs_world *world, pool_ref ref, int64_t wake_time) {
    scaled_clock *clock = &instance_at(world, ref)->clock;
    int64_t now = world->exact->now;
    bool due = clock_outer_at(clock, wake_time) <= now;
    *clock =
        (scaled_clock){now, due ? wake_time : flicks_min(clock_inner_at(clock, now), wake_time), rate_of(world, ref)};
}

static void repace(ofs_world *world, pool_ref ref, bool paused) {
    instance *self = instance_at(world, ref);
    bool was_paused = self->wakeup.flags & INSTANCE_PAUSED;
    self->wakeup.flags =
        (uint8_t)(paused ? self->wakeup.flags | INSTANCE_PAUSED : self->wakeup.flags & ~INSTANCE_PAUSED);
    if (paused == was_paused && rate_of(world, ref) == self->clock.rate) {
        return;
    }
    bool is_rewind_player = self->next_op->code == OP_REWIND_PLAYER;
    int64_t wake_time = is_rewind_player ? rewind_player_of(world, ref)->wake_time : self->next_op->time;
    reset_clock(world, ref, wake_time);
    for (pool_ref fork = self->forks; fork; fork = instance_at(world, fork)->siblings.next) {
        repace(world, fork, paused);
    }
    bool waits_for_tick = self->wakeup.flags & INSTANCE_WAITS_FOR_TICK;
    if (paused || !waits_for_tick) {
        cancel_wakeup(world, ref);
    }
    bool joining = self->forks && self->next_op->code == OP_JOIN;
    if (!paused && !joining && !self->wakeup.chain) {
        if (waits_for_tick) {
            set_wakeup_for_next_tick(world, ref);
        } else {
            set_wakeup(world, &world->exact->timeline, ref, clock_outer_at(&self->clock, wake_time));
        }
    }
    if (is_rewind_player) {
        ofs_arm_sampler(world, ref);
    }
    ofs_retrack_instance(world, ref);
}

void ofs_pause_instances(ofs_world *world, node_id id, bool paused) {
    for (pool_ref ref = node_at(world, id)->actions; ref; ref = instance_at(world, ref)->siblings.next) {
        count_turns(world, 4);
        ofs_pause_run_clock(world, instance_at(world, ref)->record, paused);
        repace(world, ref, paused);
    }
    CALL_SYSTEMS(world, actions_paused, world, id, paused)
}

// Whole actions come before their parts.
static pool_ref find_speed(ofs_world *world, pool_ref first, int32_t tag) {
    for (pool_ref ref = first; ref; ref = instance_at(world, ref)->siblings.next) {
        const program *action = program_at(world, instance_at(world, ref)->action);
        count_turns(world, 2);
        if (action->kind == KIND_SPEED && has_tag(action, tag)) {
            return ref;
        }
    }
    pool_ref found = 0;
    for (pool_ref ref = first; ref && !found; ref = instance_at(world, ref)->siblings.next) {
        found = find_speed(world, instance_at(world, ref)->forks, tag);
    }
    return found;
}

void ofs_exact_set_run_speed(ofs_world *world, pool_ref ref, double speed) {
    *speed_of(world, ref) = speed;
    repace(world, ref, instance_at(world, ref)->wakeup.flags & INSTANCE_PAUSED);
}

void ofs_exact_set_tagged_speed(ofs_world *world, node_id id, int32_t tag, double speed) {
    pool_ref ref = find_speed(world, node_at(world, id)->actions, tag);
    if (ref) {
        ofs_exact_set_run_speed(world, ref, speed);
    }
}
