// Most leaves are straight lines in a column, on a node that nothing else disturbs. These begin and end those, with
// the same results as leaves.c in a fraction of the steps; each returns false, having done nothing, for any other case.
#ifndef OFS_EXACT_LERP_FAST_PATH_H
#define OFS_EXACT_LERP_FAST_PATH_H

#include "runner/exact/formulas.h"
#include "runner/exact/leaves.h"

static inline bool begin_line(ofs_world *world, const instance *instance, pool_ref ref, leaf *leaf, node_id id) {
    const op *op = leaf->op;
    const program *action = op->action;
    node *node = node_at(world, id);
    if (!op->is_line || node->crowded || node->extras || (node->animated & action->channels)) {
        return false;
    }
    if (action->to || !moves_node(action)) {
        float_pair shown = *column_at(world, action->property, id);
        leaf->from[0] = shown.x;
        leaf->from[1] = shown.y;
        if (moves_node(action)) {
            node->base[0] = (double)shown.x + 0;
            node->base[1] = (double)shown.y + 0;
        }
    }
    link_leaf(leaf, ref, node, &node->leaves);
    track_unless_brief(world, instance, ref, id);
    return true;
}

static inline double landing(double base, const leaf *leaf, int part) {
    return lands_on_goal(base, leaf, part) ? line_goal(leaf, part) : base + line_change(leaf, part);
}

static inline bool end_line(ofs_world *world, pool_ref ref, const leaf *leaf, node_id id) {
    const program *action = leaf->op->action;
    node *node = node_at(world, id);
    if (!leaf->op->is_line || node->crowded || node->extras) {
        return false;
    }
    bool moves = moves_node(action);
    double x = moves ? landing(node->base[0], leaf, 0) + 0 : line_goal(leaf, 0);
    double y = moves ? landing(node->base[1], leaf, 1) + 0 : line_goal(leaf, 1);
    if (UNLIKELY(!(fabs(x) + fabs(y) <= FLT_MAX))) {
        return false;
    }
    if (moves) {
        node->base[0] = x;
        node->base[1] = y;
    }
    *column_at(world, action->property, id) = (float_pair){(float)x, (float)y};
    unlink_leaf(world, node, ref);
    node_touch(world, id);
    return true;
}

#endif
