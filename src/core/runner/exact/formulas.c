#include "runner/exact/formulas.h"

#include "action/animation.h"
#include "action/effects.h"
#include "scene/orbit.h"
#include "scene/properties.h"

double ofs_ease_progress(const ofs_world *world, const program *ease, double time) {
    const action_shape *shape = shape_of(world, ease);
    const float *value = ease->value;
    if (time == 0 || time == 1) {
        return time;
    }
    if (shape->family == EASE_CUSTOM) {
        return ofs_custom_progress(world, ease, time);
    }
    if (shape->family == EASE_BEZIER) {
        return curve_unfold(shape->mode, time, bezier_from_zero(value[1], value[2], 1, curve_fold(shape->mode, time)));
    }
    return curve_at(shape->family, shape->mode, time, ease->parameter);
}

void ofs_capture(ofs_world *world, const leaf_view *leaf) {
    const node_id id = leaf->target;
    const action_shape *shape = leaf->shape;
    if (shape->kind == KIND_ANIMATE) {
        leaf->state->from_anchor = node_at(world, id)->anchor;
        leaf->state->from_frame = node_at(world, id)->frame;
        return;
    }
    if (shape->kind == KIND_HOST) {
        memset(leaf->state->from, 0, sizeof leaf->state->from);
        return;
    }
    property_value value = ofs_property_get(world, id, shape->property);
    if (shape->type == ACTION_SCALE_TO) {
        const bool *mirrored = extras_of(world, node_at(world, id))->mirrored;
        value.part[2] = (float)(mirrored[0] + 2 * mirrored[1]);
    }
    memcpy(leaf->state->from, value.part, sizeof leaf->state->from);
}

uint32_t ofs_spline_segment(uint32_t last, double progress) {
    // Outside 0..1, the first or the last segment goes on.
    double along = snap_to_whole(progress * last);
    return along > 0 ? (uint32_t)lanes_clamp(along, 0, last ? last - 1 : 0) : 0;
}

void ofs_points_around(const ofs_point *points, uint32_t last, uint32_t segment, double around[8]) {
    const uint32_t indices[4] = {segment ? segment - 1 : 0, segment, segment < last ? segment + 1 : last,
                                 segment + 1 < last ? segment + 2 : last};
    for (size_t i = 0; i < 4; i++) {
        around[2 * i] = points[indices[i]].x;
        around[2 * i + 1] = points[indices[i]].y;
    }
}

void ofs_spline_point(const ofs_point *points, uint32_t last, double tension, double progress, double point[2]) {
    const uint32_t segment = ofs_spline_segment(last, progress);
    double around[8];
    ofs_points_around(points, last, segment, around);
    for (int axis = 0; axis < 2; axis++) {
        const double p[4] = {around[axis], around[2 + axis], around[4 + axis], around[6 + axis]};
        point[axis] = spline_segment_at(p, tension, snap_to_whole(progress * last) - segment);
    }
}

void ofs_leaf_offset(const ofs_world *world, const leaf_view *leaf, double progress, double offset[3]) {
    const action_shape *shape = leaf->shape;
    const program *action = leaf->action;
    const float *value = action->value;
    // What the leaf's numbers are relative to.
    const double origin[3] = {shape->to ? leaf->state->from[0] : 0, shape->to ? leaf->state->from[1] : 0,
                              shape->to ? leaf->state->from[2] : 0};
    offset[2] = 0;
    switch (shape->kind) {
    case KIND_MOVE:
        for (int i = 0; i < 3; i++) {
            offset[i] = (value_of(shape, action, i) - origin[i]) * progress;
        }
        break;
    case KIND_JUMP:
        offset[0] = (value[0] - origin[0]) * progress;
        offset[1] = (value[1] - origin[1]) * progress + jump_lift(value[2], shape->count, progress);
        break;
    case KIND_BEZIER:
        for (int i = 0; i < 2; i++) {
            offset[i] =
                bezier_from_zero(value[2 + i] - origin[i], value[4 + i] - origin[i], value[i] - origin[i], progress);
        }
        break;
    case KIND_SPLINE:
        ofs_spline_point(list_of(world, action), list_length(shape) - 1, action->tension, progress, offset);
        offset[0] -= origin[0];
        offset[1] -= origin[1];
        break;
    default:
        ofs_custom_values(world, action, leaf->state->from, progress, offset);
        for (int i = 0; i < 3; i++) {
            offset[i] -= leaf->state->from[i];
        }
    }
}

void ofs_land(const ofs_world *world, const leaf_view *leaf, double progress, bool finished, double base[3]) {
    const action_shape *shape = leaf->shape;
    double offset[3];
    ofs_leaf_offset(world, leaf, progress, offset);
    float goal[3] = {0, 0, 0};
    if (shape->kind == KIND_SPLINE) {
        memcpy(goal, (const ofs_point *)list_of(world, leaf->action) + list_length(shape) - 1, sizeof(ofs_point));
    }
    for (int i = 0; i < 3; i++) {
        bool lands = finished && lands_on_goal(base[i], leaf, i) && (i < 2 || shape->kind == KIND_MOVE);
        base[i] = !lands                       ? base[i] + offset[i]
                  : shape->kind == KIND_SPLINE ? goal[i]
                                               : value_of(shape, leaf->action, i);
    }
}

static bool is_level(ofs_property property) {
    return property == OFS_PROPERTY_OPACITY || property == OFS_PROPERTY_COLOR;
}

static void halt_for_overflow(ofs_world *world, node_id id) {
    ofs_halt_at(world, id, OFS_ERROR_OVERFLOW,
                "an action made a value that is not finite, or is too large for a float");
}

void ofs_put_rounded(ofs_world *world, node_id id, ofs_property property, const double parts[3]) {
    property_value value;
    for (int i = 0; i < 3; i++) {
        value.part[i] = (float)(is_level(property) ? floor(level_before_cut(parts[i])) : parts[i]);
    }
    if (UNLIKELY(!isfinite(value.part[0]) || !isfinite(value.part[1]) || !isfinite(value.part[2]))) {
        halt_for_overflow(world, id);
    } else if (property == OFS_PROPERTY_POSITION) {
        position_put(world, id, (float_pair){value.part[0], value.part[1]}, value.part[2]);
        node_touch(world, id);
    } else {
        ofs_property_put(world, id, property, value);
    }
}

static void put_frame(ofs_world *world, node_id id, uint32_t frame, uint32_t sized_by, float_pair anchor,
                      channel_mask allowed) {
    node *node = node_at(world, id);
    const ofs_frame_def *def = frame_at(world->frames, sized_by);
    node->frame = allowed & CHANNEL_FRAME ? frame : node->frame;
    node->size = allowed & CHANNEL(OFS_PROPERTY_SIZE) ? (float_pair){def->width, def->height} : node->size;
    node->anchor = allowed & CHANNEL(OFS_PROPERTY_ANCHOR) ? anchor : node->anchor;
    node_forget_transform_cache(world, id);
    node_touch(world, id);
}

// How many frames have come and gone, in all loops so far.
static uint64_t frames_passed(const leaf_view *leaf, const animation_step *steps, double progress) {
    const double delay = leaf->action->number;
    uint32_t count = list_length(leaf->shape);
    int64_t loop = shape_has(leaf->shape, SPEC_UNEVEN) && progress < 1 ? ofs_loop_flicks(delay, steps, count) : 0;
    if (loop == 0) {
        double total = (double)count * leaf->shape->count;
        double along = snap_to_whole(progress * total);
        return along > 0 ? (uint64_t)lanes_clamp(along, 0, total - 1) : 0;
    }
    int64_t flicks = own_flicks(leaf->shape, leaf->action);
    int64_t time = flicks_min((int64_t)fmax(snap_to_whole(progress * (double)flicks), 0), flicks - 1);
    uint32_t index = 0;
    for (int64_t left = time % loop; left >= step_flicks(delay, &steps[index]); index++) {
        left -= step_flicks(delay, &steps[index]);
    }
    return (uint64_t)(time / loop) * count + index;
}

static void write_animate(ofs_world *world, const leaf_view *leaf, node_id id, double progress, channel_mask allowed) {
    const action_shape *shape = leaf->shape;
    const program *action = leaf->action;
    const animation_step *steps = list_of(world, action);
    uint32_t count = list_length(shape);
    if (count == 0 || shape->count == 0) {
        return;
    }
    count_turns(world, shape_has(shape, SPEC_UNEVEN) || shape_has(shape, SPEC_ANCHORED) ? count : 0);
    uint64_t step = frames_passed(leaf, steps, progress);
    // An anchor stays from the last frame that had one, whether or not a tick showed that frame.
    float_pair anchor = leaf->state->from_anchor;
    for (uint64_t back = 0; shape_has(shape, SPEC_ANCHORED) && back <= step && back < count; back++) {
        const ofs_frame_def *def = frame_at(world->frames, steps[(step - back) % count].frame);
        if (def->has_anchor) {
            anchor = (float_pair){def->anchor.x, def->anchor.y};
            break;
        }
    }
    const uint32_t frame = steps[step < count ? step : step % count].frame;
    put_frame(world, id, frame, frame, anchor, allowed);
}

static void restore_frame(ofs_world *world, const leaf_view *leaf, node_id id, channel_mask allowed) {
    uint32_t first = ((const animation_step *)list_of(world, leaf->action))->frame;
    put_frame(world, id, leaf->state->from_frame, leaf->state->from_frame ? leaf->state->from_frame : first,
              leaf->state->from_anchor, allowed);
}

void ofs_leaf_write(ofs_world *world, const leaf_view *leaf, double progress, bool finished, channel_mask allowed) {
    const node_id id = leaf->target;
    const action_shape *shape = leaf->shape;
    const program *action = leaf->action;
    double parts[3] = {0, 0, 0};
    if (UNLIKELY(!isfinite(progress))) {
        halt_for_overflow(world, id);
        return;
    }
    switch (shape->kind) {
    case KIND_BLINK:
        node_at(world, id)->blinked =
            !finished && shape->count && fraction_of(snap_to_whole(2 * progress * shape->count) / 2) <= 0.5;
        node_touch(world, id);
        return;
    case KIND_ANIMATE:
        if (finished && shape_has(shape, SPEC_OPTION)) {
            restore_frame(world, leaf, id, allowed);
        } else {
            write_animate(world, leaf, id, progress, allowed);
        }
        return;
    case KIND_HOST:
        return; // See host_leaves.c.
    case KIND_ORBIT:
        ofs_set_orbit(world, id, action->value, lanes_clamp(progress, -0x1p100, 0x1p100));
        return;
    case KIND_FLOAT:
        parts[0] = progress == 1 ? action->value[0]
                                 : action->value[1] + ((double)action->value[0] - action->value[1]) * progress;
        break;
    case KIND_CUSTOM:
        ofs_custom_values(world, action, leaf->state->from, progress, parts);
        break;
    default:
        for (int i = 0; i < (shape->kind == KIND_TINT ? 3 : 2); i++) {
            parts[i] = finished ? line_goal(leaf, i) : leaf->state->from[i] + line_change(leaf, i) * progress;
        }
    }
    ofs_put_rounded(world, id, shape->property, parts);
}
