// Waking an instance touches a dozen scattered cache lines. The queue knows which wakeups come next, so in a large
// world those lines are asked for in advance, in three stages, each of which needs what the one before has fetched.
#ifndef OFS_EXACT_PREFETCH_H
#define OFS_EXACT_PREFETCH_H

#include "runner/exact/instance.h"

enum {
    INSTANCES_AHEAD = 6,
    LEAVES_AHEAD = 3,
    ENDINGS_AHEAD = 1,
    USUAL_INSTANCE_SIZE = 256,
};

PREFETCHING void prefetch_op(const ofs_world *world, const instance_view *view, const op *op) {
    node_id target = op_target(view->self, op);
    prefetch_range(program_at(world, view->actions[op->action]), offsetof(program, value[2]));
    if (op->code == OP_INSTANT) {
        prefetch_range(node_at(world, target), sizeof(node));
    } else if (op->shape->property < COLUMN_COUNT) {
        prefetch(column_at(world, op->shape->property, target));
    } else {
        prefetch(rgba_of(world, target));
    }
    if (op->code == OP_END && view->self->slots[op->slot].track) {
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

// An action that ends is freed, and often its node is removed from among its siblings.
PREFETCHING void prefetch_ending(const ofs_world *world, const instance *self) {
    const op_list *list = op_list_of(world, self);
    const op *last = &list->ops[list->op_count - 1];
    if (last->time != list->ops[self->next_op].time || children_of_kind(last->shape->kind) != 2) {
        return;
    }
    const node *target = node_at(world, self->target);
    prefetch(child_of(world, program_at(world, self->action), 0));
    prefetch(&node_at(world, target->next)->previous);
    prefetch(&node_at(world, target->previous)->next);
    prefetch(&node_at(world, node_at(world, target->parent)->first_child)->previous);
}

PREFETCHING void prefetch_upcoming(const ofs_world *world, const wakeup_queue *queue) {
    pool_ref later = upcoming_wakeup(queue, INSTANCES_AHEAD);
    pool_ref sooner = upcoming_wakeup(queue, LEAVES_AHEAD);
    pool_ref soonest = upcoming_wakeup(queue, ENDINGS_AHEAD);
    if (soonest && wakeup_at(world, soonest)->kind == WAKEUP_INSTANCE) {
        prefetch_ending(world, instance_at(world, soonest));
    }
    if (later) {
        prefetch_range(wakeup_at(world, later), USUAL_INSTANCE_SIZE);
    }
    if (sooner && wakeup_at(world, sooner)->kind == WAKEUP_INSTANCE) {
        prefetch_due_ops(world, instance_at(world, sooner));
    }
}

#endif
