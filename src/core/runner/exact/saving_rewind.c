// In a snapshot: a rewind player. Which rewind nodes it has follows from its action, so only their state is stored.
#include "action/effects.h"
#include "runner/exact/rewind_node.h"
#include "runner/exact/saving.h"

static bool is_byte(float value) {
    return value >= 0 && value <= UINT8_MAX;
}

static void archive_backup(archive *archive, backup *before, channel_mask channels) {
    before->channels = channels;
    property_value *value = before->values;
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        if (channels & CHANNEL(property)) {
            const float *part = value->part;
            archive_values(archive, value++->part, 3);
            bool is_level = property == OFS_PROPERTY_OPACITY || property == OFS_PROPERTY_COLOR;
            archive_check(archive, !is_level || (is_byte(part[0]) && is_byte(part[1]) && is_byte(part[2])), "a colour");
        }
    }
    if (channels & CHANNEL_FRAME) {
        archive_frame(archive, &before->frame);
    }
    if (channels & CHANNEL_ORBIT) {
        archive_orbit(archive, &before->has_orbit, &before->orbit);
    }
}

static void archive_finite(archive *archive, double *value) {
    archive_double(archive, value);
    archive_check(archive, isfinite(*value), "a running action");
}

static void archive_leaf_rewind_node(archive *archive, pool_ref ref) {
    rewind_node *self = rewind_node_at(archive->world, ref);
    ofs_archive_captured(archive, ref);
    archive_double(archive, &self->ended_at);
    archive_finite(archive, &self->rank);
    archive_finite(archive, &self->next_rank);
    archive_bool(archive, &self->has_begun);
    archive_bool(archive, &self->has_resumed);
    if (self->shape->kind == KIND_HOST) {
        archive_bool(archive, &self->fired);
    }
    if (self->has_begun) {
        archive_backup(archive, &self->before_begin, self->shape->channels);
    }
    if (self->has_resumed) {
        archive_backup(archive, &self->before_resume, self->shape->channels);
    }
    if (self->state == REWIND_NODE_RUNNING) {
        ofs_archive_running_leaf(archive, ref);
    }
}

static void archive_rewind_node(archive *archive, pool_ref *link, pool_ref instance_ref, rewind_part part) {
    ofs_world *world = archive->world;
    if (!archive_more(archive, *link) ||
        (archive->loading && !(*link = ofs_add_rewind_node(world, instance_ref, part)))) {
        return;
    }
    rewind_node *self = rewind_node_at(world, *link);
    archive_within(archive, &self->visited, -1, self->flicks + 2);
    self->state = (uint8_t)archive_choice(archive, self->state, REWIND_NODE_PARKED + 1, "a running action");
    if (kind_is_leaf(shape_of(world, part.action)->kind)) {
        archive_leaf_rewind_node(archive, *link);
    } else if (shape_of(world, part.action)->type == ACTION_PLACE) {
        archive_bool(archive, &self->fired);
        archive_values(archive, self->leaf.from, COUNT_OF(self->leaf.from));
    } else if (shape_of(world, part.action)->kind == KIND_INSTANT) {
        archive_bool(archive, &self->fired);
        archive_bool(archive, &self->was_visible);
        archive_bool(archive, &self->was_flip_x);
        archive_bool(archive, &self->was_flip_y);
    } else if (rewind_node_warps_time(self)) {
        archive_finite(archive, &self->shown);
        archive_within(archive, &self->cursor, -1, self->flicks + 1);
        archive_bool(archive, &self->fixed);
    }
    for (int i = 0; i < rewind_node_child_count(self); i++) {
        archive_rewind_node(archive, &self->child[i], instance_ref, ofs_rewind_node_part(world, *link, i));
    }
}

void ofs_archive_rewind_player(archive *archive, pool_ref instance_ref) {
    ofs_world *world = archive->world;
    rewind_player *self = rewind_player_of(world, instance_ref);
    if (archive->loading) {
        ofs_init_rewind_player(world, instance_ref);
    }
    archive_u32(archive, &self->top_rank);
    archive_within(archive, &self->time, 0, FLICKS_NEVER);
    archive_within(archive, &self->wake_time, self->time, FLICKS_NEVER);
    ofs_archive_wakeup(archive, slot_ref(instance_ref, 0));
    archive_rewind_node(archive, &self->root, instance_ref, ofs_rewind_root_part(world, instance_ref));
}
