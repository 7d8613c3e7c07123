// Applying the leaves that most ticks are made of. They read nothing but the playback and the node.
#include "action/labels.h"
#include "runner/cocos/playback.h"
#include "scene/cascade.h"
#include "scene/properties.h"

OUT_OF_LINE static void report_writer(ofs_world *world, const playback *self) {
    ofs_report_writer(world, action_of(world, self), self->node);
}

// These leaves do nothing without a node. Otherwise they end with this, where a call needs no registers to be saved.
static inline void note_written(ofs_world *world, const playback *self) {
    if (UNLIKELY(world->registry.on_written)) {
        report_writer(world, self);
    }
}

static inline void offset_line(ofs_world *world, playback *self, float x, float y) {
    float_pair *position = column_at(world, OFS_PROPERTY_POSITION, self->node);
    const float_pair present = *position;
    const bool stacks = world->rules->moves_stack;
    *position = (float_pair){stack(stacks, &self->start[0], &self->previous[0], present.x, x),
                             stack(stacks, &self->start[1], &self->previous[1], present.y, y)};
    node_touch(world, self->node);
}

OUT_OF_LINE static void finish_move_in_depth(ofs_world *world, playback *self, float t) {
    if (profile_has(world->rules, FEATURE_3D)) {
        ofs_move_in_depth(world, self, self->change[2] * t);
    }
    note_written(world, self);
}

void ofs_apply_move(ofs_world *world, playback *self, float t) {
    if (!self->bound) {
        return;
    }
    offset_line(world, self, self->change[0] * t, self->change[1] * t);
    // In a flat world the node's record need not be fetched at all.
    if (UNLIKELY(world->nodes->has_depth || self->change[2] * t != 0)) {
        finish_move_in_depth(world, self, t);
    } else {
        note_written(world, self);
    }
}

void ofs_apply_jump(ofs_world *world, playback *self, float t) {
    if (!self->bound) {
        return;
    }
    float hop = fraction_towards_zero(t * self->jumps);
    offset_line(world, self, self->change[0] * t, self->parameter * 4 * hop * (1 - hop) + self->change[1] * t);
    note_written(world, self);
}

void ofs_apply_bezier(ofs_world *world, playback *self, float t) {
    if (!self->bound) {
        return;
    }
    const float_pair *points = self->curve.points; // The end, then the two controls.
    float_pair *position = column_at(world, OFS_PROPERTY_POSITION, self->node);
    const float_pair present = *position;
    const bool stacks = world->rules->moves_stack;
    float x = engine_bezier(0, points[1].x, points[2].x, points[0].x, t);
    float y = engine_bezier(0, points[1].y, points[2].y, points[0].y, t);
    *position = (float_pair){stack(stacks, &self->curve.origin.x, &self->curve.last_position.x, present.x, x),
                             stack(stacks, &self->curve.origin.y, &self->curve.last_position.y, present.y, y)};
    node_touch(world, self->node);
    note_written(world, self);
}

OUT_OF_LINE static void rotate_in_3d(ofs_world *world, const playback *self, float t) {
    ofs_set_rotation_3d(world, self->node, line_at(self, 0, t), line_at(self, 1, t), line_at(self, 2, t));
    note_written(world, self);
}

void ofs_apply_rotate(ofs_world *world, playback *self, float t) {
    if (!self->bound) {
        return;
    }
    float_pair *stored = column_at(world, OFS_PROPERTY_ROTATION, self->node);
    const float_pair value = {line_at(self, 0, t), line_at(self, 1, t)};
    if (UNLIKELY(self->variant & LEAF_IN_3D)) {
        rotate_in_3d(world, self, t);
        return;
    }
    // With one angle, the engine goes through its one-number setter.
    if (stored->x != value.x || self->start[0] != self->start[1] || self->change[0] != self->change[1] ||
        !world->rules->ignores_same_rotation) {
        *stored = value;
        node_touch(world, self->node);
    }
    note_written(world, self);
}

void ofs_apply_scale(ofs_world *world, playback *self, float t) {
    if (!self->bound) {
        return;
    }
    *column_at(world, OFS_PROPERTY_SCALE, self->node) = (float_pair){line_at(self, 0, t), line_at(self, 1, t)};
    node_at(world, self->node)->scale_z = line_at(self, 2, t);
    node_touch(world, self->node);
    note_written(world, self);
}

void ofs_apply_fade(ofs_world *world, playback *self, float t) {
    if (!self->bound) {
        return;
    }
    const node_color color = {
        {[ALPHA] = wrapped_byte(self->variant & LEAF_FADES_OUT ? 255 * (1 - t) : line_at(self, 0, t))}};
    put_tone(world, self->node, TONE_OPACITY, color);
    note_written(world, self);
}

void ofs_apply_tint(ofs_world *world, playback *self, float t) {
    if (!self->bound) {
        return;
    }
    const node_color color = {
        {wrapped_byte(line_at(self, 0, t)), wrapped_byte(line_at(self, 1, t)), wrapped_byte(line_at(self, 2, t))}};
    put_tone(world, self->node, TONE_COLOR, color);
    note_written(world, self);
}
