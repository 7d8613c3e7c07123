// Stepping a world.
#include "action/store.h"
#include "director/state.h"
#include "scene/store.h"

static ofs_status may_play(ofs_world *world) {
    if (world && world->callback_depth) {
        return ofs_refuse(world, OFS_ERROR_STATE,
                          "a world cannot be stepped, advanced or settled from inside a callback");
    }
    return world_status(world);
}

static void settle(ofs_world *world) {
    ofs_renew_work(world);
    if (!world->started) {
        world->started = true;
        world->runner->play_first_tick(world);
    } else if (world->runner->settle) {
        world->runner->settle(world);
    }
}

static ofs_status stop_playing(ofs_world *world) {
    if (world->registry.on_written && world->runner->report_writers && !world->halted) {
        world->runner->report_writers(world);
    }
    world->playing = false;
    return world->halted;
}

ofs_status ofs_world_settle(ofs_world *world) {
    ofs_status status = may_play(world);
    if (status) {
        return status;
    }
    world->playing = true;
    settle(world);
    return stop_playing(world);
}

static ofs_status play_tick(ofs_world *world, int64_t end, double seconds) {
    if (end > FLICKS_LAST) {
        return ofs_refuse(world, OFS_ERROR_LIMIT, "a world's clock cannot pass %d seconds", OFS_MAX_WORLD_SECONDS);
    }
    world->playing = true;
    settle(world);
    if (!world->halted) {
        ofs_renew_work(world);
        world->tick++;
        world->work_done += 1 + world->action_load + world->timers.count + world->updates->entries.count;
        world->runner->play_tick(world, end, seconds);
        ofs_drain_autorelease_pool(world);
        ofs_reuse_dead_nodes(world);
    }
    return stop_playing(world);
}

ofs_status ofs_world_step(ofs_world *world) {
    ofs_status status = may_play(world);
    if (status) {
        return status;
    }
    int64_t end = world->grid_flicks + (int64_t)flicks_of_steps(world, world->tick + 1 - world->grid_tick);
    return play_tick(world, end, 1 / world->def.fps);
}

static ofs_status advance(ofs_world *world, int64_t flicks, double seconds) {
    ofs_status status = may_play(world);
    if (status || (status = ofs_check_seconds(world, seconds, "the length of a tick")) ||
        (status = play_tick(world, world->flicks + flicks, seconds))) {
        return status;
    }
    world->grid_tick = world->tick;
    world->grid_flicks = world->flicks;
    return OFS_OK;
}

ofs_status ofs_world_advance(ofs_world *world, double seconds) {
    return advance(world, isfinite(seconds) ? flicks_of(seconds) : 0, seconds);
}

ofs_status ofs_world_advance_flicks(ofs_world *world, int64_t flicks) {
    return advance(world, flicks, seconds_of(flicks));
}

uint64_t ofs_world_tick(const ofs_world *world) {
    return world ? world->tick : 0;
}

int64_t ofs_world_flicks(const ofs_world *world) {
    return world ? world->flicks : 0;
}

double ofs_world_time_scale(const ofs_world *world) {
    return world ? world->time_scale : 1;
}

ofs_status ofs_world_set_time_scale(ofs_world *world, double scale) {
    ofs_status status = world_status(world);
    if (status || (status = ofs_check_pace(world, scale, "the time scale"))) {
        return status;
    }
    world->runner->set_pace(world, scale, world->director->paused);
    return OFS_OK;
}
