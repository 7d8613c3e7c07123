// In a snapshot: the runner of `standard`. Op lists are compiled again, and the queue and the tracks are built anew.
#include "director/saving.h"
#include "runner/exact/leaves.h"
#include "runner/exact/rewind_player.h"
#include "runner/exact/saving.h"
#include "runner/exact/timers.h"
#include "runner/playbacks.h"

// A leaf's `older` until it has its place among its node's leaves.
#define UNLINKED UINT32_MAX

void ofs_archive_wakeup(archive *archive, pool_ref ref) {
    ofs_world *world = archive->world;
    wakeup_queue *const queues[] = {NULL, &world->exact->timeline, &world->exact->next_ticks};
    const wakeup *self = wakeup_at(world, ref);
    unsigned which = wakeup_is_set(self) ? 1U + self->by_tick : 0;
    wakeup_queue *queue = queues[archive_choice(archive, which, COUNT_OF(queues), "a wakeup")];
    int64_t time = self->time;
    if (queue) {
        archive_within(archive, &time, -FLICKS_NEVER, 3 * FLICKS_NEVER);
    }
    if (queue && archive->loading) {
        ofs_queue_add(world, queue, ref, time);
    }
}

void ofs_archive_captured(archive *archive, pool_ref leaf_ref) {
    leaf *self = leaf_at(archive->world, leaf_ref);
    if (view_leaf(archive->world, leaf_ref).shape->kind == KIND_ANIMATE) {
        archive_value_pair(archive, &self->from_anchor);
        archive_frame(archive, &self->from_frame);
    } else {
        archive_values(archive, self->from, COUNT_OF(self->from));
    }
}

void ofs_archive_running_leaf(archive *archive, pool_ref leaf_ref) {
    ofs_number_record(archive, &archive->tables->leaves, leaf_ref);
    if (archive->loading) {
        leaf_at(archive->world, leaf_ref)->older = UNLINKED;
    }
}

// Which leaves are running follows from the last op on each slot.
static void find_running_leaves(instance *self, const op_list *list) {
    uint64_t unknown = ((uint64_t)1 << list->slots) - 1;
    for (uint32_t index = self->next_op; unknown && index > 0;) {
        const op *op = &list->ops[--index];
        if ((op->code == OP_BEGIN || op->code == OP_END) && (unknown >> op->slot & 1)) {
            unknown ^= (uint64_t)1 << op->slot;
            self->slots[op->slot] =
                (leaf){.op = op->code == OP_BEGIN ? index & NO_OP : NO_OP, .slot = (uint8_t)op->slot};
        }
    }
}

static void archive_instance(archive *archive, pool_ref ref);

// An instance has forks only while it waits to join them, and they are among those of the ops just before.
static void archive_forks(archive *archive, pool_ref ref) {
    ofs_world *world = archive->world;
    const instance_view view = view_instance(world, instance_at(world, ref));
    const instance *self = view.self;
    const op *op = next_op_of(&view);
    while (op > view.list->ops && op[-1].code == OP_FORK) {
        op--;
    }
    for (pool_ref fork = self->forks; op < next_op_of(&view); op++) {
        uint64_t order = self->wakeup.order + op->place;
        if (!archive_more(archive, fork && wakeup_at(world, fork)->order == order)) {
            continue;
        }
        if (archive->loading) {
            action_retain(world, view.actions[op->action]);
            fork = ofs_add_instance(world, &(instance){.wakeup.order = order,
                                                       .action = view.actions[op->action],
                                                       .owner = self->owner,
                                                       .target = op_target(self, op),
                                                       .parent = ref});
        }
        if (fork) {
            archive_instance(archive, fork);
            fork = instance_at(world, fork)->siblings.next;
        }
    }
    archive_check(archive, self->forks && !wakeup_is_set(&self->wakeup), "a running action");
}

static void archive_pace(archive *archive, double *pace, double max) {
    archive_double(archive, pace);
    archive_check(archive, *pace >= 0 && *pace <= max, "a speed");
}

static void archive_instance(archive *archive, pool_ref ref) {
    ofs_world *world = archive->world;
    instance *self = instance_at(world, ref);
    const op_list *list = op_list_of(world, self);
    uint32_t next_op = self->next_op;
    archive_u32(archive, &next_op);
    if (!archive_check(archive, next_op < list->op_count, "a running action")) {
        return;
    }
    self->next_op = next_op;
    archive_u8(archive, &self->wakeup.flags);
    const action_kind kind = shape_of(world, program_at(world, self->action))->kind;
    archive_u32(archive, kind == KIND_REPEAT ? laps_played_by(world, self) : &(uint32_t){0});
    archive_within(archive, &self->clock.outer, 0, FLICKS_LAST);
    archive_within(archive, &self->clock.inner, -FLICKS_NEVER, FLICKS_NEVER);
    archive_pace(archive, &self->clock.rate, FASTEST_RATE);
    if (kind == KIND_SPEED) {
        archive_pace(archive, speed_of(world, ref), FLT_MAX);
    }
    ofs_archive_wakeup(archive, ref);
    if (archive->loading) {
        find_running_leaves(self, list);
    }
    for (uint32_t i = 0; i < list->slots; i++) {
        if (self->slots[i].op != NO_OP) {
            ofs_archive_captured(archive, slot_ref(ref, i));
            ofs_archive_running_leaf(archive, slot_ref(ref, i));
        }
    }
    if (list->ops[0].code == OP_REWIND_PLAYER) {
        ofs_archive_rewind_player(archive, ref);
    } else if (list->ops[next_op].code == OP_JOIN) {
        archive_forks(archive, ref);
    }
}

static void archive_actions(archive *archive, node_id id) {
    ofs_world *world = archive->world;
    for (pool_ref ref = exact_node_at(world, id)->actions;; ref = instance_at(world, ref)->siblings.next) {
        pool_ref action = ref ? instance_at(world, ref)->action : 0;
        ofs_archive_program(archive, &action);
        if (action && archive->loading) {
            ref = ofs_add_instance(world, &(instance){.action = action, .owner = id, .target = id});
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
        for (pool_ref ref = exact_node_at(world, id)->leaves; ref; ref = leaf_at(world, ref)->older) {
            archive_bits(archive, ofs_number_of(archive, ref), 4);
            archive_bits(archive, leaf_at(world, ref)->overridden, 2);
        }
    }
}

static void load_leaf_order(archive *archive) {
    ofs_world *world = archive->world;
    const index_array *leaves = &archive->tables->leaves;
    node_id last_target = 0;
    pool_ref last = 0;
    for (uint32_t i = 0; i < leaves->count; i++) {
        uint32_t index = (uint32_t)archive_bits(archive, 0, 4) - 1;
        if (index >= leaves->count || leaf_at(world, leaves->items[index])->older != UNLINKED) {
            archive_check(archive, false, "a running action");
            return;
        }
        const leaf_view leaf = view_leaf(world, leaves->items[index]);
        exact_node *target = exact_node_at(world, leaf.target);
        leaf.state->channels = leaf.shape->channels;
        link_leaf(world, target, leaves->items[index], leaf.state, leaf.target == last_target ? last : 0);
        leaf.state->overridden = (channel_mask)archive_bits(archive, 0, 2) & leaf.shape->channels & ~CHANNEL_POSITION;
        target->has_overrides |= leaf.state->overridden != 0;
        last_target = leaf.target;
        last = leaves->items[index];
    }
    for (node_id id = 1; id < world->nodes->count && !archive->status && !world->halted; id++) {
        if (exact_node_at(world, id)->leaves) {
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
    archive_double(archive, &exact_node_at(archive->world, id)->base[0]);
    archive_double(archive, &exact_node_at(archive->world, id)->base[1]);
}

void ofs_exact_archive_node_extras(archive *archive, node_id id) {
    ofs_world *world = archive->world;
    double base_z = base_z_of(world, exact_node_at(world, id));
    archive_double(archive, &base_z);
    if (archive->loading && base_z != 0) {
        ofs_exact_extras_to_write(world, id)->base_z = base_z;
        exact_node_at(world, id)->in_depth = exact_node_at(world, id)->extras != 0;
    }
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
