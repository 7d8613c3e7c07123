#include "runner/exact/leaves.h"

#include "action/labels.h"
#include "runner/exact/formulas.h"
#include "runner/exact/rewind_player.h"
#include "runner/exact/tracks.h"
#include "scene/properties.h"

static leaf_progress progress_of(const ofs_world *world, const leaf *leaf) {
    const op *op = leaf->op;
    if (op->code == OP_REWIND_NODE) {
        return ofs_rewind_node_progress(world, leaf);
    }
    const instance *instance = instance_at(world, leaf->instance);
    double time = 1;
    if (instance_ticks(instance)) {
        window window = leaf_window(world, instance, op);
        time = ((double)world->exact->now - window.start) / window.span;
    } else if (op->action->flicks) {
        time = lanes_clamp((double)(instance->clock.inner - op->time) / (double)op->action->flicks, 0, 1);
    }
    return (leaf_progress){.value = curve_at(op->family, op->mode, time, op->parameter)};
}

double ofs_leaf_progress(const ofs_world *world, const leaf *leaf) {
    return progress_of(world, leaf).value;
}

static void show_position(ofs_world *world, node_id id, const double offset[3]) {
    const node *node = node_at(world, id);
    const double position[3] = {node->base[0] + offset[0], node->base[1] + offset[1],
                                extras_of(world, node)->base_z + offset[2]};
    ofs_put_rounded(world, id, OFS_PROPERTY_POSITION, position);
}

static void sum_offsets(ofs_world *world, node_id id, double sum[3]) {
    sum[0] = sum[1] = sum[2] = 0;
    uint32_t count = 0;
    for (pool_ref ref = node_at(world, id)->leaves; ref; ref = leaf_at(world, ref)->next, count++) {
        const leaf *leaf = leaf_at(world, ref);
        if (moves_node(leaf->op->action)) {
            double offset[3];
            ofs_leaf_offset(world, leaf, progress_of(world, leaf).value, offset);
            for (int i = 0; i < 3; i++) {
                sum[i] += offset[i];
            }
        }
    }
    spend_on_leaves(world, count);
}

static void show_movers(ofs_world *world, node_id id) {
    double sum[3];
    sum_offsets(world, id, sum);
    show_position(world, id, sum);
}

void ofs_show_lone_leaf(ofs_world *world, const leaf *leaf, node_id id, double progress) {
    if (moves_node(leaf->op->action)) {
        double offset[3];
        ofs_leaf_offset(world, leaf, progress, offset);
        show_position(world, id, offset);
    } else {
        ofs_leaf_write(world, leaf, id, progress, false, leaf->op->action->channels);
    }
}

void ofs_show_leaves(ofs_world *world, node_id id) {
    const node *node = node_at(world, id);
    unsigned covered = CHANNEL_POSITION;
    for (pool_ref ref = node->leaves; ref && (node->animated & ~covered); ref = leaf_at(world, ref)->next) {
        const leaf *leaf = leaf_at(world, ref);
        channel_mask channels = leaf->op->action->channels;
        if (channels & ~covered) {
            leaf_progress progress = progress_of(world, leaf);
            channel_mask allowed = (channel_mask)(channels & ~covered & ~(node->crowded ? leaf->held : 0));
            if (allowed) {
                ofs_leaf_write(world, leaf, id, progress.value, progress.finished, allowed);
            }
            covered |= progress.yields ? 0 : channels;
        }
    }
    if (node->animated & CHANNEL_POSITION) {
        show_movers(world, id);
    }
}

// The base is never -0, so that adding no offset and adding an offset of 0 give the same bits.
static void set_base(ofs_world *world, node_id id, double x, double y, double z) {
    node *node = node_at(world, id);
    node->base[0] = x + 0;
    node->base[1] = y + 0;
    if (node->extras || z != 0) {
        ofs_extras_to_write(world, id)->base_z = z + 0;
    }
}

static void add_to_base(ofs_world *world, node_id id, const double by[3], double sign) {
    const node *node = node_at(world, id);
    set_base(world, id, node->base[0] + sign * by[0], node->base[1] + sign * by[1],
             extras_of(world, node)->base_z + sign * by[2]);
}

// Lets the running moves go on from the position that the node shows.
static void rebase(ofs_world *world, node_id id) {
    double sum[3];
    sum_offsets(world, id, sum);
    property_value shown = ofs_property_get(world, id, OFS_PROPERTY_POSITION);
    set_base(world, id, shown.part[0] - sum[0], shown.part[1] - sum[1], shown.part[2] - sum[2]);
}

void ofs_shift_node(ofs_world *world, node_id id, const double by[3]) {
    add_to_base(world, id, by, 1);
    show_movers(world, id);
    ofs_retrack_node(world, id);
}

void ofs_exact_overwritten(ofs_world *world, node_id id, channel_mask channels) {
    const node *node = node_at(world, id);
    if (channels == CHANNEL_POSITION) {
        rebase(world, id);
    }
    if (!(node->animated & channels)) {
        return;
    }
    ofs_crowd_node(world, id);
    for (pool_ref ref = node->leaves; ref && channels != CHANNEL_POSITION; ref = leaf_at(world, ref)->next) {
        leaf_at(world, ref)->held |= channels & leaf_at(world, ref)->op->action->channels;
    }
    ofs_retrack_node(world, id);
}

// Most leaves show what they captured at their time zero, so beginning one changes nothing yet.
static bool starts_in_place(const program *action) {
    return kind_is_blend(action->kind) || (kind_is_path(action->kind) && action->kind != KIND_SPLINE);
}

void ofs_begin_leaf(ofs_world *world, pool_ref ref, node_id id) {
    leaf *leaf = leaf_at(world, ref);
    node *node = node_at(world, id);
    const program *action = leaf->op->action;
    bool contested = node->animated & action->channels;
    if (!moves_node(action) || action->to || action->kind == KIND_CUSTOM) {
        if (contested) {
            ofs_show_leaves(world, id);
        }
        if (moves_node(action)) {
            rebase(world, id); // What it captures is a float; the running sum must agree, or it would miss its goal.
        }
        ofs_capture(world, leaf, id);
    }
    const instance *instance = instance_at(world, leaf->instance);
    if (node->crowded || contested || leaf->op->code == OP_REWIND_NODE) {
        ofs_crowd_node(world, id);
        link_leaf(leaf, ref, node, &node->leaves);
        if (instance_ticks(instance)) {
            ofs_track_crowd(world, id);
        }
    } else {
        link_leaf(leaf, ref, node, &node->leaves);
        track_unless_brief(world, instance, ref, id);
    }
    if (!starts_in_place(action)) {
        ofs_show_leaves(world, id);
    }
}

// Makes a mover's offset part of the base.
static void fold_offset(ofs_world *world, const leaf *leaf, node_id id, double progress, bool finished) {
    const program *action = leaf->op->action;
    const node *node = node_at(world, id);
    double base[3] = {node->base[0], node->base[1], extras_of(world, node)->base_z};
    double offset[3];
    ofs_leaf_offset(world, leaf, progress, offset);
    float goal[3] = {action->spec.value[0], action->spec.value[1],
                     action->kind == KIND_MOVE ? action->spec.value[2] : 0};
    if (action->kind == KIND_SPLINE) {
        memcpy(goal, (const ofs_point *)list_of(world, action) + list_length(action) - 1, sizeof(ofs_point));
    }
    for (int i = 0; i < 3; i++) {
        bool lands = finished && lands_on_goal(base[i], leaf, i) && (i < 2 || action->kind == KIND_MOVE);
        base[i] = lands ? goal[i] : base[i] + offset[i];
    }
    set_base(world, id, base[0], base[1], base[2]);
}

// Shows the node as it is without a leaf that has just been unlinked.
static void show_without(ofs_world *world, node_id id, const program *action) {
    node *node = node_at(world, id);
    if (action->kind == KIND_BLINK) {
        node->blinked = false;
    }
    if (node->crowded) {
        ofs_show_leaves(world, id);
        ofs_retrack_node(world, id);
    } else if (moves_node(action)) {
        show_position(world, id, (const double[3]){0, 0, 0});
    }
    node_touch(world, id);
}

// Unlinks the leaf, and returns the channels on which it was showing.
static channel_mask take_off(ofs_world *world, pool_ref ref, node_id id) {
    node *node = node_at(world, id);
    const leaf *leaf = leaf_at(world, ref);
    note_writer(world, leaf->op->action, id);
    channel_mask covered = unlink_leaf(world, node, ref);
    return (channel_mask)(leaf->op->action->channels & ~covered & ~(node->crowded ? leaf->held : 0));
}

void ofs_end_leaf(ofs_world *world, pool_ref ref, node_id id, double progress, bool finished) {
    const leaf *leaf = leaf_at(world, ref);
    channel_mask showing = take_off(world, ref, id);
    if (moves_node(leaf->op->action)) {
        fold_offset(world, leaf, id, progress, finished);
    } else if (showing) {
        ofs_leaf_write(world, leaf, id, progress, finished, showing);
    }
    show_without(world, id, leaf->op->action);
}

void ofs_undo_leaf(ofs_world *world, pool_ref ref, node_id id, const backup *before) {
    const leaf *leaf = leaf_at(world, ref);
    channel_mask showing = take_off(world, ref, id);
    if (!moves_node(leaf->op->action)) {
        ofs_restore_backup(world, id, before, showing);
    }
    show_without(world, id, leaf->op->action);
}

void ofs_resume_leaf(ofs_world *world, pool_ref ref, node_id id, pool_ref newer, const double *ended_at) {
    leaf *leaf = leaf_at(world, ref);
    if (ended_at && moves_node(leaf->op->action)) {
        double offset[3];
        ofs_leaf_offset(world, leaf, *ended_at, offset);
        add_to_base(world, id, offset, -1);
    }
    ofs_crowd_node(world, id);
    node *node = node_at(world, id);
    link_leaf(leaf, ref, node, newer ? &leaf_at(world, newer)->next : &node->leaves);
    ofs_show_leaves(world, id);
    ofs_retrack_node(world, id);
}

void ofs_stop_leaf(ofs_world *world, pool_ref ref) {
    const leaf *leaf = leaf_at(world, ref);
    node_id id = op_target(instance_at(world, leaf->instance), leaf->op);
    node *node = node_at(world, id);
    if (!node->crowded) {
        ofs_end_leaf(world, ref, id, progress_of(world, leaf).value, false);
        return;
    }
    node_extras *extras = ofs_extras_to_write(world, id);
    if (!extras->stop_listed) {
        ofs_show_leaves(world, id);
        extras->stop_listed = true;
        if (!ARRAY_PUSH(&world->def.allocator, world->exact->stopping, id)) {
            ofs_halt_for_memory(world);
        }
    }
    note_writer(world, leaf->op->action, id);
    unlink_leaf(world, node, ref);
    if (moves_node(leaf->op->action)) {
        fold_offset(world, leaf, id, progress_of(world, leaf).value, false);
    }
    node->blinked &= leaf->op->action->kind != KIND_BLINK;
}

void ofs_finish_stopping(ofs_world *world) {
    index_array *stopping = &world->exact->stopping;
    while (stopping->count) {
        node_id id = stopping->items[--stopping->count];
        ofs_extras_to_write(world, id)->stop_listed = false;
        ofs_show_leaves(world, id);
        ofs_retrack_node(world, id);
        node_touch(world, id);
    }
}

void ofs_report_running_leaves(ofs_world *world) {
    index_array found = {0};
    for (node_id id = 1; id < world->nodes->count; id++) {
        for (pool_ref ref = node_at(world, id)->leaves; ref; ref = leaf_at(world, ref)->next) {
            if (instance_ticks(instance_at(world, leaf_at(world, ref)->instance)) &&
                !ARRAY_PUSH(&world->def.allocator, found, ref)) {
                ofs_halt_for_memory(world);
            }
        }
        while (found.count) {
            ofs_report_writer(world, leaf_at(world, found.items[--found.count])->op->action, id);
        }
    }
    ARRAY_FREE(&world->def.allocator, found);
}
