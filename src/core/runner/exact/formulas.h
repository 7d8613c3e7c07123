// What each leaf does under `standard`: pure functions of what it captured and of its progress.
#ifndef OFS_EXACT_FORMULAS_H
#define OFS_EXACT_FORMULAS_H

#include "math/leaf_curves.h"
#include "runner/exact/instance.h"

// Any easing, of any time.
double ofs_ease_progress(const ofs_world *world, const program *ease, double time);

// The node's values must be up to date.
void ofs_capture(ofs_world *world, const leaf_view *leaf);

// For a leaf that writes the position: how far it has moved the node.
void ofs_leaf_offset(const ofs_world *world, const leaf_view *leaf, double progress, double offset[3]);

// Adds that to `base`. A leaf that has `finished` may put the base on its goal instead.
void ofs_land(const ofs_world *world, const leaf_view *leaf, double progress, bool finished, double base[3]);
// `last` is the index of a spline's last point. A segment is shaped by four points, which come as x and y in turn.
uint32_t ofs_spline_segment(uint32_t last, double progress);
void ofs_points_around(const ofs_point *points, uint32_t last, uint32_t segment, double around[8]);
void ofs_spline_point(const ofs_point *points, uint32_t last, double tension, double progress, double point[2]);
// For any other: writes those of its channels that are `allowed`.
void ofs_leaf_write(ofs_world *world, const leaf_view *leaf, double progress, bool finished, channel_mask allowed);

// Rounds once, and writes; or halts the world if a part does not fit a float.
void ofs_put_rounded(ofs_world *world, node_id id, ofs_property property, const double parts[3]);

static inline bool moves_node(const action_shape *leaf) {
    return leaf->channels == CHANNEL_POSITION;
}

// A sum could lose a goal that is tiny beside the start, so a …To that nothing has disturbed is put on its goal.
static inline bool lands_on_goal(double base, const leaf_view *leaf, int part) {
    return leaf->shape->to && (float)base == leaf->state->from[part];
}

// Where a leaf that goes in a straight line ends, in one part of its property.
static inline double line_goal(const leaf_view *leaf, int part) {
    const action_shape *shape = leaf->shape;
    const program *action = leaf->action;
    double given = value_of(shape, action, part);
    if (shape->to) {
        // A ScaleTo captures its node's mirrored axes as a third number: 1 for x, plus 2 for y.
        float axes = leaf->state->from[2];
        return shape->kind == KIND_SCALE && (axes == 3 || axes == (float)(part + 1)) ? -given : given;
    }
    if (shape->kind == KIND_SCALE) {
        return shape_has(shape, SPEC_REVERSED) ? leaf->state->from[part] / given : leaf->state->from[part] * given;
    }
    return leaf->state->from[part] + given;
}

// How far it goes to get there.
static inline double line_change(const leaf_view *leaf, int part) {
    const action_shape *shape = leaf->shape;
    const program *action = leaf->action;
    if (!shape->to && shape->kind != KIND_SCALE) {
        return value_of(shape, action, part);
    }
    double change = line_goal(leaf, part) - leaf->state->from[part];
    return shape->kind == KIND_ROTATE && fabs(change) > 180 ? remainder(change, 360) : change;
}

#endif
