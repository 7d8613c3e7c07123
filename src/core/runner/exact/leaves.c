// Beginning and ending leaves, in every case. plain_leaves.h does the commonest cases in fewer steps.
#include "runner/exact/leaves.h"

#include "action/labels.h"
#include "runner/exact/formulas.h"

// The base is never -0, so that adding no offset and adding an offset of 0 give the same bits.
static void set_base(ofs_world *world, node_id id, double x, double y, double z) {
    exact_node *self = exact_node_at(world, id);
    self->base[0] = x + 0;
    self->base[1] = y + 0;
    if (UNLIKELY(z != 0)) {
        ofs_extras_to_write(world, id); // A snapshot has the base's z among those.
        ofs_exact_extras_to_write(world, id)->base_z = z;
    }
    self->in_depth = z != 0 && self->extras;
}

static void add_to_base(ofs_world *world, node_id id, const double by[3], double sign) {
    const exact_node *self = exact_node_at(world, id);
    set_base(world, id, self->base[0] + sign * by[0], self->base[1] + sign * by[1],
             base_z_of(world, self) + sign * by[2]);
}

// Lets the running moves go on from the position that the node shows.
static void rebase(ofs_world *world, node_id id) {
    double sum[3] = {0, 0, 0};
    if (exact_node_at(world, id)->animated & CHANNEL_POSITION) {
        ofs_sum_offsets(world, id, sum);
    }
    const float_pair shown = *column_at(world, OFS_PROPERTY_POSITION, id);
    float z = world->nodes->has_depth ? extras_of(world, node_at(world, id))->z : 0;
    set_base(world, id, shown.x - sum[0], shown.y - sum[1], z - sum[2]);
}

static void forget_offset(const ofs_world *world, const exact_node *self) {
    exact_extras *extras = exact_extras_of(world, self);
    if (extras) {
        extras->knows_offset = false;
    }
}

void ofs_shift_node(ofs_world *world, node_id id, const double by[3]) {
    add_to_base(world, id, by, 1);
    ofs_show_moves(world, id);
    ofs_retrack_node(world, id);
}

// A value has been set: it shows in place of the leaves that write its channel.
static void override_leaves(ofs_world *world, const exact_node *self, unsigned channel) {
    leaf_index *index = self->indexed ? leaf_index_of(world, self) : NULL;
    const unsigned done_below = index ? index->overridden_downwards & channel : 0;
    pool_ref ref = index ? ofs_newest_leaf(world, self, channel) : self->leaves;
    for (; ref && !(leaf_at(world, ref)->overridden & done_below); ref = leaf_at(world, ref)->older) {
        count_turns(world, 1);
        leaf_at(world, ref)->overridden |= channel & leaf_at(world, ref)->channels;
    }
    if (index) {
        index->overridden_downwards |= channel;
    }
}

void ofs_exact_node_written(ofs_world *world, node_id id, unsigned channels) {
    exact_node *self = exact_node_at(world, id);
    if (channels == CHANNEL_POSITION) {
        rebase(world, id);
    }
    if (!(self->animated & channels)) {
        return;
    }
    if (channels == CHANNEL_POSITION) {
        ofs_untrack_node(world, id);
        return;
    }
    for (unsigned left = channels & self->animated; left; left &= left - 1) {
        override_leaves(world, self, lowest_channel(left));
    }
    self->has_overrides = true;
    ofs_retrack_node(world, id);
}

// Most leaves show what they captured at their time zero, so beginning one changes nothing yet.
static bool starts_in_place(const action_shape *shape) {
    return kind_is_blend(shape->kind) || (kind_is_path(shape->kind) && shape->kind != KIND_SPLINE);
}

static void capture(ofs_world *world, const leaf_view *leaf, bool contested) {
    bool moves = moves_node(leaf->shape);
    if (contested && !has_many_leaves(world, exact_node_at(world, leaf->target))) {
        ofs_show_leaves(world, leaf->target);
    } else if (contested) {
        (moves ? ofs_show_moves : ofs_show_other_leaves)(world, leaf->target);
    }
    if (moves) {
        rebase(world,
               leaf->target); // What it captures is a float; the running sum must agree, or it would miss its goal.
    }
    ofs_capture(world, leaf);
}

void ofs_begin_leaf(ofs_world *world, pool_ref ref) {
    const leaf_view leaf = view_leaf(world, ref);
    const action_shape *shape = leaf.shape;
    exact_node *target = exact_node_at(world, leaf.target);
    bool contested = target->animated & shape->channels;
    if (!moves_node(shape) || shape->to || shape->kind == KIND_CUSTOM) {
        capture(world, &leaf, contested);
    }
    leaf.state->channels = shape->channels;
    link_leaf(world, target, ref, leaf.state, 0);
    if ((target->overlapping || !shape->channels) && !target->indexed && has_many_leaves(world, target)) {
        ofs_index_leaves(world, leaf.target);
    }
    if (target->overlapping || contested || !leaf.op) {
        target->overlapping = true;
        ofs_untrack_node(world, leaf.target);
    } else {
        track_unless_brief(world, target, ref, &leaf);
    }
    if (moves_node(shape) && target->extras &&
        (!leaf.op || !starts_in_place(shape) || ofs_leaf_progress(world, &leaf) != 0)) {
        forget_offset(world, target);
    }
    if (!starts_in_place(shape) && target->overlapping) {
        ofs_leaves_changed(world, leaf.target);
    } else if (!starts_in_place(shape)) {
        ofs_show_leaves(world, leaf.target);
    }
}

// Makes a move's offset part of the base.
static void fold_offset(ofs_world *world, const leaf_view *leaf, double progress, bool finished) {
    const exact_node *target = exact_node_at(world, leaf->target);
    double base[3] = {target->base[0], target->base[1], base_z_of(world, target)};
    ofs_land(world, leaf, progress, finished, base);
    set_base(world, leaf->target, base[0], base[1], base[2]);
}

// Shows the node as it is without a leaf that has just been unlinked.
static void show_without(ofs_world *world, const leaf_view *leaf) {
    if (leaf->shape->kind == KIND_BLINK) {
        node_at(world, leaf->target)->blinked = false;
    }
    if (exact_node_at(world, leaf->target)->overlapping) {
        ofs_leaves_changed(world, leaf->target);
    } else if (moves_node(leaf->shape)) {
        ofs_show_position(world, leaf->target, (const double[3]){0, 0, 0});
    }
    node_touch(world, leaf->target);
}

static void take_off(ofs_world *world, const leaf_view *leaf) {
    exact_node *target = exact_node_at(world, leaf->target);
    note_writer(world, leaf->action, leaf->target);
    unlink_leaf(world, target, leaf->state);
    forget_offset(world, target);
    world->exact->host_leaf_ended |= leaf->shape->kind == KIND_HOST;
}

// For a leaf that is no move: the channels on which nothing newer covers it.
static channel_mask showing_channels(ofs_world *world, const leaf_view *view) {
    const exact_node *target = exact_node_at(world, view->target);
    unsigned showing = view->state->channels & ~view->state->overridden;
    if (target->indexed) {
        for (unsigned left = showing; left; left &= left - 1) {
            pool_ref newest = ofs_newest_leaf(world, target, lowest_channel(left));
            showing &= leaf_at(world, newest) == view->state ? showing : ~lowest_channel(left);
        }
        return (channel_mask)showing;
    }
    for (pool_ref ref = view->state->newer; ref && showing; ref = leaf_at(world, ref)->newer) {
        showing &= ~leaf_at(world, ref)->channels;
    }
    return (channel_mask)showing;
}

void ofs_end_leaf(ofs_world *world, pool_ref ref, double progress, bool finished) {
    const leaf_view leaf = view_leaf(world, ref);
    channel_mask showing = moves_node(leaf.shape) ? 0 : showing_channels(world, &leaf);
    take_off(world, &leaf);
    if (moves_node(leaf.shape)) {
        fold_offset(world, &leaf, progress, finished);
    } else if (showing) {
        ofs_leaf_write(world, &leaf, progress, finished, showing);
    }
    show_without(world, &leaf);
}

void ofs_undo_leaf(ofs_world *world, pool_ref ref, const backup *before) {
    const leaf_view leaf = view_leaf(world, ref);
    if (!moves_node(leaf.shape)) {
        ofs_restore_backup(world, leaf.target, before, showing_channels(world, &leaf));
    }
    take_off(world, &leaf);
    show_without(world, &leaf);
}

void ofs_resume_leaf(ofs_world *world, pool_ref ref, pool_ref newer, const double *ended_at) {
    const leaf_view leaf = view_leaf(world, ref);
    if (ended_at && moves_node(leaf.shape)) {
        double offset[3];
        ofs_leaf_offset(world, &leaf, *ended_at, offset);
        add_to_base(world, leaf.target, offset, -1);
    }
    leaf.state->channels = leaf.shape->channels;
    link_leaf(world, exact_node_at(world, leaf.target), ref, leaf.state, newer);
    ofs_leaves_changed(world, leaf.target);
}

void ofs_stop_leaf(ofs_world *world, pool_ref ref) {
    const leaf_view leaf = view_leaf(world, ref);
    exact_node *target = exact_node_at(world, leaf.target);
    if (!target->overlapping) {
        ofs_end_leaf(world, ref, ofs_leaf_progress(world, &leaf), false);
        return;
    }
    // The channels keep what they show now. The position will be worked out again anyway.
    bool first = !target->stop_listed;
    if (first && !has_many_leaves(world, target)) {
        ofs_show_leaves(world, leaf.target);
        target->stop_shown = true;
    } else if (!target->stop_shown && !moves_node(leaf.shape)) {
        ofs_show_other_leaves(world, leaf.target);
        target->stop_shown = true;
    }
    if (first) {
        target->stop_listed = true;
        reserved_or_halt(world, ARRAY_PUSH(&world->def.allocator, world->exact->stopping, leaf.target));
    }
    take_off(world, &leaf);
    if (moves_node(leaf.shape)) {
        fold_offset(world, &leaf, ofs_leaf_progress(world, &leaf), false);
    }
    node_at(world, leaf.target)->blinked &= leaf.shape->kind != KIND_BLINK;
}

void ofs_finish_stopping(ofs_world *world) {
    index_array *stopping = &world->exact->stopping;
    while (stopping->count) {
        node_id id = stopping->items[--stopping->count];
        exact_node_at(world, id)->stop_listed = exact_node_at(world, id)->stop_shown = false;
        ofs_leaves_changed(world, id);
        node_touch(world, id);
    }
}
