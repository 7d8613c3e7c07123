// Making and freeing rewind nodes, and finding their time at any instant.
#include "runner/exact/rewind_node.h"

#include "runner/exact/formulas.h"

double ofs_warped_time(const ofs_world *world, const rewind_node *warp, double time) {
    double length = (double)warp->flicks;
    if (warp->shape->kind == KIND_REVERSE_TIME) {
        return length - time;
    }
    return ofs_ease_progress(world, warp->action, time / length) * length;
}

int64_t ofs_rewind_player_time(const ofs_world *world, pool_ref instance_ref) {
    const scaled_clock *clock = &instance_at(world, instance_ref)->clock;
    const rewind_player *player = rewind_player_of(world, instance_ref);
    if (clock_outer_at(clock, player->wake_time) <= world->exact->now) {
        return player->wake_time;
    }
    return flicks_max(flicks_min(clock_inner_at(clock, world->exact->now), player->wake_time), player->time);
}

double ofs_rewind_node_time(const ofs_world *world, const rewind_node *self) {
    if (!self->warp) {
        return (double)ofs_rewind_player_time(world, self->instance);
    }
    const rewind_node *warp = rewind_node_at(world, self->warp);
    double outer = warp->fixed ? warp->shown : ofs_warped_time(world, warp, ofs_rewind_node_time(world, warp));
    double time = outer - (double)self->start;
    if (time < 0 && self->start > 0) {
        return 0;
    }
    return time > (double)self->flicks && self->start + self->flicks < warp->flicks ? (double)self->flicks : time;
}

leaf_view ofs_view_rewind_leaf(const ofs_world *world, leaf *state) {
    const rewind_node *self = (const rewind_node *)state;
    return (leaf_view){state,       instance_at(world, self->instance), NULL, self->shape, self->action, self->start,
                       self->target};
}

leaf_progress ofs_rewind_node_progress(const ofs_world *world, const leaf *leaf) {
    const rewind_node *self = (const rewind_node *)leaf;
    const rewind_node *warp = rewind_node_at(world, self->warp);
    double progress = self->flicks ? ofs_rewind_node_time(world, self) / (double)self->flicks : 1;
    bool over = progress >= 1 && self->start + self->flicks < warp->flicks;
    bool early = progress <= 0 && self->start > 0 && warp->shape->kind == KIND_EASE && !warp->fixed;
    if (early) {
        return (leaf_progress){0, self->shape->kind == KIND_BLINK, true};
    }
    bool at_reversed_start = progress == 1 && warp->shape->kind == KIND_REVERSE_TIME;
    return (leaf_progress){progress, over || at_reversed_start || !self->flicks, over};
}

void ofs_prefetch_rewind_leaves(const ofs_world *world, const pool_ref *leaves, uint32_t count) {
    const size_t needed = offsetof(rewind_node, fixed) - offsetof(rewind_node, shape);
    for (uint32_t i = 0; i < count; i++) {
        prefetch_range(&rewind_node_at(world, leaves[i])->shape, CACHE_LINE);
    }
    for (uint32_t i = 0; i < count; i++) {
        const rewind_node *self = rewind_node_at(world, leaves[i]);
        prefetch_range(&rewind_node_at(world, self->warp)->shape, needed);
        prefetch_range(&instance_at(world, self->instance)->clock,
                       sizeof(instance) + sizeof(rewind_player) - sizeof(wakeup));
    }
    for (uint32_t i = 0; i < count; i++) {
        prefetch(rewind_node_at(world, rewind_node_at(world, leaves[i])->warp)->action);
    }
}

static int64_t part_flicks(const ofs_world *world, const program *action, uint32_t laps) {
    return shape_of(world, action)->kind == KIND_REPEAT
               ? flicks_times(action_flicks(world, child_of(world, action, 0)), laps)
               : action_flicks(world, action);
}

static rewind_part part_of(const rewind_node *self) {
    return (rewind_part){self->action, self->laps, self->start, self->flicks, self->target, self->warp};
}

rewind_part ofs_rewind_root_part(const ofs_world *world, pool_ref instance_ref) {
    const pool_ref root = rewind_player_of(world, instance_ref)->root;
    if (root) {
        return part_of(rewind_node_at(world, root));
    }
    const instance *self = instance_at(world, instance_ref);
    const program *action = program_at(world, self->action);
    return (rewind_part){.action = action, .flicks = action_flicks(world, action), .target = self->target};
}

rewind_part ofs_rewind_node_part(const ofs_world *world, pool_ref parent_ref, int which) {
    const rewind_node *parent = rewind_node_at(world, parent_ref);
    if (parent->child[which]) {
        return part_of(rewind_node_at(world, parent->child[which]));
    }
    const program *action = parent->action;
    rewind_part child = part_of(parent);
    if (parent->shape->kind == KIND_REPEAT && parent->laps > 1) {
        const uint32_t first_laps = parent->laps / 2;
        child.start += which ? part_flicks(world, action, first_laps) : 0;
        child.laps = which ? parent->laps - first_laps : first_laps;
    } else {
        child.action = child_of(world, action, which);
        child.laps = shape_of(world, child.action)->count;
    }
    child.flicks = part_flicks(world, child.action, child.laps);
    if (parent->shape->kind == KIND_SEQUENCE && which) {
        child.start += action_flicks(world, child_of(world, action, 0));
    } else if (parent->shape->kind == KIND_TARGETED) {
        child.target = parent->shape->subject;
    } else if (rewind_node_warps_time(parent)) {
        child.start = 0;
        child.warp = parent_ref;
    }
    return child;
}

pool_ref ofs_add_rewind_node(ofs_world *world, pool_ref instance_ref, rewind_part part) {
    pool_ref ref = take_or_halt(world, sizeof(rewind_node));
    if (ref) {
        rewind_node *fresh = rewind_node_at(world, ref);
        *fresh = (rewind_node){
            .leaf = {.slot = IN_REWIND_PLAYER},
            .shape = shape_of(world, part.action),
            .action = part.action,
            .start = part.start,
            .instance = instance_ref,
            .target = part.target,
            .flicks = part.flicks,
            .visited = -1,
            .warp = part.warp,
            .laps = part.laps,
        };
        if (!kind_is_leaf(shape_of(world, part.action)->kind)) {
            fresh->cursor = -1;
        }
    }
    return ref;
}

static void visit_leaves(ofs_world *world, pool_ref ref, void (*visit)(ofs_world *world, pool_ref leaf_ref)) {
    if (!ref) {
        return;
    }
    const rewind_node *self = rewind_node_at(world, ref);
    if (kind_is_leaf(self->shape->kind) && self->state == REWIND_NODE_RUNNING) {
        visit(world, ref);
    }
    visit_leaves(world, self->child[0], visit);
    visit_leaves(world, self->child[1], visit);
}

void ofs_each_rewind_player_leaf(ofs_world *world, pool_ref instance_ref,
                                 void (*visit)(ofs_world *world, pool_ref leaf_ref)) {
    visit_leaves(world, rewind_player_of(world, instance_ref)->root, visit);
}

static void free_rewind_nodes(ofs_world *world, pool_ref ref) {
    if (ref) {
        free_rewind_nodes(world, rewind_node_at(world, ref)->child[0]);
        free_rewind_nodes(world, rewind_node_at(world, ref)->child[1]);
        pool_give(&world->pool, ref, sizeof(rewind_node));
    }
}

void ofs_init_rewind_player(ofs_world *world, pool_ref instance_ref) {
    *rewind_player_of(world, instance_ref) =
        (rewind_player){.sampler = {.kind = WAKEUP_SAMPLER, .order = wakeup_at(world, instance_ref)->order}};
}

void ofs_free_rewind_player(ofs_world *world, pool_ref instance_ref) {
    cancel_wakeup(world, slot_ref(instance_ref, 0));
    free_rewind_nodes(world, rewind_player_of(world, instance_ref)->root);
}
