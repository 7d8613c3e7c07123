// The engines' leaves that write the position.
#include "runner/cocos/playback.h"
#include "scene/properties.h"

static void put_xy(ofs_world *world, node_id id, float x, float y) {
    *column_at(world, OFS_PROPERTY_POSITION, id) = (float_pair){x, y};
    node_touch(world, id);
}

static void start_line(ofs_world *world, playback *self) {
    const program *action = action_of(world, self);
    property_value position = ofs_property_get(world, self->node, OFS_PROPERTY_POSITION);
    // The old JumpTo has one field for its goal and its change, so a second start takes the change for the goal.
    bool forgets = shape_of(world, action)->kind == KIND_JUMP && world->rules->jump_to_forgets_goal;
    for (int i = 0; i < 3; i++) {
        self->start[i] = self->previous[i] = position.part[i];
        if (shape_of(world, action)->to) {
            self->change[i] =
                (forgets ? self->change[i] : value_of(shape_of(world, action), action, i)) - position.part[i];
        }
    }
}

static void start_curve(const ofs_world *world, playback *self, float_pair position) {
    const float *given = action_of(world, self)->value;
    self->curve.origin = self->curve.last_position = position;
    for (size_t i = 0; i < 3 && playback_shape(world, self)->to; i++) {
        float_pair point =
            world->rules->bezier_to_forgets_goal ? self->curve.points[i] : (float_pair){given[2 * i], given[2 * i + 1]};
        self->curve.points[i] = (float_pair){point.x - position.x, point.y - position.y};
    }
}

void ofs_start_path(ofs_world *world, playback *self) {
    float_pair position = *column_at(world, OFS_PROPERTY_POSITION, self->node);
    if (self->kind == KIND_BEZIER) {
        start_curve(world, self, position);
    } else if (self->kind == KIND_SPLINE) {
        self->spline.origin = self->spline.last_position = position;
        self->spline.stacked = (float_pair){0, 0};
    } else {
        start_line(world, self);
    }
}

void ofs_move_in_depth(ofs_world *world, playback *self, float offset) {
    property_value position = ofs_property_get(world, self->node, OFS_PROPERTY_POSITION);
    position.part[2] = stack(world->rules->moves_stack, &self->start[2], &self->previous[2], position.part[2], offset);
    ofs_property_put(world, self->node, OFS_PROPERTY_POSITION, position);
}

static ofs_point control_point(const ofs_world *world, const program *spline, int64_t segment, int step) {
    int64_t last = list_length(shape_of(world, spline)) - 1;
    int64_t index = world->rules->spline_index_unsigned ? (uint32_t)((uint32_t)segment + (uint32_t)step)
                    : segment < -2                      ? 0
                                                        : segment + step;
    return ((const ofs_point *)list_of(world, spline))[index < 0 ? 0 : index > last ? last : index];
}

static float_pair spline_at(const ofs_world *world, const program *spline, float t) {
    int64_t segment = list_length(shape_of(world, spline)) - 1;
    float u = 1;
    if (t != 1) {
        float length = 1 / (float)segment;
        segment = world->rules->spline_index_unsigned ? (uint32_t)truncated(t / length) : truncated(t / length);
        u = (t - length * (float)segment) / length;
    }
    float u2 = u * u;
    float u3 = u2 * u;
    float slack = (1 - spline->tension) / 2;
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

void ofs_apply_spline(ofs_world *world, playback *self, float t) {
    float_pair point = spline_at(world, action_of(world, self), t);
    float_pair position = *column_at(world, OFS_PROPERTY_POSITION, self->node);
    float_pair moved = {position.x - self->spline.last_position.x, position.y - self->spline.last_position.y};
    if (moved.x != 0 || moved.y != 0) {
        self->spline.stacked = (float_pair){self->spline.stacked.x + moved.x, self->spline.stacked.y + moved.y};
        point = (float_pair){point.x + self->spline.stacked.x, point.y + self->spline.stacked.y};
    }
    if (!playback_shape(world, self)->to) {
        point = (float_pair){point.x + self->spline.origin.x, point.y + self->spline.origin.y};
    }
    self->spline.last_position = point;
    put_xy(world, self->node, point.x, point.y);
}
