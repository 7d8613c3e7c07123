// The public builders: each fills in a spec.
#include "action/animation.h"
#include "action/compose.h"
#include "scene/store.h"

#include <offstage/action.h>
#include <offstage/easing.h>

static ofs_action leaf(ofs_world *world, action_spec *spec) {
    return built(world, ofs_make_leaf(world, spec, NULL));
}

static ofs_action numbers(ofs_world *world, action_type type, double duration, uint16_t width, float x, float y,
                          float z) {
    return leaf(world, &(action_spec){.type = (uint8_t)type, .number = duration, .width = width, .value = {x, y, z}});
}

static ofs_action instant(ofs_world *world, action_type type, bool option) {
    return leaf(world, &(action_spec){.type = (uint8_t)type, .flags = option ? SPEC_OPTION : 0});
}

static ofs_action wrapper(ofs_world *world, action_spec spec, ofs_action child) {
    return built(world, ofs_wrap(world, &spec, open_action(world, child)));
}

static ofs_action refuse(ofs_world *world, const char *cause) {
    ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s", cause);
    return built(world, 0);
}

static ofs_action jump(ofs_world *world, action_type type, double duration, float x, float y, float height,
                       uint32_t jumps) {
    return leaf(world,
                &(action_spec){.type = (uint8_t)type, .number = duration, .count = jumps, .value = {x, y, height}});
}

static ofs_action bezier(ofs_world *world, action_type type, double duration, ofs_point control1, ofs_point control2,
                         ofs_point end) {
    return leaf(world, &(action_spec){.type = (uint8_t)type,
                                      .number = duration,
                                      .value = {end.x, end.y, control1.x, control1.y, control2.x, control2.y}});
}

static ofs_action spline(ofs_world *world, action_type type, double duration, const ofs_point *points, size_t count,
                         float tension) {
    if (!points || count < 1 || count > OFS_MAX_ACTION_PARTS) {
        return refuse(world, "a spline needs from 1 to OFS_MAX_ACTION_PARTS points");
    }
    action_spec spec = {.type = (uint8_t)type, .number = duration, .value = {tension}};
    spec.list_size = (uint32_t)(count * sizeof *points);
    return built(world, ofs_make_leaf(world, &spec, points));
}

ofs_action ofs_move_to(ofs_world *world, double duration, float x, float y) {
    return numbers(world, ACTION_MOVE_TO, duration, 2, x, y, 0);
}

ofs_action ofs_move_by(ofs_world *world, double duration, float x, float y) {
    return numbers(world, ACTION_MOVE_BY, duration, 2, x, y, 0);
}

ofs_action ofs_move_to_3d(ofs_world *world, double duration, float x, float y, float z) {
    return numbers(world, ACTION_MOVE_TO, duration, 3, x, y, z);
}

ofs_action ofs_move_by_3d(ofs_world *world, double duration, float x, float y, float z) {
    return numbers(world, ACTION_MOVE_BY, duration, 3, x, y, z);
}

ofs_action ofs_jump_to(ofs_world *world, double duration, float x, float y, float height, uint32_t jumps) {
    return jump(world, ACTION_JUMP_TO, duration, x, y, height, jumps);
}

ofs_action ofs_jump_by(ofs_world *world, double duration, float x, float y, float height, uint32_t jumps) {
    return jump(world, ACTION_JUMP_BY, duration, x, y, height, jumps);
}

ofs_action ofs_bezier_to(ofs_world *world, double duration, ofs_point control1, ofs_point control2, ofs_point to) {
    return bezier(world, ACTION_BEZIER_TO, duration, control1, control2, to);
}

ofs_action ofs_bezier_by(ofs_world *world, double duration, ofs_point control1, ofs_point control2, ofs_point by) {
    return bezier(world, ACTION_BEZIER_BY, duration, control1, control2, by);
}

ofs_action ofs_spline_to(ofs_world *world, double duration, const ofs_point *points, size_t count, float tension) {
    return spline(world, ACTION_SPLINE_TO, duration, points, count, tension);
}

ofs_action ofs_spline_by(ofs_world *world, double duration, const ofs_point *points, size_t count, float tension) {
    return spline(world, ACTION_SPLINE_BY, duration, points, count, tension);
}

ofs_action ofs_follow(ofs_world *world, ofs_node followed, const ofs_rect *bounds) {
    return ofs_follow_with_offset(world, followed, (ofs_point){0, 0}, bounds);
}

ofs_action ofs_follow_with_offset(ofs_world *world, ofs_node followed, ofs_point offset, const ofs_rect *bounds) {
    if (!isfinite(offset.x) || !isfinite(offset.y)) {
        return refuse(world, "Follow: the offset must be finite");
    }
    action_spec spec = {.type = ACTION_FOLLOW, .subject = node_to_change(world, followed), .width = bounds ? 4 : 0};
    spec.value[4] = offset.x;
    spec.value[5] = offset.y;
    if (bounds) {
        memcpy(spec.value, bounds, sizeof *bounds);
    }
    return spec.subject ? leaf(world, &spec) : built(world, 0);
}

ofs_action ofs_rotate_to(ofs_world *world, double duration, float degrees) {
    return numbers(world, ACTION_ROTATE_TO, duration, 1, degrees, 0, 0);
}

ofs_action ofs_rotate_by(ofs_world *world, double duration, float degrees) {
    return numbers(world, ACTION_ROTATE_BY, duration, 1, degrees, 0, 0);
}

ofs_action ofs_rotate_skew_to(ofs_world *world, double duration, float x, float y) {
    return numbers(world, ACTION_ROTATE_TO, duration, 2, x, y, 0);
}

ofs_action ofs_rotate_skew_by(ofs_world *world, double duration, float x, float y) {
    return numbers(world, ACTION_ROTATE_BY, duration, 2, x, y, 0);
}

ofs_action ofs_rotate_to_3d(ofs_world *world, double duration, float x, float y, float z) {
    return numbers(world, ACTION_ROTATE_TO, duration, 3, x, y, z);
}

ofs_action ofs_rotate_by_3d(ofs_world *world, double duration, float x, float y, float z) {
    return numbers(world, ACTION_ROTATE_BY, duration, 3, x, y, z);
}

ofs_action ofs_scale_to(ofs_world *world, double duration, float scale) {
    return numbers(world, ACTION_SCALE_TO, duration, 1, scale, 0, 0);
}

ofs_action ofs_scale_by(ofs_world *world, double duration, float factor) {
    return numbers(world, ACTION_SCALE_BY, duration, 1, factor, 0, 0);
}

ofs_action ofs_scale_to_xy(ofs_world *world, double duration, float x, float y) {
    return numbers(world, ACTION_SCALE_TO, duration, 2, x, y, 0);
}

ofs_action ofs_scale_by_xy(ofs_world *world, double duration, float x, float y) {
    return numbers(world, ACTION_SCALE_BY, duration, 2, x, y, 0);
}

static ofs_action scale_3d(ofs_world *world, action_type type, double duration, float x, float y, float z) {
    if (world && !isfinite(z) && !takes_any_number(world)) {
        return refuse(world, "a z scale must be finite");
    }
    if (world && ofs_require(world, FEATURE_3D, "a z scale")) {
        return built(world, 0);
    }
    return numbers(world, type, duration, 3, x, y, z);
}

ofs_action ofs_scale_to_3d(ofs_world *world, double duration, float x, float y, float z) {
    return scale_3d(world, ACTION_SCALE_TO, duration, x, y, z);
}

ofs_action ofs_scale_by_3d(ofs_world *world, double duration, float x, float y, float z) {
    return scale_3d(world, ACTION_SCALE_BY, duration, x, y, z);
}

ofs_action ofs_skew_to(ofs_world *world, double duration, float x, float y) {
    return numbers(world, ACTION_SKEW_TO, duration, 2, x, y, 0);
}

ofs_action ofs_skew_by(ofs_world *world, double duration, float x, float y) {
    return numbers(world, ACTION_SKEW_BY, duration, 2, x, y, 0);
}

ofs_action ofs_resize_to(ofs_world *world, double duration, float width, float height) {
    return numbers(world, ACTION_RESIZE_TO, duration, 2, width, height, 0);
}

ofs_action ofs_resize_by(ofs_world *world, double duration, float width, float height) {
    return numbers(world, ACTION_RESIZE_BY, duration, 2, width, height, 0);
}

ofs_action ofs_fade_in(ofs_world *world, double duration) {
    return numbers(world, ACTION_FADE_IN, duration, 0, 0, 0, 0);
}

ofs_action ofs_fade_out(ofs_world *world, double duration) {
    return numbers(world, ACTION_FADE_OUT, duration, 0, 0, 0, 0);
}

ofs_action ofs_fade_to(ofs_world *world, double duration, uint8_t opacity) {
    return numbers(world, ACTION_FADE_TO, duration, 1, opacity, 0, 0);
}

ofs_action ofs_tint_to(ofs_world *world, double duration, ofs_color color) {
    return numbers(world, ACTION_TINT_TO, duration, 3, color.r, color.g, color.b);
}

ofs_action ofs_tint_by(ofs_world *world, double duration, int16_t red, int16_t green, int16_t blue) {
    return numbers(world, ACTION_TINT_BY, duration, 3, red, green, blue);
}

ofs_action ofs_blink(ofs_world *world, double duration, uint32_t times) {
    return leaf(world, &(action_spec){.type = ACTION_BLINK, .number = duration, .count = times});
}

ofs_action ofs_animate(ofs_world *world, const char *const *frames, size_t count, double delay, uint32_t loops,
                       bool restore) {
    action_spec spec = {.type = ACTION_ANIMATE, .number = delay, .count = loops, .flags = restore ? SPEC_OPTION : 0};
    return built(world, ofs_make_animate(world, &spec, frames, count));
}

ofs_action ofs_animate_timed(ofs_world *world, const ofs_animation_frame *frames, size_t count, double delay,
                             uint32_t loops, bool restore, const char *callback) {
    action_spec spec = {.type = ACTION_ANIMATE, .number = delay, .count = loops, .flags = restore ? SPEC_OPTION : 0};
    return built(world, ofs_make_timed_animate(world, &spec, frames, count, callback));
}

ofs_action ofs_action_float(ofs_world *world, double duration, float from, float to) {
    return numbers(world, ACTION_FLOAT, duration, 1, to, from, 0);
}

ofs_action ofs_progress_to(ofs_world *world, double duration, float percent) {
    return numbers(world, ACTION_PROGRESS_TO, duration, 1, percent, 0, 0);
}

ofs_action ofs_progress_from_to(ofs_world *world, double duration, float from, float to) {
    return numbers(world, ACTION_PROGRESS_FROM_TO, duration, 1, to, from, 0);
}

ofs_action ofs_orbit_camera(ofs_world *world, double duration, float radius, float delta_radius, float angle_z,
                            float delta_angle_z, float angle_x, float delta_angle_x) {
    return leaf(world, &(action_spec){.type = ACTION_ORBIT,
                                      .number = duration,
                                      .value = {radius, delta_radius, angle_z, delta_angle_z, angle_x, delta_angle_x}});
}

ofs_action ofs_delay_time(ofs_world *world, double duration) {
    return built(world, ofs_make_delay(world, duration));
}

ofs_action ofs_custom_action(ofs_world *world, const char *name, double duration, const void *state,
                             size_t state_size) {
    if ((state_size && !state) || state_size > UINT16_MAX) {
        return refuse(world, "a custom action's state must be at most 65535 bytes, and not NULL");
    }
    action_spec spec = {.type = ACTION_CUSTOM, .number = duration};
    spec.subject = ofs_find_user_function(world, USER_FUNCTION_LEAF, name);
    spec.list_size = (uint32_t)state_size;
    return built(world, spec.subject ? ofs_make_action(world, &spec, state_size ? state : NULL) : 0);
}

ofs_action ofs_show(ofs_world *world) {
    return instant(world, ACTION_SHOW, false);
}

ofs_action ofs_hide(ofs_world *world) {
    return instant(world, ACTION_HIDE, false);
}

ofs_action ofs_toggle_visibility(ofs_world *world) {
    return instant(world, ACTION_TOGGLE, false);
}

ofs_action ofs_place(ofs_world *world, float x, float y) {
    return numbers(world, ACTION_PLACE, 0, 2, x, y, 0);
}

ofs_action ofs_flip_x(ofs_world *world, bool flip) {
    return instant(world, ACTION_FLIP_X, flip);
}

ofs_action ofs_flip_y(ofs_world *world, bool flip) {
    return instant(world, ACTION_FLIP_Y, flip);
}

ofs_action ofs_remove_self(ofs_world *world, bool cleanup) {
    return instant(world, ACTION_REMOVE_SELF, cleanup);
}

ofs_action ofs_call_func(ofs_world *world, const char *callback, uint64_t argument) {
    action_spec spec = {.type = ACTION_CALL,
                        .subject = ofs_find_user_function(world, USER_FUNCTION_CALLBACK, callback)};
    spec.argument = argument;
    return built(world, spec.subject ? ofs_make_action(world, &spec, NULL) : 0);
}

ofs_action ofs_sequence(ofs_world *world, const ofs_action *actions, size_t count) {
    return built(world, ofs_make_list(world, ACTION_SEQUENCE, actions, count));
}

ofs_action ofs_spawn(ofs_world *world, const ofs_action *actions, size_t count) {
    return built(world, ofs_make_list(world, ACTION_SPAWN, actions, count));
}

ofs_action ofs_repeat(ofs_world *world, uint32_t times, ofs_action action) {
    return wrapper(world, (action_spec){.type = ACTION_REPEAT, .count = times}, action);
}

ofs_action ofs_repeat_forever(ofs_world *world, ofs_action action) {
    return wrapper(world, (action_spec){.type = ACTION_FOREVER}, action);
}

ofs_action ofs_speed(ofs_world *world, double speed, ofs_action action) {
    return wrapper(world, (action_spec){.type = ACTION_SPEED, .number = speed}, action);
}

ofs_action ofs_targeted(ofs_world *world, ofs_node target, ofs_action action) {
    const action_spec spec = {.type = ACTION_TARGETED, .subject = node_to_change(world, target)};
    return spec.subject ? wrapper(world, spec, action) : built(world, 0);
}

ofs_action ofs_reverse_time(ofs_world *world, ofs_action action) {
    return built(world, ofs_make_reverse_time(world, open_action(world, action)));
}

ofs_action ofs_reverse(ofs_world *world, ofs_action action) {
    return built(world, ofs_make_reverse(world, open_action(world, action)));
}

ofs_action ofs_tagged(ofs_world *world, int32_t tag, ofs_action action) {
    pool_ref ref = open_action(world, action);
    if (!ref) {
        return built(world, 0);
    }
    action_spec spec = ofs_spec_of(world, program_at(world, ref));
    spec.flags |= SPEC_TAGGED;
    spec.tag = tag;
    return built(world, ofs_make_variant(world, program_at(world, ref), &spec));
}

static ease_family family_of(ofs_easing easing) {
    return (unsigned)easing <= OFS_EASE_CIRCLE_IN_OUT ? (ease_family)(easing / EASE_MODE_COUNT) : EASE_LINEAR;
}

ofs_action ofs_ease(ofs_world *world, ofs_easing easing, ofs_action action) {
    if (family_of(easing) == EASE_RATE || family_of(easing) == EASE_LINEAR) {
        return refuse(world, "ofs_ease() takes an easing without a rate; ofs_ease_with() takes the others");
    }
    float period = family_of(easing) == EASE_ELASTIC ? 0.3F : 0;
    return wrapper(world, (action_spec){.type = (uint8_t)(ACTION_EASE + easing), .value = {period}}, action);
}

ofs_action ofs_ease_with(ofs_world *world, ofs_easing easing, float rate_or_period, ofs_action action) {
    if (family_of(easing) != EASE_RATE && family_of(easing) != EASE_ELASTIC) {
        return refuse(world, "ofs_ease_with() takes an easing with a rate or a period; ofs_ease() takes the others");
    }
    return wrapper(world, (action_spec){.type = (uint8_t)(ACTION_EASE + easing), .value = {rate_or_period}}, action);
}

ofs_action ofs_ease_bezier(ofs_world *world, float p0, float p1, float p2, float p3, ofs_action action) {
    return wrapper(world, (action_spec){.type = ACTION_EASE_BEZIER, .value = {p0, p1, p2, p3}}, action);
}

ofs_action ofs_ease_custom(ofs_world *world, const char *name, ofs_action action) {
    const action_spec spec = {.type = ACTION_EASE_CUSTOM,
                              .subject = ofs_find_user_function(world, USER_FUNCTION_EASING, name)};
    return spec.subject ? wrapper(world, spec, action) : built(world, 0);
}
