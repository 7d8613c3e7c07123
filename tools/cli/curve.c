// The easing is played between two custom actions. The outer one always passes on the time that is asked for, so the
// engines' clocks, which lose a tick and add a microsecond, play no part. The inner one writes the result to a node.
#include "curve.h"

#include <offstage/offstage.h>

#include <math.h>
#include <string.h>

bool is_easing(const ofs_action_info *action) {
    return strncmp(action->name, "Ease", 4) == 0;
}

const char *name_of(const curve *curve) {
    return ofs_catalogue_action(curve->type)->name;
}

curve_text settings_of(const curve *curve) {
    curve_text settings = {""};
    for (size_t i = 0; i < curve->number_count; i++) {
        size_t used = strlen(settings.text);
        (void)snprintf(settings.text + used, sizeof settings.text - used, "%s %g", i ? "," : curve->parameter,
                       curve->numbers[i]);
    }
    return settings;
}

bool is_single_precision(const curve *curve) {
    return curve->profile != OFS_PROFILE_STANDARD;
}

static double hold_time(double time, void *instant) {
    (void)time;
    return *(const double *)instant;
}

// A node has only floats. Two of them, the value and its rounding error, keep most of a double's digits.
static void show_progress(double progress, const double *start, const void *state, double *scale, void *context) {
    (void)start;
    (void)state;
    (void)context;
    scale[0] = (float)progress;
    scale[1] = isfinite(scale[0]) ? progress - scale[0] : 0;
}

static bool play(ofs_world *world, const curve *curve, double *instant, ofs_node_state *state) {
    if (ofs_world_register_easing(world, "hold", hold_time, instant) ||
        ofs_world_register_leaf(world, "show", OFS_PROPERTY_SCALE, show_progress, NULL)) {
        return false;
    }
    const ofs_action shown = ofs_custom_action(world, "show", 1, NULL, 0);
    const ofs_arg args[] = {{.count = curve->number_count, .numbers = curve->numbers}, {.count = 1, .actions = &shown}};
    const ofs_action eased = curve->parameter ? ofs_catalogue_build(world, curve->type, args, 2)
                                              : ofs_catalogue_build(world, curve->type, args + 1, 1);
    const ofs_node scene = ofs_scene_create(world);
    return !ofs_node_run(world, scene, ofs_ease_custom(world, "hold", eased)) &&
           !ofs_director_push(world, scene, NULL) && !ofs_world_step(world) && !ofs_world_step(world) &&
           !ofs_node_read(world, scene, state, sizeof *state);
}

double position_at(curve *curve, double t) {
    if (*curve->problem) {
        return NAN;
    }
    ofs_world_def def;
    ofs_world_def_init(&def, sizeof def);
    def.profile = curve->profile;
    ofs_world *world = NULL;
    ofs_status status = ofs_world_create(&def, &world);
    ofs_node_state state = {0};
    if (status || !play(world, curve, &t, &state)) {
        (void)snprintf(curve->problem, sizeof curve->problem, "%s",
                       status ? ofs_status_text(status) : ofs_world_error(world));
    }
    ofs_world_destroy(world);
    return *curve->problem ? NAN : (double)state.scale_x + state.scale_y;
}

// From the parabola through three points. They are as close as rounding allows, inside 0..1, and exact as floats.
motion motion_at(curve *curve, double t) {
    const double step = is_single_precision(curve) ? 0x1p-8 : 0x1p-16;
    const double middle = fmin(fmax(round(t * 0x1p24) / 0x1p24, step), 1 - step);
    const double before = position_at(curve, middle - step);
    const double after = position_at(curve, middle + step);
    const double acceleration = (before - 2 * position_at(curve, middle) + after) / (step * step);
    return (motion){position_at(curve, t), (after - before) / (2 * step) + acceleration * (t - middle), acceleration};
}
