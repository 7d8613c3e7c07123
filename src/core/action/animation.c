#include "action/animation.h"

#include "action/compose.h"

int64_t ofs_loop_flicks(double delay, const animation_step *steps, uint32_t count) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum = flicks_add(sum, step_flicks(delay, &steps[i]));
    }
    return sum;
}

float ofs_loop_units(const animation_step *steps, uint32_t count) {
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += steps[i].units;
    }
    return sum;
}

ofs_status ofs_check_animate(ofs_world *world, const action_spec *spec, const animation_step *steps) {
    if (!steps || step_count(spec) < 1 || step_count(spec) > OFS_MAX_ACTION_PARTS) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "Animate needs from 1 to %d frames", OFS_MAX_ACTION_PARTS);
    }
    for (uint32_t i = 0; i < step_count(spec); i++) {
        const animation_step *step = &steps[i];
        if (step->frame < 1 || step->frame > world->frames->frames.count) {
            return ofs_refuse(world, OFS_ERROR_NAME, "Animate: there is no sprite frame %u", (unsigned)step->frame);
        }
        if (!(step->units >= 0 && step->units <= OFS_MAX_FRAME_UNITS)) {
            return ofs_refuse(world, OFS_ERROR_ARGUMENT, "Animate: a frame's units must be from 0 to %d, not %g",
                              OFS_MAX_FRAME_UNITS, step->units);
        }
        if (step->notification && !spec->subject) {
            return ofs_refuse(world, OFS_ERROR_ARGUMENT, "Animate: a notification needs a callback");
        }
    }
    if (spec->subject || spec_has(spec, SPEC_UNEVEN)) {
        return ofs_require(world, FEATURE_ANIMATE_LOOPS, "Animate with a delay or a notification for each frame");
    }
    return OFS_OK;
}

static bool any_notifies(const animation_step *steps, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (steps[i].notification) {
            return true;
        }
    }
    return false;
}

// Calls and delays that last as long as the steps do.
static pool_ref make_calls(ofs_world *world, const action_spec *spec, const animation_step *steps, uint32_t count) {
    if (any_notifies(steps + 1, count - 1)) {
        uint32_t half = count / 2;
        pool_ref first = make_calls(world, spec, steps, half);
        return ofs_make_pair(world, ACTION_SEQUENCE, first,
                             first ? make_calls(world, spec, steps + half, count - half) : 0);
    }
    pool_ref wait = ofs_make_delay(world, seconds_of(ofs_loop_flicks(spec->number, steps, count)));
    if (!wait || !steps->notification) {
        return wait;
    }
    action_spec call = {.type = ACTION_CALL, .subject = spec->subject};
    call.argument = steps->notification;
    return ofs_make_pair(world, ACTION_SEQUENCE, ofs_make_action(world, &call, NULL), wait);
}

// Under `standard` a leaf is a pure function of time, so its notifications are ordinary calls that run beside it.
static pool_ref make_leaf_and_calls(ofs_world *world, action_spec *spec, animation_step *steps) {
    if (ofs_check_animate(world, spec, steps)) {
        return 0;
    }
    pool_ref calls = make_calls(world, spec, steps, step_count(spec));
    if (spec->count != 1) {
        calls = ofs_wrap(world, &(action_spec){.type = ACTION_REPEAT, .count = spec->count}, calls);
    }
    spec->subject = 0;
    for (uint32_t i = 0; i < step_count(spec); i++) {
        steps[i].notification = 0;
    }
    return ofs_make_pair(world, ACTION_SPAWN, calls ? ofs_make_action(world, spec, steps) : 0, calls);
}

// From `timed` if there is one, else from `names`.
static bool find_steps(ofs_world *world, action_spec *spec, const char *const *names, const ofs_animation_frame *timed,
                       animation_step *steps) {
    for (uint32_t i = 0; i < step_count(spec); i++) {
        ofs_animation_frame given = timed ? timed[i] : (ofs_animation_frame){.name = names[i], .units = 1};
        steps[i] = (animation_step){ofs_find_frame(world, given.name), given.units, given.notification};
        if (!steps[i].frame) {
            return false;
        }
        spec->flags |= frame_at(world->frames, steps[i].frame)->has_anchor ? SPEC_ANCHORED : 0;
        spec->flags |= given.units != 1 ? SPEC_UNEVEN : 0;
    }
    return true;
}

static pool_ref make(ofs_world *world, action_spec *spec, const char *const *names, const ofs_animation_frame *timed,
                     size_t count) {
    if (world_status(world) || (!names && !timed) || count < 1 || count > OFS_MAX_ACTION_PARTS) {
        ofs_refuse(world, OFS_ERROR_ARGUMENT, "Animate needs from 1 to %d frames", OFS_MAX_ACTION_PARTS);
        return 0;
    }
    spec->list_size = (uint32_t)(count * sizeof(animation_step));
    pool_ref scratch = take_or_refuse(world, spec->list_size);
    if (!scratch) {
        return 0;
    }
    animation_step *steps = pool_at(&world->pool, scratch);
    pool_ref ref = 0;
    if (find_steps(world, spec, names, timed, steps)) {
        spec->subject = any_notifies(steps, step_count(spec)) ? spec->subject : 0;
        ref = spec->subject && world->rules->exact_time ? make_leaf_and_calls(world, spec, steps)
                                                        : ofs_make_action(world, spec, steps);
    }
    pool_give(&world->pool, scratch, spec->list_size);
    return ref;
}

pool_ref ofs_make_animate(ofs_world *world, action_spec *spec, const char *const *frames, size_t count) {
    return make(world, spec, frames, NULL, count);
}

pool_ref ofs_make_timed_animate(ofs_world *world, action_spec *spec, const ofs_animation_frame *frames, size_t count,
                                const char *callback) {
    spec->subject = callback ? ofs_find_user_function(world, USER_FUNCTION_CALLBACK, callback) : 0;
    if ((callback && !spec->subject) || ofs_check_seconds(world, spec->number, "Animate: delay")) {
        return 0;
    }
    return make(world, spec, NULL, frames, count);
}
