#include "action/host.h"

#include <offstage/host_action.h>

void ofs_call_host_action(ofs_world *world, const program *action, node_id id, unsigned calls, double progress,
                          double dt) {
    const uint32_t number = shape_of(world, action)->subject;
    const user_function kind = *user_function_at(&world->registry, number);
    const ofs_call call = {.node = node_handle(world, id), .argument = action->argument, .dt = dt};
    progress = shape_has(shape_of(world, action), SPEC_REVERSED) ? 1 - progress : progress;
    if (!ofs_begin_callback(world)) {
        return;
    }
    ofs_retain_argument(world, number, call.argument);
    if ((calls & HOST_START) && kind.callback) {
        kind.callback(world, &call, kind.context);
    }
    if ((calls & HOST_UPDATE) && kind.update) {
        kind.update(world, &call, progress, kind.context);
    }
    if ((calls & HOST_STOP) && kind.stop) {
        kind.stop(world, &call, kind.context);
    }
    ofs_release_argument(world, number, call.argument);
    world->callback_depth--;
}

static ofs_action build(ofs_world *world, action_type type, const char *name, double duration, uint64_t argument) {
    action_spec spec = {.type = (uint8_t)type, .number = duration};
    spec.subject = ofs_find_user_function(world, USER_FUNCTION_ACTION, name);
    spec.argument = argument;
    return built(world, spec.subject ? ofs_make_action(world, &spec, NULL) : 0);
}

ofs_action ofs_host_action(ofs_world *world, const char *name, double duration, uint64_t argument) {
    return build(world, ACTION_HOST, name, duration, argument);
}

ofs_action ofs_endless_action(ofs_world *world, const char *name, uint64_t argument) {
    return build(world, ACTION_HOST_ENDLESS, name, OFS_MAX_SECONDS, argument);
}
