// The timer calls. The timers themselves are the runner's.
#include "scene/store.h"

void ofs_timer_def_init(ofs_timer_def *def, size_t size) {
    const ofs_timer_def defaults = {.size = size, .repeat = OFS_REPEAT_FOREVER};
    ofs_copy_struct(def, size, &defaults, sizeof defaults);
}

static ofs_status accept_timer(ofs_world *world, const ofs_timer_def *given, ofs_timer_def *def) {
    if (!ACCEPT_DEF(def, given, ofs_timer_def_init) || !def->name) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a timer needs a def from ofs_timer_def_init(), with a name");
    }
    if (def->repeat < OFS_REPEAT_FOREVER || def->repeat > INT32_MAX) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a timer's repeat must be from 0 to %d", INT32_MAX);
    }
    if (ofs_check_seconds(world, def->interval, "a timer's interval") ||
        ofs_check_seconds(world, def->delay, "a timer's delay") ||
        (def->repeat != OFS_REPEAT_FOREVER && ofs_require(world, FEATURE_TIMER_OPTIONS, "a timer's repeat")) ||
        (def->delay != 0 && ofs_require(world, FEATURE_TIMER_OPTIONS, "a timer's delay"))) {
        return refusal(world);
    }
    return OFS_OK;
}

static ofs_status schedule(ofs_world *world, node_id id, const ofs_timer_def *given) {
    ofs_timer_def def;
    uint32_t callback =
        accept_timer(world, given, &def) ? 0 : ofs_find_user_function(world, USER_FUNCTION_CALLBACK, def.callback);
    if (!callback) {
        return refusal(world);
    }
    ofs_status status = world->runner->schedule(world, id, &def, callback);
    if (!status) {
        ofs_offer_argument(world, callback, def.argument); // The engines may keep an older timer's.
    }
    return status;
}

static ofs_status unschedule(ofs_world *world, node_id id, const char *name) {
    if (!name) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the timer's name is NULL");
    }
    world->runner->unschedule(world, id, name);
    return world->halted;
}

ofs_status ofs_node_schedule(ofs_world *world, ofs_node handle, const ofs_timer_def *def) {
    node_id id = node_to_change(world, handle);
    return id ? schedule(world, id, def) : refusal(world);
}

ofs_status ofs_node_unschedule(ofs_world *world, ofs_node handle, const char *name) {
    node_id id = node_to_change(world, handle);
    return id ? unschedule(world, id, name) : refusal(world);
}

ofs_status ofs_world_schedule(ofs_world *world, const ofs_timer_def *def) {
    return world_status(world) ? world_status(world) : schedule(world, 0, def);
}

ofs_status ofs_world_unschedule(ofs_world *world, const char *name) {
    return world_status(world) ? world_status(world) : unschedule(world, 0, name);
}
