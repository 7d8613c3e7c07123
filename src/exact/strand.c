// Starting, stopping, pausing and pacing strands.
#include "exact/strand.h"

#include "exact/leaves.h"
#include "exact/reel.h"

typedef void leaf_visitor(ofs_world *world, heap_ref leaf_ref);

// Nested speeds multiply.
static double rate_of(const ofs_world *world, heap_ref ref) {
    const strand *self = strand_at(world, ref);
    double rate = self->parent ? strand_at(world, self->parent)->clock.rate : !(self->alarm.flags & STRAND_HELD);
    if (program_at(world, self->action)->shape == SHAPE_SPEED) {
        rate = fmin(rate * *speed_of(world, ref), FASTEST_RATE);
    }
    return rate < SLOWEST_RATE ? 0 : rate;
}

// A MoveBy captures nothing and adds 0 at first. If that is all that is due, the strand need not queue for its turn.
static bool starts_unseen(const script *script) {
    const op *first = &script->ops[0];
    return first->code == OP_BEGIN && first->time == 0 && first->action->spec.type == ACTION_MOVE_BY &&
           script->ops[1].time > 0;
}

void ofs_start_strand(ofs_world *world, heap_ref action_ref, node_id owner, node_id target, heap_ref parent,
                      uint64_t order) {
    program *action = program_at(world, action_ref);
    const script *script = action->script ? script_of(world, action) : ofs_compile(world, action_ref);
    heap_ref ref = script ? take_or_halt(world, script->strand_size) : 0;
    if (!ref) {
        return;
    }
    bool live = node_is_live(node_at(world, owner));
    strand *fresh = strand_at(world, ref);
    *fresh = (strand){
        .alarm = {.kind = ALARM_STRAND, .flags = live ? 0 : STRAND_HELD, .order = order},
        .next_op = script->ops,
        .clock = {world->exact.now, 0, live},
        .action = action_ref,
        .owner = owner,
        .target = target,
        .parent = parent,
    };
    for (uint32_t i = 0; i < script->slots; i++) {
        fresh->slots[i].op = NULL;
    }
    if (action->shape == SHAPE_SPEED) {
        *speed_of(world, ref) = action->spec.number;
        fresh->clock.rate = rate_of(world, ref);
    } else if (parent) {
        // Going on with the parent's clock, not a new one from now, keeps rounding from building up under a Speed.
        fresh->clock = strand_at(world, parent)->clock;
        clock_restart_at(&fresh->clock, strand_at(world, parent)->next_op->time);
    }
    if (script->ops[0].code == OP_REEL) {
        ofs_init_reel(world, ref);
    }
    action->references++;
    list_append(&world->heap, siblings_of(world, fresh), ref, offsetof(strand, siblings));
    if (!parent) {
        count_action(world, owner, action);
    }
    if (live && !parent && action->shape != SHAPE_SPEED && starts_unseen(script)) {
        ofs_begin_strand(world, ref);
    } else if (live) {
        set_alarm(world, &world->exact.timeline, ref, world->exact.now);
    }
}

void ofs_exact_run(ofs_world *world, node_id id, heap_ref action) {
    if (spend_work(world, work_of(program_at(world, action)))) {
        ofs_start_strand(world, action, id, id, 0, next_order(world));
    }
}

void ofs_free_strand(ofs_world *world, heap_ref ref) {
    const strand *ended = strand_at(world, ref);
    heap_ref action_ref = ended->action;
    const program *action = program_at(world, action_ref);
    const script *script = script_of(world, action);
    if (script->ops[0].code == OP_REEL) {
        ofs_free_reel(world, ref);
    }
    list_remove(&world->heap, siblings_of(world, ended), ref, offsetof(strand, siblings));
    if (!ended->parent) {
        uncount_action(world, ended->owner, action);
    }
    if (world->exact.current == ref) {
        world->exact.current = 0;
    }
    heap_give(&world->heap, ref, script->strand_size);
    action_release(world, action_ref);
}

static void each_leaf(ofs_world *world, heap_ref ref, leaf_visitor *visit) {
    const strand *strand = strand_at(world, ref);
    const script *script = script_of_strand(world, strand);
    if (script->ops[0].code == OP_REEL) {
        ofs_each_reel_leaf(world, ref, visit);
    }
    for (uint32_t i = 0; i < script->slots; i++) {
        if (strand->slots[i].op) {
            visit(world, slot_ref(ref, i));
        }
    }
}

static void stop_strand(ofs_world *world, heap_ref ref) {
    while (strand_at(world, ref)->forks) {
        stop_strand(world, strand_at(world, ref)->forks);
    }
    each_leaf(world, ref, ofs_stop_leaf);
    cancel_alarm(world, ref);
    ofs_free_strand(world, ref);
}

void ofs_exact_stop(ofs_world *world, node_id id, int32_t tag) {
    for (heap_ref ref = node_at(world, id)->actions; ref; ref = strand_at(world, ref)->siblings.next) {
        if (has_tag(program_at(world, strand_at(world, ref)->action), tag)) {
            stop_strand(world, ref);
            ofs_finish_stopping(world);
            return;
        }
    }
}

void ofs_exact_stop_all(ofs_world *world, node_id id) {
    while (node_at(world, id)->actions) {
        stop_strand(world, node_at(world, id)->actions);
    }
    ofs_finish_stopping(world);
}

static void retrack_leaf(ofs_world *world, heap_ref leaf_ref) {
    const leaf *leaf = leaf_at(world, leaf_ref);
    node_id id = op_target(strand_at(world, leaf->strand), leaf->op);
    ofs_show_leaves(world, id);
    ofs_retrack_node(world, id);
}

void ofs_retrack_strand(ofs_world *world, heap_ref ref) {
    each_leaf(world, ref, retrack_leaf);
}

// Reads the clock at the present instant, and lets it go on from there at the rate that it should now have.
static void reset_clock(ofs_world *world, heap_ref ref, int64_t wake_time) {
    scaled_clock *clock = &strand_at(world, ref)->clock;
    int64_t now = world->exact.now;
    bool due = clock_outer_at(clock, wake_time) <= now;
    *clock =
        (scaled_clock){now, due ? wake_time : flicks_min(clock_inner_at(clock, now), wake_time), rate_of(world, ref)};
}

static void repace(ofs_world *world, heap_ref ref, bool held) {
    strand *self = strand_at(world, ref);
    bool was_held = self->alarm.flags & STRAND_HELD;
    self->alarm.flags = (uint8_t)(held ? self->alarm.flags | STRAND_HELD : self->alarm.flags & ~STRAND_HELD);
    if (held == was_held && rate_of(world, ref) == self->clock.rate) {
        return;
    }
    bool is_reel = self->next_op->code == OP_REEL;
    int64_t wake_time = is_reel ? reel_of(world, ref)->wake_time : self->next_op->time;
    reset_clock(world, ref, wake_time);
    for (heap_ref fork = self->forks; fork; fork = strand_at(world, fork)->siblings.next) {
        repace(world, fork, held);
    }
    bool waits_for_tick = self->alarm.flags & STRAND_WAITS_FOR_TICK;
    if (held || !waits_for_tick) {
        cancel_alarm(world, ref);
    }
    bool joining = self->forks && self->next_op->code == OP_JOIN;
    if (!held && !joining && !self->alarm.chain) {
        if (waits_for_tick) {
            set_alarm_for_next_tick(world, ref);
        } else {
            set_alarm(world, &world->exact.timeline, ref, clock_outer_at(&self->clock, wake_time));
        }
    }
    if (is_reel) {
        ofs_arm_sampler(world, ref);
    }
    ofs_retrack_strand(world, ref);
}

void ofs_hold_strands(ofs_world *world, node_id id, bool held) {
    for (heap_ref ref = node_at(world, id)->actions; ref; ref = strand_at(world, ref)->siblings.next) {
        repace(world, ref, held);
    }
}

// Whole actions come before their parts.
static heap_ref find_speed(const ofs_world *world, heap_ref first, int32_t tag) {
    for (heap_ref ref = first; ref; ref = strand_at(world, ref)->siblings.next) {
        const program *action = program_at(world, strand_at(world, ref)->action);
        if (action->shape == SHAPE_SPEED && has_tag(action, tag)) {
            return ref;
        }
    }
    heap_ref found = 0;
    for (heap_ref ref = first; ref && !found; ref = strand_at(world, ref)->siblings.next) {
        found = find_speed(world, strand_at(world, ref)->forks, tag);
    }
    return found;
}

void ofs_exact_set_speed(ofs_world *world, node_id id, int32_t tag, double speed) {
    heap_ref ref = find_speed(world, node_at(world, id)->actions, tag);
    if (ref) {
        *speed_of(world, ref) = speed;
        repace(world, ref, strand_at(world, ref)->alarm.flags & STRAND_HELD);
    }
}
