// In a snapshot: a reel of the exact runner. What its cells are follows from its action, so only their state is stored.
#include "action/effects.h"
#include "exact/cell.h"
#include "state/parts.h"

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

static void archive_leaf_cell(archive *archive, heap_ref ref) {
    cell *self = cell_at(archive->world, ref);
    ofs_archive_captured(archive, ref);
    archive_double(archive, &self->ended_at);
    archive_finite(archive, &self->rank);
    archive_finite(archive, &self->next_rank);
    archive_bool(archive, &self->has_begun);
    archive_bool(archive, &self->has_resumed);
    if (self->has_begun) {
        archive_backup(archive, &self->before_begin, self->op.action->channels);
    }
    if (self->has_resumed) {
        archive_backup(archive, &self->before_resume, self->op.action->channels);
    }
    if (self->state == CELL_RUNNING) {
        ofs_archive_running_leaf(archive, ref);
    }
}

static void archive_cell(archive *archive, heap_ref *link, heap_ref strand_ref, part part) {
    ofs_world *world = archive->world;
    if (!archive_more(archive, *link) || (archive->loading && !(*link = ofs_add_cell(world, strand_ref, part)))) {
        return;
    }
    cell *self = cell_at(world, *link);
    archive_within(archive, &self->visited, -1, self->flicks + 2);
    self->state = (uint8_t)archive_choice(archive, self->state, CELL_PARKED + 1, "a running action");
    if (shape_is_leaf(part.action->shape)) {
        archive_leaf_cell(archive, *link);
    } else if (part.action->spec.type == ACTION_PLACE) {
        archive_bool(archive, &self->fired);
        archive_values(archive, self->leaf.from, COUNT_OF(self->leaf.from));
    } else if (part.action->shape == SHAPE_INSTANT) {
        archive_bool(archive, &self->fired);
        archive_bool(archive, &self->was_visible);
        archive_bool(archive, &self->was_flip_x);
        archive_bool(archive, &self->was_flip_y);
    } else if (cell_bends_time(self)) {
        archive_finite(archive, &self->shown);
        archive_within(archive, &self->cursor, -1, self->flicks + 1);
        archive_bool(archive, &self->fixed);
    }
    for (int i = 0; i < cell_child_count(self); i++) {
        archive_cell(archive, &self->child[i], strand_ref, ofs_cell_part(world, *link, i));
    }
}

void ofs_archive_reel(archive *archive, heap_ref strand_ref) {
    ofs_world *world = archive->world;
    const strand *strand = strand_at(world, strand_ref);
    const program *action = program_at(world, strand->action);
    reel *self = reel_of(world, strand_ref);
    if (archive->loading) {
        ofs_init_reel(world, strand_ref);
    }
    archive_u32(archive, &self->top_rank);
    archive_within(archive, &self->time, 0, FLICKS_NEVER);
    archive_within(archive, &self->wake_time, self->time, FLICKS_NEVER);
    ofs_archive_alarm(archive, slot_ref(strand_ref, 0));
    archive_cell(archive, &self->root, strand_ref, (part){.action = action, .target = strand->target});
}
