#include "runner/exact/formulas.h"

#include "action/animation.h"
#include "action/effects.h"
#include "scene/orbit.h"
#include "scene/properties.h"

// A tick that lands exactly on a frame's edge, or on half a level of opacity, must count as being there, although a
// division and a multiplication have each rounded on the way.
static double snap(double value) {
    double whole = nearbyint(value);
    return fabs(value - whole) <= 0x1p-48 * fmax(fabs(whole), 256) ? whole : value;
}

static double fraction_of(double value) {
    return value - floor(value);
}

static double bezier(double p0, double p1, double p2, double p3, double t) {
    double rest = 1 - t;
    return rest * rest * rest * p0 + 3 * t * rest * rest * p1 + 3 * t * t * rest * p2 + t * t * t * p3;
}

double ofs_ease_progress(const ofs_world *world, const program *ease, double time) {
    const float *value = ease->spec.value;
    if (time == 0 || time == 1) {
        return time;
    }
    if (ease->family == EASE_CUSTOM) {
        return ofs_custom_progress(world, ease, time);
    }
    if (ease->family == EASE_BEZIER) {
        return curve_unfold(ease->mode, time, bezier(0, value[1], value[2], 1, curve_fold(ease->mode, time)));
    }
    return curve_at(ease->family, ease->mode, time, value[0]);
}

void ofs_capture(ofs_world *world, leaf *leaf, node_id id) {
    const program *action = leaf->op->action;
    if (action->kind == KIND_ANIMATE) {
        leaf->from_anchor = node_at(world, id)->anchor;
        leaf->from_frame = node_at(world, id)->frame;
        return;
    }
    if (action->kind == KIND_HOST) {
        memset(leaf->from, 0, sizeof leaf->from);
        return;
    }
    property_value value = ofs_property_get(world, id, action->property);
    memcpy(leaf->from, value.part, sizeof leaf->from);
}

static void spline_point(const ofs_world *world, const program *spline, double progress, double point[2]) {
    const ofs_point *points = list_of(world, spline);
    uint32_t last = list_length(spline) - 1;
    // Outside 0..1, the first or the last segment goes on.
    double along = snap(progress * last);
    double segment = fmin(fmax(floor(along), 0), last ? last - 1 : 0);
    uint32_t index = (uint32_t)segment;
    const ofs_point p[4] = {points[index ? index - 1 : 0], points[index], points[index < last ? index + 1 : last],
                            points[index + 1 < last ? index + 2 : last]};
    double u = along - segment;
    double slack = (1 - (double)spline->spec.tension) / 2;
    double arrive = u * u * (3 - 2 * u);
    double leave_slope = slack * u * (1 - u) * (1 - u);
    double arrive_slope = slack * u * u * (u - 1);
    point[0] = p[1].x * (1 - arrive) + p[2].x * arrive + leave_slope * ((double)p[2].x - p[0].x) +
               arrive_slope * ((double)p[3].x - p[1].x);
    point[1] = p[1].y * (1 - arrive) + p[2].y * arrive + leave_slope * ((double)p[2].y - p[0].y) +
               arrive_slope * ((double)p[3].y - p[1].y);
}

void ofs_leaf_offset(const ofs_world *world, const leaf *leaf, double progress, double offset[3]) {
    const program *action = leaf->op->action;
    const float *value = action->spec.value;
    // What the leaf's numbers are relative to.
    const double origin[3] = {action->to ? leaf->from[0] : 0, action->to ? leaf->from[1] : 0,
                              action->to ? leaf->from[2] : 0};
    offset[2] = 0;
    switch (action->kind) {
    case KIND_MOVE:
        for (int i = 0; i < 3; i++) {
            offset[i] = (value[i] - origin[i]) * progress;
        }
        break;
    case KIND_JUMP: {
        double hop = fraction_of(snap(progress * action->spec.count));
        offset[0] = (value[0] - origin[0]) * progress;
        offset[1] = (value[1] - origin[1]) * progress + 4 * hop * (1 - hop) * value[2];
        break;
    }
    case KIND_BEZIER:
        for (int i = 0; i < 2; i++) {
            offset[i] = bezier(0, value[2 + i] - origin[i], value[4 + i] - origin[i], value[i] - origin[i], progress);
        }
        break;
    case KIND_SPLINE:
        spline_point(world, action, progress, offset);
        offset[0] -= origin[0];
        offset[1] -= origin[1];
        break;
    default:
        ofs_custom_values(world, action, leaf->from, progress, offset);
        for (int i = 0; i < 3; i++) {
            offset[i] -= leaf->from[i];
        }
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
        double part = is_level(property) ? floor(snap(lanes_clamp(parts[i], 0, 255) + 0.5)) : parts[i];
        value.part[i] = (float)part;
        if (UNLIKELY(!isfinite(value.part[i]))) {
            halt_for_overflow(world, id);
            return;
        }
    }
    ofs_property_put(world, id, property, value);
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
static uint64_t frames_passed(const program *animate, const animation_step *steps, double progress) {
    const action_spec *spec = &animate->spec;
    uint32_t count = list_length(animate);
    int64_t loop = spec_has(spec, SPEC_UNEVEN) && progress < 1 ? ofs_loop_flicks(spec, steps) : 0;
    if (loop == 0) {
        double total = (double)count * spec->count;
        return (uint64_t)fmax(fmin(floor(snap(progress * total)), total - 1), 0);
    }
    int64_t time = flicks_min((int64_t)fmax(snap(progress * (double)animate->flicks), 0), animate->flicks - 1);
    uint32_t index = 0;
    for (int64_t left = time % loop; left >= step_flicks(spec, &steps[index]); index++) {
        left -= step_flicks(spec, &steps[index]);
    }
    return (uint64_t)(time / loop) * count + index;
}

static void write_animate(ofs_world *world, const leaf *leaf, node_id id, double progress, channel_mask allowed) {
    const program *action = leaf->op->action;
    const animation_step *steps = list_of(world, action);
    uint32_t count = list_length(action);
    if (count == 0 || action->spec.count == 0) {
        return;
    }
    count_turns(world, spec_has(&action->spec, SPEC_UNEVEN) || spec_has(&action->spec, SPEC_ANCHORED) ? count : 0);
    uint64_t step = frames_passed(action, steps, progress);
    // An anchor stays from the last frame that had one, whether or not a tick showed that frame.
    float_pair anchor = leaf->from_anchor;
    for (uint64_t back = 0; spec_has(&action->spec, SPEC_ANCHORED) && back <= step && back < count; back++) {
        const ofs_frame_def *def = frame_at(world->frames, steps[(step - back) % count].frame);
        if (def->has_anchor) {
            anchor = (float_pair){def->anchor.x, def->anchor.y};
            break;
        }
    }
    put_frame(world, id, steps[step % count].frame, steps[step % count].frame, anchor, allowed);
}

static void restore_frame(ofs_world *world, const leaf *leaf, node_id id, channel_mask allowed) {
    uint32_t first = ((const animation_step *)list_of(world, leaf->op->action))->frame;
    put_frame(world, id, leaf->from_frame, leaf->from_frame ? leaf->from_frame : first, leaf->from_anchor, allowed);
}

void ofs_leaf_write(ofs_world *world, const leaf *leaf, node_id id, double progress, bool finished,
                    channel_mask allowed) {
    const program *action = leaf->op->action;
    const action_spec *spec = &action->spec;
    double parts[3] = {0, 0, 0};
    if (UNLIKELY(!isfinite(progress))) {
        halt_for_overflow(world, id);
        return;
    }
    switch (action->kind) {
    case KIND_BLINK:
        node_at(world, id)->blinked =
            !finished && spec->count && fraction_of(snap(2 * progress * spec->count) / 2) <= 0.5;
        node_touch(world, id);
        return;
    case KIND_ANIMATE:
        if (finished && spec_has(spec, SPEC_OPTION)) {
            restore_frame(world, leaf, id, allowed);
        } else {
            write_animate(world, leaf, id, progress, allowed);
        }
        return;
    case KIND_HOST:
        return; // See host_leaves.c.
    case KIND_ORBIT:
        ofs_set_orbit(world, id, spec->value, lanes_clamp(progress, -0x1p100, 0x1p100));
        return;
    case KIND_FLOAT:
        parts[0] =
            progress == 1 ? spec->value[0] : spec->value[1] + ((double)spec->value[0] - spec->value[1]) * progress;
        break;
    case KIND_CUSTOM:
        ofs_custom_values(world, action, leaf->from, progress, parts);
        break;
    default:
        for (int i = 0; i < (action->kind == KIND_TINT ? 3 : 2); i++) {
            parts[i] = finished ? line_goal(leaf, i) : leaf->from[i] + line_change(leaf, i) * progress;
        }
    }
    ofs_put_rounded(world, id, action->property, parts);
}
