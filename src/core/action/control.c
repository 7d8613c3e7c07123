// Running and stopping actions.
#include "action/access.h"
#include "scene/store.h"

#include <offstage/action.h>
#include <offstage/playback.h>

ofs_status ofs_node_run(ofs_world *world, ofs_node handle, ofs_action action) {
    node_id id = node_to_change(world, handle);
    pool_ref ref = id ? open_action(world, action) : 0;
    if (world) {
        world->actions.first_failure.status = OFS_OK;
    }
    if (!ref) {
        return refusal(world);
    }
    world->runner->run(world, id, ref);
    return world->halted;
}

ofs_status ofs_node_stop_by_tag(ofs_world *world, ofs_node handle, int32_t tag) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    world->runner->stop(world, id, tag);
    ofs_report_ended_playbacks(world, false);
    return world->halted;
}

ofs_status ofs_node_stop_all(ofs_world *world, ofs_node handle) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    world->runner->stop_all(world, id);
    ofs_report_ended_playbacks(world, false);
    return world->halted;
}

ofs_status ofs_node_set_speed(ofs_world *world, ofs_node handle, int32_t tag, double speed) {
    node_id id = node_to_change(world, handle);
    if (!id || ofs_check_pace(world, speed, "a speed")) {
        return refusal(world);
    }
    world->runner->set_speed(world, id, tag, speed);
    return world->halted;
}

size_t ofs_node_count_by_tag(ofs_world *world, ofs_node handle, int32_t tag) {
    node_id id = node_to_read(world, handle);
    return id ? world->runner->count_tagged(world, id, tag) : 0;
}

ofs_status ofs_node_stop_all_by_tag(ofs_world *world, ofs_node handle, int32_t tag) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    for (uint32_t left = world->runner->count_tagged(world, id, tag); left > 0; left--) {
        world->runner->stop(world, id, tag);
    }
    ofs_report_ended_playbacks(world, false);
    return world->halted;
}

ofs_status ofs_node_set_actions_paused(ofs_world *world, ofs_node handle, bool paused) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    world->runner->hold_actions(world, id, paused);
    return world->halted;
}
