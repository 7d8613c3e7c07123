// Most leaves are *plain*: a move in the plane, a turn, a scaling, a fade or a tint, with no label. On a node that is
// not overlapping, these two begin and end those with the same results as leaves.c, in a fraction of the steps and
// without fetching the node's record. Each returns false, having done nothing, for any other case.
#ifndef OFS_EXACT_PLAIN_LEAVES_H
#define OFS_EXACT_PLAIN_LEAVES_H

#include "runner/exact/formulas.h"
#include "runner/exact/leaves.h"

static inline bool begin_plain_leaf(ofs_world *world, pool_ref ref, const leaf_view *leaf) {
    const action_shape *shape = leaf->shape;
    exact_node *target = exact_node_at(world, leaf->target);
    if (!leaf->op->is_plain || target->overlapping || target->in_depth || (target->animated & shape->channels) ||
        UNLIKELY(shape->type == ACTION_SCALE_TO && world->nodes->has_mirrored)) {
        return false;
    }
    float *from = leaf->state->from;
    if (shape->property >= COLUMN_COUNT) {
        const uint8_t *rgba = rgba_of(world, leaf->target);
        bool fades = shape->kind == KIND_FADE;
        from[0] = rgba[fades ? ALPHA : 0];
        from[1] = fades ? 0.0F : (float)rgba[1];
        from[2] = fades ? 0.0F : (float)rgba[2];
    } else if (shape->to || !moves_node(shape)) {
        float_pair shown = *column_at(world, shape->property, leaf->target);
        from[0] = shown.x;
        from[1] = shown.y;
        if (moves_node(shape)) {
            target->base[0] = (double)shown.x + 0;
            target->base[1] = (double)shown.y + 0;
        }
    }
    leaf->state->channels = shape->channels;
    link_leaf(world, target, ref, leaf->state, 0);
    track_unless_brief(world, target, ref, leaf);
    return true;
}

// False if the result does not fit a float.
static inline bool end_in_column(ofs_world *world, exact_node *target, const leaf_view *leaf) {
    double end[3] = {target->base[0], target->base[1], 0};
    bool moves = moves_node(leaf->shape);
    for (int i = 0; i < 2; i++) {
        // At progress 1 a jump is on the ground and a curve is on its end, so both are where a straight move would be.
        end[i] = !moves                           ? line_goal(leaf, i)
                 : lands_on_goal(end[i], leaf, i) ? line_goal(leaf, i) + 0
                                                  : end[i] + line_change(leaf, i) + 0;
    }
    if (UNLIKELY(!(fabs(end[0]) + fabs(end[1]) <= FLT_MAX))) {
        return false;
    }
    if (moves) {
        target->base[0] = end[0];
        target->base[1] = end[1];
    }
    *column_at(world, leaf->shape->property, leaf->target) = (float_pair){(float)end[0], (float)end[1]};
    return true;
}

static inline bool end_plain_leaf(ofs_world *world, const leaf_view *leaf) {
    exact_node *target = exact_node_at(world, leaf->target);
    if (!leaf->op->is_plain || target->overlapping || target->in_depth ||
        (moves_node(leaf->shape) && leaf->state->from[2] != 0)) {
        return false;
    }
    if (leaf->shape->kind == KIND_FADE) {
        rgba_of(world, leaf->target)[ALPHA] = (uint8_t)level_before_cut(line_goal(leaf, 0));
    } else if (leaf->shape->kind == KIND_TINT) {
        for (int i = 0; i < 3; i++) {
            rgba_of(world, leaf->target)[i] = (uint8_t)level_before_cut(line_goal(leaf, i));
        }
    } else if (!end_in_column(world, target, leaf)) {
        return false;
    }
    unlink_leaf(world, target, leaf->state);
    node_touch(world, leaf->target);
    return true;
}

#endif
