#include "action/effects.h"

#include "scene/properties.h"
#include "scene/tree.h"

#include <offstage/transform.h>

void ofs_perform_instant(ofs_world *world, const program *instant, node_id id) {
    const action_shape *shape = shape_of(world, instant);
    switch (shape->type) {
    case ACTION_CALL:
        ofs_call_back(world, shape->subject,
                      &(ofs_call){.node = node_handle(world, id), .argument = instant->argument});
        break;
    case ACTION_REMOVE_SELF:
        ofs_remove_node(world, id, shape_has(shape, SPEC_OPTION));
        break;
    case ACTION_SHOW:
    case ACTION_HIDE:
        ofs_set_visible(world, id, shape->type == ACTION_SHOW);
        break;
    case ACTION_TOGGLE:
        ofs_set_visible(world, id, !node_at(world, id)->visible);
        break;
    case ACTION_PLACE:
        ofs_set_position(world, id, instant->value[0], instant->value[1]);
        break;
    case ACTION_FLIP_X:
        node_at(world, id)->flip_x = shape_has(shape, SPEC_OPTION);
        node_touch(world, id);
        break;
    case ACTION_FLIP_Y:
        node_at(world, id)->flip_y = shape_has(shape, SPEC_OPTION);
        node_touch(world, id);
        break;
    default:
        break;
    }
}

// Where the follower may be on one axis. Bounds smaller than the window leave one point, in the middle.
static float_pair follow_range(float start, float length, float window) {
    float low = -((start + length) - window);
    float high = -start;
    return high < low ? (float_pair){(low + high) / 2, (low + high) / 2} : (float_pair){low, high};
}

static float clamp_to(float value, float_pair range) {
    return value < range.x ? range.x : value < range.y ? value : range.y;
}

// A point of the node's own space, as an offset from its position in its parent's space.
static float_pair offset_in_parent(ofs_world *world, node_id id, float_pair point) {
    ofs_affine local = {1, 0, 0, 1, 0, 0};
    ofs_node_local_transform(world, node_handle(world, id), &local);
    const node *node = node_at(world, id);
    const double anchor[2] = {(double)node->anchor.x * node->size.x, (double)node->anchor.y * node->size.y};
    const double kept = node->ignore_anchor ? 1 : 0;
    double x = (kept - local.a) * anchor[0] - local.c * anchor[1];
    double y = (kept - local.d) * anchor[1] - local.b * anchor[0];
    return (float_pair){(float)(x + (double)local.a * point.x + (double)local.c * point.y),
                        (float)(y + (double)local.b * point.x + (double)local.d * point.y)};
}

static bool is_descendant(ofs_world *world, node_id id, node_id ancestor) {
    do {
        count_turns(world, 1);
        id = node_at(world, id)->parent;
    } while (id && id != ancestor);
    return id != 0;
}

// Where a descendant of the follower is in the follower's space.
static float_pair place_in_follower(ofs_world *world, node_id followed, node_id follower) {
    float_pair point = *column_at(world, OFS_PROPERTY_POSITION, followed);
    for (node_id id = node_at(world, followed)->parent; id != follower; id = node_at(world, id)->parent) {
        point = offset_in_parent(world, id, point);
        point.x += column_at(world, OFS_PROPERTY_POSITION, id)->x;
        point.y += column_at(world, OFS_PROPERTY_POSITION, id)->y;
    }
    return point;
}

// Turns bounds in the follower's space into the smallest upright rectangle around them, as offsets from its position.
static void bounds_in_parent(ofs_world *world, node_id id, float bounds[4]) {
    ofs_affine local = {1, 0, 0, 1, 0, 0};
    ofs_node_local_transform(world, node_handle(world, id), &local);
    float_pair corner = offset_in_parent(world, id, (float_pair){bounds[0], bounds[1]});
    if (local.a != 1 || local.b != 0 || local.c != 0 || local.d != 1) {
        const float across[2] = {local.a * bounds[2], local.c * bounds[3]};
        const float up[2] = {local.b * bounds[2], local.d * bounds[3]};
        corner.x += fminf(across[0], 0) + fminf(across[1], 0);
        corner.y += fminf(up[0], 0) + fminf(up[1], 0);
        bounds[2] = fabsf(across[0]) + fabsf(across[1]);
        bounds[3] = fabsf(up[0]) + fabsf(up[1]);
    }
    bounds[0] = corner.x;
    bounds[1] = corner.y;
}

void ofs_perform_follow(ofs_world *world, const program *follow, node_id id) {
    float bounds[4];
    memcpy(bounds, follow->value, sizeof bounds);
    bool all_zero = bounds[0] == 0 && bounds[1] == 0 && bounds[2] == 0 && bounds[3] == 0;
    bool bounded = shape_of(world, follow)->width && (!all_zero || world->rules->follow_takes_zero_bounds);
    node_refresh(world, shape_of(world, follow)->subject);
    float_pair followed = *column_at(world, OFS_PROPERTY_POSITION, shape_of(world, follow)->subject);
    // The engines take no account of the follower's scale, rotation or anchor. Those move only its descendants.
    if (world->rules->follow_uses_transforms && is_descendant(world, shape_of(world, follow)->subject, id)) {
        followed = offset_in_parent(world, id, place_in_follower(world, shape_of(world, follow)->subject, id));
        bounds_in_parent(world, id, bounds);
    }
    float x = world->def.width * 0.5F + follow->value[4] - followed.x;
    float y = world->def.height * 0.5F + follow->value[5] - followed.y;
    if (bounded) {
        float_pair across = follow_range(bounds[0], bounds[2], world->def.width);
        float_pair up = follow_range(bounds[1], bounds[3], world->def.height);
        if (across.x == across.y && up.x == up.y) {
            return;
        }
        x = clamp_to(x, across);
        y = clamp_to(y, up);
    }
    if (world->rules->finite_values && !(isfinite(x) && isfinite(y))) {
        ofs_halt_at(world, id, OFS_ERROR_OVERFLOW, "Follow made a position too large for a float");
        return;
    }
    ofs_set_position(world, id, x, y);
}

void ofs_custom_values(const ofs_world *world, const program *leaf, const float start[3], double progress,
                       double values[3]) {
    const user_function *custom = user_function_at(&world->registry, shape_of(world, leaf)->subject);
    const double wide[3] = {start[0], start[1], start[2]};
    memcpy(values, wide, sizeof wide);
    custom->leaf(progress, wide, list_of(world, leaf), values, custom->context);
}

double ofs_custom_progress(const ofs_world *world, const program *ease, double time) {
    const user_function *custom = user_function_at(&world->registry, shape_of(world, ease)->subject);
    return curve_unfold(shape_of(world, ease)->mode, time,
                        custom->easing(curve_fold(shape_of(world, ease)->mode, time), custom->context));
}
