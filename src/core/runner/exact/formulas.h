// What each leaf does under `standard`: pure functions of what it captured and of its progress.
#ifndef OFS_EXACT_FORMULAS_H
#define OFS_EXACT_FORMULAS_H

#include "runner/exact/instance.h"

// Any easing, of any time.
double ofs_ease_progress(const ofs_world *world, const program *ease, double time);

// The node's values must be up to date.
void ofs_capture(ofs_world *world, leaf *leaf, node_id id);

// For a leaf that writes the position: how far it has moved the node.
void ofs_leaf_offset(const ofs_world *world, const leaf *leaf, double progress, double offset[3]);

// For any other: writes those of its channels that are `allowed`.
void ofs_leaf_write(ofs_world *world, const leaf *leaf, node_id id, double progress, bool finished,
                    channel_mask allowed);

// Rounds once, and writes; or halts the world if a part does not fit a float.
void ofs_put_rounded(ofs_world *world, node_id id, ofs_property property, const double parts[3]);

static inline bool moves_node(const program *leaf) {
    return leaf->channels == CHANNEL_POSITION;
}

// A sum could lose a goal that is tiny beside the start, so a …To that nothing has disturbed is put on its goal.
static inline bool lands_on_goal(double base, const leaf *leaf, int part) {
    return leaf->op->action->to && (float)base == leaf->from[part];
}

// Where a leaf that goes in a straight line ends, in one part of its property.
static inline double line_goal(const leaf *leaf, int part) {
    const program *action = leaf->op->action;
    double given = action->spec.value[part];
    if (action->to) {
        return given;
    }
    if (action->kind == KIND_SCALE) {
        return spec_has(&action->spec, SPEC_REVERSED) ? leaf->from[part] / given : leaf->from[part] * given;
    }
    return leaf->from[part] + given;
}

// How far it goes to get there.
static inline double line_change(const leaf *leaf, int part) {
    const program *action = leaf->op->action;
    if (!action->to && action->kind != KIND_SCALE) {
        return action->spec.value[part];
    }
    double change = line_goal(leaf, part) - leaf->from[part];
    return action->kind == KIND_ROTATE && fabs(change) > 180 ? remainder(change, 360) : change;
}

#endif
