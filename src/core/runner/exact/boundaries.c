// Where in an action's time something begins or ends. An easing counts as one piece.
#include "runner/exact/rewind_player.h"

// The last boundary at or before `time`, which is not negative.
static int64_t boundary_by(const ofs_world *world, const program *action, int64_t time) {
    if (time >= action_flicks(world, action)) {
        return action_flicks(world, action);
    }
    if (shape_of(world, action)->kind == KIND_EASE || !children_of_kind(shape_of(world, action)->kind)) {
        return 0;
    }
    const program *first = child_of(world, action, 0);
    switch (shape_of(world, action)->kind) {
    case KIND_SEQUENCE:
        if (time >= action_flicks(world, first)) {
            return action_flicks(world, first) +
                   boundary_by(world, child_of(world, action, 1), time - action_flicks(world, first));
        }
        return boundary_by(world, first, time);
    case KIND_SPAWN:
        return flicks_max(boundary_by(world, first, time), boundary_by(world, child_of(world, action, 1), time));
    case KIND_REPEAT:
        return time - time % action_flicks(world, first) +
               boundary_by(world, first, time % action_flicks(world, first));
    case KIND_REVERSE_TIME: {
        int64_t mirrored = action_flicks(world, action) - time;
        return action_flicks(world, action) - flicks_max(ofs_stop_after(world, first, mirrored - 1) - 1, mirrored);
    }
    default:
        return boundary_by(world, first, time);
    }
}

int64_t ofs_stop_before(const ofs_world *world, const program *action, int64_t time) {
    return time <= 0 ? time - 1 : flicks_min(boundary_by(world, action, time), time - 1);
}

int64_t ofs_stop_after(const ofs_world *world, const program *action, int64_t time) {
    if (time < 0 || time >= action_flicks(world, action)) {
        return time < 0 ? 0 : FLICKS_NEVER;
    }
    if (shape_of(world, action)->kind == KIND_EASE || !children_of_kind(shape_of(world, action)->kind)) {
        return action_flicks(world, action);
    }
    const program *first = child_of(world, action, 0);
    switch (shape_of(world, action)->kind) {
    case KIND_SEQUENCE:
        if (time >= action_flicks(world, first)) {
            return action_flicks(world, first) +
                   ofs_stop_after(world, child_of(world, action, 1), time - action_flicks(world, first));
        }
        return ofs_stop_after(world, first, time);
    case KIND_SPAWN:
        return flicks_min(ofs_stop_after(world, first, time), ofs_stop_after(world, child_of(world, action, 1), time));
    case KIND_REPEAT:
        return time - time % action_flicks(world, first) +
               ofs_stop_after(world, first, time % action_flicks(world, first));
    case KIND_REVERSE_TIME:
        return action_flicks(world, action) - ofs_stop_before(world, first, action_flicks(world, action) - time);
    default:
        return ofs_stop_after(world, first, time);
    }
}
