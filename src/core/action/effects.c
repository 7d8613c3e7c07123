#include "action/effects.h"

#include "scene/properties.h"
#include "scene/tree.h"

void ofs_perform_instant(ofs_world *world, const program *instant, node_id id) {
    const action_spec *spec = &instant->spec;
    switch (spec->type) {
    case ACTION_CALL:
        ofs_call_back(world, spec->subject, &(ofs_call){.node = node_handle(world, id), .argument = spec->argument});
        break;
    case ACTION_REMOVE_SELF:
        ofs_remove_node(world, id, spec_has(spec, SPEC_OPTION));
        break;
    case ACTION_SHOW:
    case ACTION_HIDE:
        ofs_set_visible(world, id, spec->type == ACTION_SHOW);
        break;
    case ACTION_TOGGLE:
        ofs_set_visible(world, id, !node_at(world, id)->visible);
        break;
    case ACTION_PLACE:
        ofs_set_position(world, id, spec->value[0], spec->value[1]);
        break;
    case ACTION_FLIP_X:
        node_at(world, id)->flip_x = spec_has(spec, SPEC_OPTION);
        node_touch(world, id);
        break;
    case ACTION_FLIP_Y:
        node_at(world, id)->flip_y = spec_has(spec, SPEC_OPTION);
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

void ofs_perform_follow(ofs_world *world, const program *follow, node_id id) {
    const float *bounds = follow->spec.value;
    node_refresh(world, follow->spec.subject);
    const float_pair *followed = column_at(world, OFS_PROPERTY_POSITION, follow->spec.subject);
    float x = world->def.width * 0.5F - followed->x;
    float y = world->def.height * 0.5F - followed->y;
    bool all_zero = bounds[0] == 0 && bounds[1] == 0 && bounds[2] == 0 && bounds[3] == 0;
    if (follow->spec.width && (!all_zero || world->rules->follow_takes_zero_bounds)) {
        float_pair across = follow_range(bounds[0], bounds[2], world->def.width);
        float_pair up = follow_range(bounds[1], bounds[3], world->def.height);
        if (across.x == across.y && up.x == up.y) {
            return;
        }
        x = clamp_to(x, across);
        y = clamp_to(y, up);
    }
    if (world->rules->exact && !(isfinite(x) && isfinite(y))) {
        ofs_halt(world, id, OFS_ERROR_OVERFLOW, "Follow made a position too large for a float");
        return;
    }
    ofs_set_position(world, id, x, y);
}

void ofs_custom_values(const ofs_world *world, const program *leaf, const float start[3], double progress,
                       double values[3]) {
    const user_function *custom = user_function_at(&world->registry, leaf->spec.subject);
    const double wide[3] = {start[0], start[1], start[2]};
    memcpy(values, wide, sizeof wide);
    custom->leaf(progress, wide, list_of(world, leaf), values, custom->context);
}

double ofs_custom_progress(const ofs_world *world, const program *ease, double time) {
    const user_function *custom = user_function_at(&world->registry, ease->spec.subject);
    return curve_unfold(ease->mode, time, custom->easing(curve_fold(ease->mode, time), custom->context));
}
