// In a snapshot: the runner of `standard`. Op lists are compiled again, and the queue and the tracks are built anew.
#include "director/saving.h"
#include "runner/exact/leaves.h"
#include "runner/exact/rewind_player.h"
#include "runner/exact/saving.h"
#include "runner/exact/timers.h"
#include "runner/playbacks.h"

// A leaf's `next` until it has its place among its node's leaves.
#define UNLINKED UINT32_MAX

void ofs_archive_wakeup(archive *archive, pool_ref ref) {
    ofs_world *world = archive->world;
    wakeup_queue *const queues[] = {NULL, &world->exact->timeline, &world->exact->next_ticks};
    const chain *chain = wakeup_at(world, ref)->chain ? pool_at(&world->pool, wakeup_at(world, ref)->chain) : NULL;
    unsigned which = !chain ? 0 : chain->queue == queues[1] ? 1 : 2;
    wakeup_queue *queue = queues[archive_choice(archive, which, COUNT_OF(queues), "an alarm")];
    int64_t time = chain ? chain->time : 0;
    if (queue) {
        archive_within(archive, &time, -FLICKS_NEVER, 3 * FLICKS_NEVER);
    }
    if (queue && archive->loading) {
        set_wakeup(world, queue, ref, time);
    }
}

void ofs_archive_captured(archive *archive, pool_ref leaf_ref) {
    leaf *self = leaf_at(archive->world, leaf_ref);
    if (self->op->action->kind == KIND_ANIMATE) {
        archive_value_pair(archive, &self->from_anchor);
        archive_frame(archive, &self->from_frame);
    } else {
        archive_values(archive, self->from, COUNT_OF(self->from));
    }
}

void ofs_archive_running_leaf(archive *archive, pool_ref leaf_ref) {
    ofs_number_record(archive, &archive->tables->leaves, leaf_ref);
    if (archive->loading) {
        leaf_at(archive->world, leaf_ref)->next = UNLINKED;
    }
}

// Which leaves are running follows from the last op on each slot.
static void find_running_leaves(instance *self, pool_ref ref, const op_list *op_list) {
    uint64_t unknown = ((uint64_t)1 << op_list->slots) - 1;
    memset(self->slots, 0, op_list->slots * sizeof(leaf));
    for (const op *op = self->next_op; unknown && op > op_list->ops;) {
        op--;
        if ((op->code == OP_BEGIN || op->code == OP_END) && (unknown >> op->slot & 1)) {
            unknown ^= (uint64_t)1 << op->slot;
            self->slots[op->slot] = (leaf){.op = op->code == OP_BEGIN ? op : NULL, .instance = ref};
        }
    }
}

// `draft` has the instance's action, which has gained a reference, and its place in the world. 0 if memory has run out.
static pool_ref add_instance(ofs_world *world, instance draft) {
    const program *action = program_at(world, draft.action);
    const op_list *op_list = action->op_list ? op_list_of(world, action) : ofs_compile(world, draft.action);
    pool_ref ref = op_list ? take_or_halt(world, op_list->instance_size) : 0;
    if (ref) {
        *instance_at(world, ref) = draft;
        instance_at(world, ref)->next_op = op_list->ops;
        list_append(&world->pool, siblings_of(world, &draft), ref, offsetof(instance, siblings));
    }
    return ref;
}

static void archive_instance(archive *archive, pool_ref ref);

// An instance has forks only while it waits to join them, and they are among those of the ops just before.
static void archive_forks(archive *archive, pool_ref ref) {
    ofs_world *world = archive->world;
    const instance *self = instance_at(world, ref);
    const op *op = self->next_op;
    while (op > op_list_of_instance(world, self)->ops && op[-1].code == OP_FORK) {
        op--;
    }
    for (pool_ref fork = self->forks; op < self->next_op; op++) {
        uint64_t order = self->wakeup.order + op->place;
        if (!archive_more(archive, fork && wakeup_at(world, fork)->order == order)) {
            continue;
        }
        if (archive->loading) {
            action_retain(world, op->forked);
            fork = add_instance(world, (instance){.wakeup.order = order,
                                                  .action = op->forked,
                                                  .owner = self->owner,
                                                  .target = op_target(self, op),
                                                  .parent = ref});
        }
        if (fork) {
            archive_instance(archive, fork);
            fork = instance_at(world, fork)->siblings.next;
        }
    }
    archive_check(archive, self->forks && !self->wakeup.chain, "a running action");
}

static void archive_pace(archive *archive, double *pace, double max) {
    archive_double(archive, pace);
    archive_check(archive, *pace >= 0 && *pace <= max, "a speed");
}

static void archive_instance(archive *archive, pool_ref ref) {
    ofs_world *world = archive->world;
    instance *self = instance_at(world, ref);
    const op_list *op_list = op_list_of_instance(world, self);
    uint32_t next_op = (uint32_t)(self->next_op - op_list->ops);
    archive_u32(archive, &next_op);
    if (!archive_check(archive, next_op < (op_list->size - sizeof *op_list) / sizeof(op), "a running action")) {
        return;
    }
    self->next_op = op_list->ops + next_op;
    archive_u8(archive, &self->wakeup.flags);
    archive_u32(archive, &self->laps);
    archive_within(archive, &self->clock.outer, 0, FLICKS_LAST);
    archive_within(archive, &self->clock.inner, -FLICKS_NEVER, FLICKS_NEVER);
    archive_pace(archive, &self->clock.rate, FASTEST_RATE);
    if (program_at(world, self->action)->kind == KIND_SPEED) {
        archive_pace(archive, speed_of(world, ref), FLT_MAX);
    }
    ofs_archive_wakeup(archive, ref);
    if (archive->loading) {
        find_running_leaves(self, ref, op_list);
    }
    for (uint32_t i = 0; i < op_list->slots; i++) {
        if (self->slots[i].op) {
            ofs_archive_captured(archive, slot_ref(ref, i));
            ofs_archive_running_leaf(archive, slot_ref(ref, i));
        }
    }
    if (op_list->ops[0].code == OP_REWIND_PLAYER) {
        ofs_archive_rewind_player(archive, ref);
    } else if (self->next_op->code == OP_JOIN) {
        archive_forks(archive, ref);
    }
}

static void archive_actions(archive *archive, node_id id) {
    ofs_world *world = archive->world;
    for (pool_ref ref = node_at(world, id)->actions;; ref = instance_at(world, ref)->siblings.next) {
        pool_ref action = ref ? instance_at(world, ref)->action : 0;
        ofs_archive_program(archive, &action);
        if (action && archive->loading) {
            ref = add_instance(world, (instance){.action = action, .owner = id, .target = id});
        }
        if (!ref) {
            return;
        }
        pool_ref *record = &instance_at(world, ref)->record;
        pool_ref handle = archive->system_version >= 2 ? ofs_archive_run_handle(archive, id, *record) : 0;
        if (archive->loading) {
            *record = ofs_begin_run(world, id, action, ref, handle);
        }
        archive_u64(archive, &wakeup_at(world, ref)->order);
        archive_instance(archive, ref);
    }
}

static void save_leaf_order(archive *archive) {
    const ofs_world *world = archive->world;
    for (node_id id = 1; id < world->nodes->count; id++) {
        const node *node = node_at(world, id);
        for (pool_ref ref = node->leaves; ref; ref = leaf_at(world, ref)->next) {
            archive_bits(archive, ofs_number_of(archive, ref), 4);
            archive_bits(archive, node->crowded ? leaf_at(world, ref)->held : 0, 2);
        }
    }
}

static void load_leaf_order(archive *archive) {
    ofs_world *world = archive->world;
    const index_array *leaves = &archive->tables->leaves;
    node *last_node = NULL;
    pool_ref *link = NULL;
    for (uint32_t i = 0; i < leaves->count; i++) {
        uint32_t index = (uint32_t)archive_bits(archive, 0, 4) - 1;
        leaf *self = index < leaves->count ? leaf_at(world, leaves->items[index]) : NULL;
        if (!self || self->next != UNLINKED) {
            archive_check(archive, false, "a running action");
            return;
        }
        node *node = node_at(world, op_target(instance_at(world, self->instance), self->op));
        link_leaf(self, leaves->items[index], node, link && node == last_node ? link : &node->leaves);
        self->held = (uint32_t)archive_bits(archive, 0, 2);
        node->crowded = true; // So that `held` is not taken for a track.
        last_node = node;
        link = &self->next;
    }
    for (node_id id = 1; id < world->nodes->count && !archive->status && !world->halted; id++) {
        if (node_at(world, id)->leaves) {
            ofs_retrack_node(world, id);
        }
    }
}

static void archive_scene_steps(archive *archive) {
    exact_state *exact = archive->world->exact;
    for (uint32_t i = 0; archive_more(archive, i < exact->scene_steps.count); i++) {
        if (archive->loading && !ofs_archive_allocated(archive, ARRAY_PUSH(&archive->world->def.allocator,
                                                                           exact->scene_steps, (scene_step){0}))) {
            return;
        }
        scene_step *step = &exact->scene_steps.items[i];
        ofs_archive_scene(archive, &step->scene);
        archive_bool(archive, &step->is_cleanup);
        archive_bool(archive, &step->has_transition);
        if (step->has_transition) {
            ofs_archive_transition_def(archive, &step->transition);
        }
        archive_check(archive, step->scene ? !node_at(archive->world, step->scene)->internal : !step->has_transition,
                      "a scene change");
    }
}

void ofs_exact_archive_node(archive *archive, node_id id) {
    archive_double(archive, &node_at(archive->world, id)->base[0]);
    archive_double(archive, &node_at(archive->world, id)->base[1]);
}

void ofs_exact_archive_node_extras(archive *archive, node_id id) {
    archive_double(archive, &ofs_extras_to_write(archive->world, id)->base_z);
}

// Version 2 adds the handles of runs, and the timers that have no node.
void ofs_exact_archive(archive *archive) {
    ofs_world *world = archive->world;
    exact_state *exact = world->exact;
    archive_within(archive, &exact->now, 0, FLICKS_LAST);
    archive_within(archive, &exact->pace.outer, 0, world->flicks);
    archive_within(archive, &exact->pace.inner, 0, exact->now);
    archive_u64(archive, &exact->serial);
    exact->horizon = world->started ? -1 : 0;
    archive_scene_steps(archive);
    if (archive->system_version >= 2) {
        ofs_archive_playback_slots(archive);
        ofs_archive_exact_timers(archive, 0);
    }
    for (node_id id = 1; id < world->nodes->count && !archive->status && !world->halted; id++) {
        if (node_at(world, id)->alive) {
            archive_actions(archive, id);
            ofs_archive_exact_timers(archive, id);
        }
    }
    if (!archive->status && !world->halted) {
        (archive->loading ? load_leaf_order : save_leaf_order)(archive);
    }
    if (archive->system_version >= 2) {
        ofs_archive_vacant_playbacks(archive);
    }
}
