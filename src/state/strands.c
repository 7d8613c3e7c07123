// In a snapshot: the runner of `standard`. Scripts are compiled again, and the queue and the tracks are built anew.
#include "exact/leaves.h"
#include "exact/reel.h"
#include "exact/timers.h"
#include "state/parts.h"

// A leaf's `next` until it has its place among its node's leaves.
#define UNLINKED UINT32_MAX

void ofs_archive_alarm(archive *archive, heap_ref ref) {
    ofs_world *world = archive->world;
    alarm_queue *const queues[] = {NULL, &world->exact.timeline, &world->exact.next_ticks};
    const chain *chain = alarm_at(world, ref)->chain ? heap_at(&world->heap, alarm_at(world, ref)->chain) : NULL;
    unsigned which = !chain ? 0 : chain->queue == queues[1] ? 1 : 2;
    alarm_queue *queue = queues[archive_choice(archive, which, COUNT_OF(queues), "an alarm")];
    int64_t time = chain ? chain->time : 0;
    if (queue) {
        archive_within(archive, &time, -FLICKS_NEVER, 3 * FLICKS_NEVER);
    }
    if (queue && archive->loading) {
        set_alarm(world, queue, ref, time);
    }
}

void ofs_archive_captured(archive *archive, heap_ref leaf_ref) {
    leaf *self = leaf_at(archive->world, leaf_ref);
    if (self->op->action->shape == SHAPE_ANIMATE) {
        archive_value_pair(archive, &self->from_anchor);
        archive_frame(archive, &self->from_frame);
    } else {
        archive_values(archive, self->from, COUNT_OF(self->from));
    }
}

void ofs_archive_running_leaf(archive *archive, heap_ref leaf_ref) {
    ofs_number_record(archive, &archive->tables->leaves, leaf_ref);
    if (archive->loading) {
        leaf_at(archive->world, leaf_ref)->next = UNLINKED;
    }
}

// Which leaves are running follows from the last op on each slot.
static void find_running_leaves(strand *self, heap_ref ref, const script *script) {
    uint64_t unknown = ((uint64_t)1 << script->slots) - 1;
    memset(self->slots, 0, script->slots * sizeof(leaf));
    for (const op *op = self->next_op; unknown && op > script->ops;) {
        op--;
        if ((op->code == OP_BEGIN || op->code == OP_END) && (unknown >> op->slot & 1)) {
            unknown ^= (uint64_t)1 << op->slot;
            self->slots[op->slot] = (leaf){.op = op->code == OP_BEGIN ? op : NULL, .strand = ref};
        }
    }
}

// `draft` has the strand's action, which has gained a reference, and its place in the world. 0 if memory has run out.
static heap_ref add_strand(ofs_world *world, strand draft) {
    const program *action = program_at(world, draft.action);
    const script *script = action->script ? script_of(world, action) : ofs_compile(world, draft.action);
    heap_ref ref = script ? take_or_halt(world, script->strand_size) : 0;
    if (ref) {
        *strand_at(world, ref) = draft;
        strand_at(world, ref)->next_op = script->ops;
        list_append(&world->heap, siblings_of(world, &draft), ref, offsetof(strand, siblings));
    }
    return ref;
}

static void archive_strand(archive *archive, heap_ref ref);

// A strand has forks only while it waits to join them, and they are among those of the ops just before.
static void archive_forks(archive *archive, heap_ref ref) {
    ofs_world *world = archive->world;
    const strand *self = strand_at(world, ref);
    const op *op = self->next_op;
    while (op > script_of_strand(world, self)->ops && op[-1].code == OP_FORK) {
        op--;
    }
    for (heap_ref fork = self->forks; op < self->next_op; op++) {
        uint64_t order = self->alarm.order + op->place;
        if (!archive_more(archive, fork && alarm_at(world, fork)->order == order)) {
            continue;
        }
        if (archive->loading) {
            action_retain(world, op->forked);
            fork = add_strand(world, (strand){.alarm.order = order,
                                              .action = op->forked,
                                              .owner = self->owner,
                                              .target = op_target(self, op),
                                              .parent = ref});
        }
        if (fork) {
            archive_strand(archive, fork);
            fork = strand_at(world, fork)->siblings.next;
        }
    }
    archive_check(archive, self->forks && !self->alarm.chain, "a running action");
}

static void archive_pace(archive *archive, double *pace, double most) {
    archive_double(archive, pace);
    archive_check(archive, *pace >= 0 && *pace <= most, "a speed");
}

static void archive_strand(archive *archive, heap_ref ref) {
    ofs_world *world = archive->world;
    strand *self = strand_at(world, ref);
    const script *script = script_of_strand(world, self);
    uint32_t next_op = (uint32_t)(self->next_op - script->ops);
    archive_u32(archive, &next_op);
    if (!archive_check(archive, next_op < (script->size - sizeof *script) / sizeof(op), "a running action")) {
        return;
    }
    self->next_op = script->ops + next_op;
    archive_u8(archive, &self->alarm.flags);
    archive_u32(archive, &self->laps);
    archive_within(archive, &self->clock.outer, 0, FLICKS_LAST);
    archive_within(archive, &self->clock.inner, -FLICKS_NEVER, FLICKS_NEVER);
    archive_pace(archive, &self->clock.rate, FASTEST_RATE);
    if (program_at(world, self->action)->shape == SHAPE_SPEED) {
        archive_pace(archive, speed_of(world, ref), FLT_MAX);
    }
    ofs_archive_alarm(archive, ref);
    if (archive->loading) {
        find_running_leaves(self, ref, script);
    }
    for (uint32_t i = 0; i < script->slots; i++) {
        if (self->slots[i].op) {
            ofs_archive_captured(archive, slot_ref(ref, i));
            ofs_archive_running_leaf(archive, slot_ref(ref, i));
        }
    }
    if (script->ops[0].code == OP_REEL) {
        ofs_archive_reel(archive, ref);
    } else if (self->next_op->code == OP_JOIN) {
        archive_forks(archive, ref);
    }
}

static void archive_actions(archive *archive, node_id id) {
    ofs_world *world = archive->world;
    for (heap_ref ref = node_at(world, id)->actions;; ref = strand_at(world, ref)->siblings.next) {
        heap_ref action = ref ? strand_at(world, ref)->action : 0;
        ofs_archive_program(archive, &action);
        if (action && archive->loading) {
            ref = add_strand(world, (strand){.action = action, .owner = id, .target = id});
            count_action(world, id, program_at(world, action));
        }
        if (!ref) {
            return;
        }
        archive_u64(archive, &alarm_at(world, ref)->order);
        archive_strand(archive, ref);
    }
}

static void save_leaf_order(archive *archive) {
    const ofs_world *world = archive->world;
    for (node_id id = 1; id < world->nodes.count; id++) {
        const node *node = node_at(world, id);
        for (heap_ref ref = node->leaves; ref; ref = leaf_at(world, ref)->next) {
            archive_bits(archive, ofs_number_of(archive, ref), 4);
            archive_bits(archive, node->crowded ? leaf_at(world, ref)->held : 0, 2);
        }
    }
}

static void load_leaf_order(archive *archive) {
    ofs_world *world = archive->world;
    const index_array *leaves = &archive->tables->leaves;
    node *last_node = NULL;
    heap_ref *link = NULL;
    for (uint32_t i = 0; i < leaves->count; i++) {
        uint32_t index = (uint32_t)archive_bits(archive, 0, 4) - 1;
        leaf *self = index < leaves->count ? leaf_at(world, leaves->items[index]) : NULL;
        if (!self || self->next != UNLINKED) {
            archive_check(archive, false, "a running action");
            return;
        }
        node *node = node_at(world, op_target(strand_at(world, self->strand), self->op));
        link_leaf(self, leaves->items[index], node, link && node == last_node ? link : &node->leaves);
        self->held = (uint32_t)archive_bits(archive, 0, 2);
        node->crowded = true; // So that `held` is not taken for a track.
        last_node = node;
        link = &self->next;
    }
    for (node_id id = 1; id < world->nodes.count && !archive->status && !world->halted; id++) {
        if (node_at(world, id)->leaves) {
            ofs_retrack_node(world, id);
        }
    }
}

static void archive_stage_steps(archive *archive) {
    exact_state *exact = &archive->world->exact;
    for (uint32_t i = 0; archive_more(archive, i < exact->stage_steps.count); i++) {
        if (archive->loading && !ofs_archive_allocated(archive, ARRAY_PUSH(&archive->world->def.allocator,
                                                                           exact->stage_steps, (stage_step){0}))) {
            return;
        }
        stage_step *step = &exact->stage_steps.items[i];
        ofs_archive_staged(archive, &step->scene);
        archive_bool(archive, &step->is_cleanup);
        archive_bool(archive, &step->has_transition);
        if (step->has_transition) {
            ofs_archive_transition_def(archive, &step->transition);
        }
        archive_check(archive, step->scene ? !node_at(archive->world, step->scene)->internal : !step->has_transition,
                      "a scene change");
    }
}

void ofs_archive_exact(archive *archive) {
    ofs_world *world = archive->world;
    exact_state *exact = &world->exact;
    archive_within(archive, &exact->now, 0, FLICKS_LAST);
    archive_within(archive, &exact->pace.outer, 0, world->flicks);
    archive_within(archive, &exact->pace.inner, 0, exact->now);
    archive_u64(archive, &exact->serial);
    exact->horizon = world->started ? -1 : 0;
    archive_stage_steps(archive);
    for (node_id id = 1; id < world->nodes.count && !archive->status && !world->halted; id++) {
        if (node_at(world, id)->alive) {
            archive_actions(archive, id);
            ofs_archive_exact_timers(archive, id);
        }
    }
    if (!archive->status && !world->halted) {
        (archive->loading ? load_leaf_order : save_leaf_order)(archive);
    }
}
