// Starting, stopping, pausing and pacing instances.
#include "runner/exact/instance.h"

#include "runner/exact/leaves.h"
#include "runner/exact/playbacks.h"
#include "runner/exact/rewind_player.h"
#include "runner/exact/speeds.h"

typedef void leaf_visitor(ofs_world *world, pool_ref leaf_ref);

// Nested speeds multiply.
static double rate_of(const ofs_world *world, pool_ref ref) {
    const instance *self = instance_at(world, ref);
    double rate = self->parent ? instance_at(world, self->parent)->clock.rate : !(self->wakeup.flags & INSTANCE_PAUSED);
    if (shape_of(world, program_at(world, self->action))->kind == KIND_SPEED) {
        rate = fmin(rate * *speed_of(world, ref), FASTEST_RATE);
    }
    return rate < SLOWEST_RATE ? 0 : rate;
}

static pool_ref *recent_instance_of(const ofs_world *world, pool_ref action) {
    return &world->exact->recent_instances[(mix_hash(0, action) >> 32) % RECENT_INSTANCES];
}

// As ofs_compile().
static pool_ref find_op_list(ofs_world *world, pool_ref action, const void **timetable) {
    pool_ref recent = *recent_instance_of(world, action);
    instance *other = recent ? instance_at(world, recent) : NULL;
    if (!other || other->action != action) {
        return ofs_compile(world, &world->exact->ops, action, timetable);
    }
    *timetable = view_instance(world, other).times;
    ((interned *)pool_at(&world->pool, other->op_list))->references++;
    return other->op_list;
}

pool_ref ofs_add_instance(ofs_world *world, const instance *draft) {
    const void *timetable = NULL;
    pool_ref list_ref = find_op_list(world, draft->action, &timetable);
    const op_list *list = list_ref ? pool_at(&world->pool, list_ref) : NULL;
    pool_ref ref = list ? take_or_halt(world, list->instance_size) : 0;
    if (!ref) {
        return 0;
    }
    instance *fresh = instance_at(world, ref);
    *fresh = *draft;
    fresh->op_list = list_ref;
    count_turns(world, 2 * (uint64_t)list->op_count);
    if (program_at(world, draft->action)->references > 1) {
        *recent_instance_of(world, draft->action) = ref;
    }
    for (uint32_t i = 0; i < list->slots; i++) {
        fresh->slots[i] = (leaf){.op = NO_OP};
    }
    if (list->ops[list->op_count - 1].shape->kind == KIND_REPEAT) {
        *laps_played_by(world, fresh) = 0;
    }
    if (!list->has_timetable) {
        memcpy((char *)fresh + list->timetable_at, timetable, timetable_size(list));
    }
    list_append(&world->pool, siblings_of(world, fresh), ref, offsetof(instance, siblings));
    if (fresh->parent) {
        ofs_note_fork_started(world, ref);
    }
    return ref;
}

// The instance is not in the queue yet. 0 if the world has halted for memory.
static pool_ref start_instance(ofs_world *world, pool_ref action_ref, node_id owner, node_id target, pool_ref parent,
                               uint64_t order) {
    bool live = node_is_live(node_at(world, owner));
    const instance draft = {
        .wakeup = {.kind = WAKEUP_INSTANCE, .flags = live ? 0 : INSTANCE_PAUSED, .order = order},
        .clock = {world->exact->now, 0, live},
        .action = action_ref,
        .owner = owner,
        .target = target,
        .parent = parent,
    };
    pool_ref ref = ofs_add_instance(world, &draft);
    if (!ref) {
        return 0;
    }
    instance *fresh = instance_at(world, ref);
    const program *action = program_at(world, action_ref);
    action_retain(world, action_ref);
    if (shape_of(world, action)->kind == KIND_SPEED) {
        *speed_of(world, ref) = action->speed;
        fresh->clock.rate = rate_of(world, ref);
    } else if (parent) {
        // Going on with the parent's clock, not a new one from now, keeps rounding from building up under a Speed.
        fresh->clock = instance_at(world, parent)->clock;
        clock_restart_at(&fresh->clock, next_op_time(world, instance_at(world, parent)));
    }
    if (has_rewind_player(world, fresh)) {
        ofs_init_rewind_player(world, ref);
    }
    return ref;
}

void ofs_start_fork(ofs_world *world, pool_ref parent, pool_ref action, node_id target, uint32_t place) {
    const instance *outer = instance_at(world, parent);
    pool_ref ref = start_instance(world, action, outer->owner, target, parent, outer->wakeup.order + place);
    if (ref && !(wakeup_at(world, ref)->flags & INSTANCE_PAUSED)) {
        set_wakeup(world, ref, world->exact->now);
    }
}

// A MoveBy captures nothing and adds 0 at first. If that is all that is due, the instance need not queue for its turn.
static bool starts_unseen(const ofs_world *world, instance *fresh) {
    const instance_view view = view_instance(world, fresh);
    const op *ops = view.list->ops;
    return ops[0].code == OP_BEGIN && ops[0].time == 0 && ops[0].shape->type == ACTION_MOVE_BY && ops[1].time > 0 &&
           ops[view.list->op_count - 1].shape->kind != KIND_SPEED;
}

void ofs_exact_start_run(ofs_world *world, node_id id, pool_ref action, pool_ref record) {
    bool affordable = spend_work(world, work_of(shape_of(world, program_at(world, action))));
    pool_ref ref = affordable ? start_instance(world, action, id, id, 0, next_order(world)) : 0;
    if (!ref) {
        return;
    }
    instance *fresh = instance_at(world, ref);
    bool paused = fresh->wakeup.flags & INSTANCE_PAUSED;
    fresh->record = ofs_begin_run(world, id, action, ref, record);
    if (fresh->record) {
        ofs_start_run_clock(world, fresh->record, paused);
    }
    if (!paused && starts_unseen(world, fresh)) {
        ofs_begin_instance(world, ref);
    } else if (!paused) {
        set_wakeup(world, ref, world->exact->now);
    }
}

void ofs_free_instance(ofs_world *world, pool_ref ref, bool finished) {
    const instance *ended = instance_at(world, ref);
    const pool_ref action = ended->action;
    const pool_ref list = ended->op_list;
    if (has_rewind_player(world, ended)) {
        ofs_free_rewind_player(world, ref);
    }
    list_remove(&world->pool, siblings_of(world, ended), ref, offsetof(instance, siblings));
    if (ended->record) {
        ofs_stop_run_clock(world, ended->record, finished);
    }
    if (!ended->parent) {
        ofs_end_run(world, ended->owner, action, ended->record, finished, world->callback_depth > 0);
    } else {
        ofs_note_fork_ended(world, ref);
    }
    if (world->exact->current == ref) {
        world->exact->current = 0;
    }
    if (*recent_instance_of(world, action) == ref) {
        *recent_instance_of(world, action) = 0;
    }
    pool_give(&world->pool, ref, op_list_of(world, ended)->instance_size);
    ofs_release_op_list(world, &world->exact->ops, list);
    action_release(world, action);
}

static void each_leaf(ofs_world *world, pool_ref ref, leaf_visitor *visit) {
    const instance *self = instance_at(world, ref);
    if (has_rewind_player(world, self)) {
        ofs_each_rewind_player_leaf(world, ref, visit);
    }
    for (uint32_t i = 0; i < op_list_of(world, self)->slots; i++) {
        if (self->slots[i].op != NO_OP) {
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
    while (exact_node_at(world, id)->actions) {
        stop_instance(world, exact_node_at(world, id)->actions);
    }
    ofs_finish_stopping(world);
}

static void retrack_leaf(ofs_world *world, pool_ref leaf_ref) {
    ofs_leaves_changed(world, view_leaf(world, leaf_ref).target);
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
    bool is_rewind_player = op_list_of(world, self)->ops[self->next_op].code == OP_REWIND_PLAYER;
    int64_t wake_time = is_rewind_player ? rewind_player_of(world, ref)->wake_time : next_op_time(world, self);
    reset_clock(world, ref, wake_time);
    for (pool_ref fork = self->forks; fork; fork = instance_at(world, fork)->siblings.next) {
        repace(world, fork, paused);
    }
    bool waits_for_tick = self->wakeup.flags & INSTANCE_WAITS_FOR_TICK;
    if (paused || !waits_for_tick) {
        cancel_wakeup(world, ref);
    }
    bool joining = self->forks && op_list_of(world, self)->ops[self->next_op].code == OP_JOIN;
    if (!paused && !joining && !wakeup_is_set(&self->wakeup)) {
        if (waits_for_tick) {
            set_wakeup_for_next_tick(world, ref);
        } else {
            set_wakeup(world, ref, clock_outer_at(&self->clock, wake_time));
        }
    }
    if (is_rewind_player) {
        ofs_arm_sampler(world, ref);
    }
    ofs_retrack_instance(world, ref);
}

void ofs_pause_instances(ofs_world *world, node_id id, bool paused) {
    for (pool_ref ref = exact_node_at(world, id)->actions; ref; ref = instance_at(world, ref)->siblings.next) {
        count_turns(world, TURNS_PER_UNIT_OF_WORK);
        ofs_pause_run_clock(world, instance_at(world, ref)->record, paused);
        repace(world, ref, paused);
    }
    CALL_SYSTEMS(world, actions_paused, world, id, paused)
}

void ofs_exact_set_run_speed(ofs_world *world, pool_ref ref, double speed) {
    *speed_of(world, ref) = speed;
    repace(world, ref, instance_at(world, ref)->wakeup.flags & INSTANCE_PAUSED);
}
