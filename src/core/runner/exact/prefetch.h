// Waking an instance touches a dozen scattered cache lines. The queue knows which wakeups come next, so in a large
// world those lines are asked for in advance, in stages, each of which needs what the one before has fetched.
#ifndef OFS_EXACT_PREFETCH_H
#define OFS_EXACT_PREFETCH_H

#include "runner/exact/rewind_node.h"

enum {
    INSTANCES_AHEAD = 8,
    LEAVES_AHEAD = 5,
    ENDINGS_AHEAD = 3,
    USUAL_INSTANCE_SIZE = 256,
};

PREFETCHING void prefetch_op(const ofs_world *world, const instance_view *view, const op *op) {
    node_id target = op_target(view->self, op);
    prefetch_range(program_at(world, view->actions[op->action]), offsetof(program, value[2]));
    if (!op->is_plain) {
        prefetch_range(node_at(world, target), sizeof(node));
    } else if (op->shape->property < COLUMN_COUNT) {
        prefetch(column_at(world, op->shape->property, target));
    } else {
        prefetch(rgba_of(world, target));
    }
    if (op->code == OP_END && view->self->slots[op->slot].op != NO_OP && view->self->slots[op->slot].track) {
        prefetch_track(world, view->self->slots[op->slot].track);
    }
}

// The ops that are due together, into the next lap if need be.
PREFETCHING void prefetch_due_ops(const ofs_world *world, instance *self) {
    const instance_view view = view_instance(world, self);
    const op *op = next_op_of(&view);
    prefetch(exact_node_at(world, self->target));
    for (uint32_t time = op->time, left = 8; left > 0 && op->time == time; left--) {
        if (op->code == OP_LAST) {
            prefetch(program_at(world, self->action));
            time = op->shape->kind == KIND_FOREVER || op->shape->kind == KIND_REPEAT ? 0 : UINT32_MAX;
            op = view.list->ops;
        } else if (op->code <= OP_INSTANT) {
            prefetch_op(world, &view, op++);
        } else {
            return;
        }
    }
}

// The target of an instance that is about to end a Sequence or a Spawn; otherwise NULL.
PREFETCHING const node *ending_target(const ofs_world *world, pool_ref ref) {
    if (!ref || wakeup_at(world, ref)->kind != WAKEUP_INSTANCE) {
        return NULL;
    }
    const instance *self = instance_at(world, ref);
    const op_list *list = op_list_of(world, self);
    const op *last = &list->ops[list->op_count - 1];
    bool ends = children_of_kind(last->shape->kind) == 2 && last->time == list->ops[self->next_op].time;
    return ends ? node_at(world, self->target) : NULL;
}

// An action that ends is freed. Often a callback then reads its node, removes it, and adds another to the parent.
PREFETCHING void prefetch_endings(const ofs_world *world, const wakeup_queue *queue) {
    const pool_ref ref = upcoming_wakeup(queue, ENDINGS_AHEAD);
    const node *target = ending_target(world, ref);
    if (!target) {
        return;
    }
    const instance *self = instance_at(world, ref);
    prefetch(child_of(world, program_at(world, self->action), 0));
    prefetch(column_at(world, OFS_PROPERTY_ROTATION, self->target));
    prefetch(column_at(world, OFS_PROPERTY_SCALE, self->target));
    prefetch(&node_at(world, target->next)->previous);
    prefetch(&node_at(world, target->previous)->next);
    prefetch_range(node_at(world, target->parent), sizeof(node));
    if ((target = ending_target(world, upcoming_wakeup(queue, ENDINGS_AHEAD - 1)))) {
        prefetch(&node_at(world, node_at(world, target->parent)->first_child)->previous);
    }
    if ((target = ending_target(world, upcoming_wakeup(queue, ENDINGS_AHEAD - 2)))) {
        const node *first = node_at(world, node_at(world, target->parent)->first_child);
        prefetch(&node_at(world, first->previous)->z_order);
    }
}

// What a sampler reads at one level of its rewind player's tree. The root is level 0.
PREFETCHING void prefetch_sampled(const ofs_world *world, pool_ref sampler, int level) {
    if (!sampler || wakeup_at(world, sampler)->kind != WAKEUP_SAMPLER) {
        return;
    }
    const pool_ref instance_ref = instance_of_sampler(sampler);
    pool_ref refs[2] = {rewind_player_of(world, instance_ref)->root, 0};
    for (int i = 0; i < level && refs[0]; i++) {
        memcpy(refs, rewind_node_at(world, refs[0])->child, sizeof refs);
    }
    for (int i = 0; i < 2 && refs[i]; i++) {
        prefetch_range(&rewind_node_at(world, refs[i])->shape, offsetof(rewind_node, fixed) - sizeof(leaf));
    }
    if (level == 0) {
        prefetch_range(instance_at(world, instance_ref), sizeof(instance));
    } else if (level == 1) {
        prefetch(program_at(world, instance_at(world, instance_ref)->action));
    }
}

PREFETCHING void prefetch_upcoming(const ofs_world *world, const wakeup_queue *queue) {
    pool_ref later = upcoming_wakeup(queue, INSTANCES_AHEAD);
    pool_ref sooner = upcoming_wakeup(queue, LEAVES_AHEAD);
    prefetch_endings(world, queue);
    if (later) {
        prefetch_range(wakeup_at(world, later), USUAL_INSTANCE_SIZE);
    }
    if (sooner && wakeup_at(world, sooner)->kind == WAKEUP_INSTANCE) {
        prefetch_due_ops(world, instance_at(world, sooner));
    } else {
        for (int level = 0; level < 3; level++) {
            prefetch_sampled(world, upcoming_wakeup(queue, (uint32_t)(LEAVES_AHEAD - 2 * level)), level);
        }
    }
}

#endif
