// Evaluating a node's leaves singly, to the same bits as their tracks give.
#include "action/labels.h"
#include "runner/exact/formulas.h"
#include "runner/exact/leaves.h"
#include "runner/exact/rewind_player.h"

static leaf_progress progress_of(const ofs_world *world, const leaf_view *leaf) {
    const op *op = leaf->op;
    if (!op) {
        return ofs_rewind_node_progress(world, leaf->state);
    }
    double time = 1;
    int64_t flicks = own_flicks(leaf->shape, leaf->action);
    if (instance_ticks(leaf->instance)) {
        time_window window = leaf_window(world, leaf);
        time = ((double)world->exact->now - window.start) / window.span;
    } else if (flicks) {
        time = lanes_clamp((double)(leaf->instance->clock.inner - leaf->start) / (double)flicks, 0, 1);
    }
    return (leaf_progress){.value = curve_at(op->family, op->mode, time, op->parameter)};
}

double ofs_leaf_progress(const ofs_world *world, const leaf_view *leaf) {
    return progress_of(world, leaf).value;
}

void ofs_show_position(ofs_world *world, node_id id, const double offset[3]) {
    const exact_node *self = exact_node_at(world, id);
    const double position[3] = {self->base[0] + offset[0], self->base[1] + offset[1],
                                base_z_of(world, self) + offset[2]};
    ofs_put_rounded(world, id, OFS_PROPERTY_POSITION, position);
}

void ofs_sum_offsets(ofs_world *world, node_id id, double sum[3]) {
    const exact_node *self = exact_node_at(world, id);
    const exact_extras *known = exact_extras_of(world, self);
    if (known && known->knows_offset && known->offset_time == world->exact->now) {
        memcpy(sum, known->offset, sizeof known->offset);
        return;
    }
    sum[0] = sum[1] = sum[2] = 0;
    uint32_t count = 0;
    bool depends_on_time_alone = true;
    uint32_t moves_left = self->indexed ? leaf_index_of(world, self)->move_count : UINT32_MAX;
    pool_ref ref = self->indexed && moves_left ? ofs_newest_leaf(world, self, CHANNEL_POSITION) : self->leaves;
    for (; ref && moves_left; ref = leaf_at(world, ref)->older, count++) {
        if (leaf_at(world, ref)->channels == CHANNEL_POSITION) {
            moves_left--;
            const leaf_view leaf = view_leaf(world, ref);
            double offset[3];
            ofs_leaf_offset(world, &leaf, progress_of(world, &leaf).value, offset);
            for (int i = 0; i < 3; i++) {
                sum[i] += offset[i];
            }
            depends_on_time_alone &= leaf.op != NULL;
        }
    }
    spend_on_leaves(world, count);
    if (count > FEW_LEAVES && depends_on_time_alone && self->overlapping) {
        exact_extras *extras = ofs_exact_extras_to_write(world, id);
        extras->knows_offset = true;
        extras->offset_time = world->exact->now;
        memcpy(extras->offset, sum, sizeof extras->offset);
    }
}

void ofs_show_moves(ofs_world *world, node_id id) {
    double sum[3];
    ofs_sum_offsets(world, id, sum);
    ofs_show_position(world, id, sum);
}

void ofs_show_lone_leaf(ofs_world *world, const leaf_view *leaf, double progress, bool finished) {
    if (moves_node(leaf->shape)) {
        double offset[3];
        ofs_leaf_offset(world, leaf, progress, offset);
        ofs_show_position(world, leaf->target, offset);
    } else {
        ofs_leaf_write(world, leaf, progress, finished, leaf->shape->channels);
    }
}

static inline void show_channels(ofs_world *world, pool_ref newest, unsigned channels) {
    unsigned covered = ~channels;
    for (pool_ref ref = newest; ref && (channels & ~covered); ref = leaf_at(world, ref)->older) {
        const leaf *state = leaf_at(world, ref);
        count_turns(world, 1);
        if (state->channels & ~covered) {
            const leaf_view leaf = view_leaf(world, ref);
            leaf_progress progress = progress_of(world, &leaf);
            channel_mask allowed = (channel_mask)(state->channels & ~covered & ~state->overridden);
            if (allowed) {
                ofs_leaf_write(world, &leaf, progress.value, progress.finished, allowed);
            }
            covered |= progress.yields ? 0 : state->channels;
        }
    }
}

void ofs_show_other_leaves(ofs_world *world, node_id id) {
    const exact_node *self = exact_node_at(world, id);
    const unsigned channels = self->animated & ~CHANNEL_POSITION;
    if (!self->indexed) {
        show_channels(world, self->leaves, channels);
        return;
    }
    for (unsigned left = channels; left; left &= left - 1) {
        show_channels(world, ofs_newest_leaf(world, self, lowest_channel(left)), lowest_channel(left));
    }
}

void ofs_show_leaves(ofs_world *world, node_id id) {
    exact_node *self = exact_node_at(world, id);
    self->stale = false;
    if (self->animated & ~CHANNEL_POSITION) {
        ofs_show_other_leaves(world, id);
    }
    if (self->animated & CHANNEL_POSITION) {
        ofs_show_moves(world, id);
    }
}

void ofs_report_running_leaves(ofs_world *world) {
    for (node_id id = 1; id < world->nodes->count; id++) {
        pool_ref oldest = exact_node_at(world, id)->leaves;
        while (oldest && leaf_at(world, oldest)->older) {
            oldest = leaf_at(world, oldest)->older;
        }
        for (pool_ref ref = oldest; ref; ref = leaf_at(world, ref)->newer) {
            const leaf_view leaf = view_leaf(world, ref);
            if (instance_ticks(leaf.instance)) {
                ofs_report_writer(world, leaf.action, id);
            }
        }
    }
}
