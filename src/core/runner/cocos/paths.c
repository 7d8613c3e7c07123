// The engines' leaves that write the position.
#include "runner/cocos/playback.h"
#include "scene/properties.h"

static void put_xy(ofs_world *world, node_id id, float x, float y) {
    *column_at(world, OFS_PROPERTY_POSITION, id) = (float_pair){x, y};
    node_touch(world, id);
}

static void start_line(ofs_world *world, playback *self) {
    const program *action = self->action;
    property_value position = ofs_property_get(world, self->node, OFS_PROPERTY_POSITION);
    // The old JumpTo has one field for its goal and its change, so a second start takes the change for the goal.
    bool forgets = action->kind == KIND_JUMP && world->rules->jump_to_forgets_goal;
    for (int i = 0; i < 3; i++) {
        self->start[i] = self->previous[i] = position.part[i];
        if (action->to) {
            self->change[i] = (forgets ? self->change[i] : action->spec.value[i]) - position.part[i];
        }
    }
}

static void start_curve(const ofs_world *world, playback *self, float_pair position) {
    const float *given = self->action->spec.value;
    self->curve.origin = self->curve.last_position = position;
    for (size_t i = 0; i < 3 && self->action->to; i++) {
        float_pair point =
            world->rules->bezier_to_forgets_goal ? self->curve.points[i] : (float_pair){given[2 * i], given[2 * i + 1]};
        self->curve.points[i] = (float_pair){point.x - position.x, point.y - position.y};
    }
}

void ofs_start_path(ofs_world *world, playback *self) {
    float_pair position = *column_at(world, OFS_PROPERTY_POSITION, self->node);
    if (self->action->kind == KIND_BEZIER) {
        start_curve(world, self, position);
    } else if (self->action->kind == KIND_SPLINE) {
        self->spline.origin = self->spline.last_position = position;
        self->spline.stacked = (float_pair){0, 0};
    } else {
        start_line(world, self);
    }
}

// Stacking: the start moves along with whatever else has moved the node since the last time.
static float stack(const ofs_world *world, float *start, float *previous, float present, float offset) {
    if (world->rules->moves_stack) {
        *start = *start + (present - *previous);
    }
    return *previous = *start + offset;
}

static inline void offset_line(ofs_world *world, playback *self, float x, float y) {
    float_pair position = *column_at(world, OFS_PROPERTY_POSITION, self->node);
    put_xy(world, self->node, stack(world, &self->start[0], &self->previous[0], position.x, x),
           stack(world, &self->start[1], &self->previous[1], position.y, y));
}

OUT_OF_LINE static void move_in_depth(ofs_world *world, playback *self, float offset) {
    property_value position = ofs_property_get(world, self->node, OFS_PROPERTY_POSITION);
    position.part[2] = stack(world, &self->start[2], &self->previous[2], position.part[2], offset);
    ofs_property_put(world, self->node, OFS_PROPERTY_POSITION, position);
}

void ofs_apply_move(ofs_world *world, playback *self, float t) {
    if (!self->bound) {
        return;
    }
    offset_line(world, self, self->change[0] * t, self->change[1] * t);
    // In a flat world the node's record need not be fetched at all.
    if ((world->nodes->has_depth || self->change[2] * t != 0) && profile_has(world->rules, FEATURE_3D)) {
        move_in_depth(world, self, self->change[2] * t);
    }
}

static void apply_jump(ofs_world *world, playback *self, float t) {
    const action_spec *spec = &self->action->spec;
    float hop = fmodf(t * (float)spec->count, 1);
    offset_line(world, self, self->change[0] * t, spec->value[2] * 4 * hop * (1 - hop) + self->change[1] * t);
}

static void apply_curve(ofs_world *world, playback *self, float t) {
    const float_pair *points = self->curve.points; // The end, then the two controls.
    float_pair position = *column_at(world, OFS_PROPERTY_POSITION, self->node);
    float x = ofs_engine_bezier(0, points[1].x, points[2].x, points[0].x, t);
    float y = ofs_engine_bezier(0, points[1].y, points[2].y, points[0].y, t);
    put_xy(world, self->node, stack(world, &self->curve.origin.x, &self->curve.last_position.x, position.x, x),
           stack(world, &self->curve.origin.y, &self->curve.last_position.y, position.y, y));
}

static ofs_point control_point(const ofs_world *world, const program *spline, int64_t segment, int step) {
    int64_t last = list_length(spline) - 1;
    int64_t index = world->rules->spline_index_unsigned ? (uint32_t)((uint32_t)segment + (uint32_t)step)
                    : segment < -2                      ? 0
                                                        : segment + step;
    return ((const ofs_point *)list_of(world, spline))[index < 0 ? 0 : index > last ? last : index];
}

static float_pair spline_at(const ofs_world *world, const program *spline, float t) {
    int64_t segment = list_length(spline) - 1;
    float u = 1;
    if (t != 1) {
        float length = 1 / (float)segment;
        segment = world->rules->spline_index_unsigned ? (uint32_t)truncated(t / length) : truncated(t / length);
        u = (t - length * (float)segment) / length;
    }
    float u2 = u * u;
    float u3 = u2 * u;
    float slack = (1 - spline->spec.tension) / 2;
    const float weights[4] = {
        slack * (-u3 + 2 * u2 - u),
        slack * (-u3 + u2) + (2 * u3 - 3 * u2 + 1),
        slack * (u3 - 2 * u2 + u) + (-2 * u3 + 3 * u2),
        slack * (u3 - u2),
    };
    float_pair sum = {0, 0};
    for (int i = 0; i < 4; i++) {
        ofs_point point = control_point(world, spline, segment, i - 1);
        sum = (float_pair){sum.x + point.x * weights[i], sum.y + point.y * weights[i]};
    }
    return sum;
}

static void apply_spline(ofs_world *world, playback *self, float t) {
    float_pair point = spline_at(world, self->action, t);
    float_pair position = *column_at(world, OFS_PROPERTY_POSITION, self->node);
    float_pair moved = {position.x - self->spline.last_position.x, position.y - self->spline.last_position.y};
    if (moved.x != 0 || moved.y != 0) {
        self->spline.stacked = (float_pair){self->spline.stacked.x + moved.x, self->spline.stacked.y + moved.y};
        point = (float_pair){point.x + self->spline.stacked.x, point.y + self->spline.stacked.y};
    }
    if (!self->action->to) {
        point = (float_pair){point.x + self->spline.origin.x, point.y + self->spline.origin.y};
    }
    self->spline.last_position = point;
    put_xy(world, self->node, point.x, point.y);
}

void ofs_apply_path(ofs_world *world, playback *self, float t) {
    switch (self->action->kind) {

    case KIND_JUMP:
        apply_jump(world, self, t);
        break;
    case KIND_BEZIER:
        apply_curve(world, self, t);
        break;
    default:
        apply_spline(world, self, t);
    }
}
