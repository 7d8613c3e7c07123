// Animate's list of frames: making it, checking it and timing it.
#ifndef OFS_ACTION_ANIMATION_H
#define OFS_ACTION_ANIMATION_H

#include "action/access.h"

#include <offstage/action.h>

// Each returns an autoreleased program; or 0, with a refusal noted. `spec` has the delay, the loops and `restore`.
pool_ref ofs_make_animate(ofs_world *world, action_spec *spec, const char *const *frames, size_t count);
pool_ref ofs_make_timed_animate(ofs_world *world, action_spec *spec, const ofs_animation_frame *frames, size_t count,
                                const char *callback);

ofs_status ofs_check_animate(ofs_world *world, const action_spec *spec, const animation_step *steps);

// The length of one loop: under `standard`, and in the engines' units.
int64_t ofs_loop_flicks(double delay, const animation_step *steps, uint32_t count);
float ofs_loop_units(const animation_step *steps, uint32_t count);

static inline uint32_t step_count(const action_spec *spec) {
    return spec->list_size / (uint32_t)sizeof(animation_step);
}

// Each frame is rounded by itself, so that a reverse is exactly as long.
static inline int64_t step_flicks(double delay, const animation_step *step) {
    return flicks_of(delay * step->units);
}

#endif
