// Running and stopping actions.
#include "runner/playbacks.h"

#include <offstage/action.h>
#include <offstage/playback.h>

ofs_status ofs_node_run(ofs_world *world, ofs_node handle, ofs_action action) {
    node_id id = node_to_change(world, handle);
    pool_ref ref = id ? open_action(world, action) : 0;
    if (world) {
        world->actions->first_failure.status = OFS_OK;
    }
    if (!ref) {
        return refusal(world);
    }
    world->runner->start_run(world, id, ref, 0);
    return world->halted;
}

// False if the node has no action with that tag.
static bool stop_oldest_tagged(ofs_world *world, node_id id, int32_t tag) {
    const tag_group *group = ofs_find_tag_group(world, id, tag);
    if (group) {
        world->runner->stop_run(world, run_record_at(world, group->first)->run);
    }
    return group;
}

ofs_status ofs_node_stop_by_tag(ofs_world *world, ofs_node handle, int32_t tag) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    stop_oldest_tagged(world, id, tag);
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
    world->runner->set_tagged_speed(world, id, tag, speed);
    return world->halted;
}

size_t ofs_node_count_by_tag(ofs_world *world, ofs_node handle, int32_t tag) {
    node_id id = node_to_read(world, handle);
    const tag_group *group = id ? ofs_find_tag_group(world, id, tag) : NULL;
    return group ? group->header.references : 0;
}

ofs_status ofs_node_stop_all_by_tag(ofs_world *world, ofs_node handle, int32_t tag) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    while (stop_oldest_tagged(world, id, tag)) {
        count_turns(world, 4);
    }
    ofs_report_ended_playbacks(world, false);
    return world->halted;
}

ofs_status ofs_node_set_actions_paused(ofs_world *world, ofs_node handle, bool paused) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    world->runner->pause_actions(world, id, paused);
    return world->halted;
}
