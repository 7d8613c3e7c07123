// Where in an action's time something begins or ends. An easing counts as one piece.
#include "runner/exact/rewind_player.h"

// The last boundary at or before `time`, which is not negative.
static int64_t boundary_by(const ofs_world *world, const program *action, int64_t time) {
    if (time >= action->flicks) {
        return action->flicks;
    }
    if (action->kind == KIND_EASE || !children_of_kind(action->kind)) {
        return 0;
    }
    const program *first = child_of(world, action, 0);
    switch (action->kind) {
    case KIND_SEQUENCE:
        if (time >= first->flicks) {
            return first->flicks + boundary_by(world, child_of(world, action, 1), time - first->flicks);
        }
        return boundary_by(world, first, time);
    case KIND_SPAWN:
        return flicks_max(boundary_by(world, first, time), boundary_by(world, child_of(world, action, 1), time));
    case KIND_REPEAT:
        return time - time % first->flicks + boundary_by(world, first, time % first->flicks);
    case KIND_REVERSE_TIME: {
        int64_t mirrored = action->flicks - time;
        return action->flicks - flicks_max(ofs_stop_after(world, first, mirrored - 1) - 1, mirrored);
    }
    default:
        return boundary_by(world, first, time);
    }
}

int64_t ofs_stop_before(const ofs_world *world, const program *action, int64_t time) {
    return time <= 0 ? time - 1 : flicks_min(boundary_by(world, action, time), time - 1);
}

int64_t ofs_stop_after(const ofs_world *world, const program *action, int64_t time) {
    if (time < 0 || time >= action->flicks) {
        return time < 0 ? 0 : FLICKS_NEVER;
    }
    if (action->kind == KIND_EASE || !children_of_kind(action->kind)) {
        return action->flicks;
    }
    const program *first = child_of(world, action, 0);
    switch (action->kind) {
    case KIND_SEQUENCE:
        if (time >= first->flicks) {
            return first->flicks + ofs_stop_after(world, child_of(world, action, 1), time - first->flicks);
        }
        return ofs_stop_after(world, first, time);
    case KIND_SPAWN:
        return flicks_min(ofs_stop_after(world, first, time), ofs_stop_after(world, child_of(world, action, 1), time));
    case KIND_REPEAT:
        return time - time % first->flicks + ofs_stop_after(world, first, time % first->flicks);
    case KIND_REVERSE_TIME:
        return action->flicks - ofs_stop_before(world, first, action->flicks - time);
    default:
        return ofs_stop_after(world, first, time);
    }
}
