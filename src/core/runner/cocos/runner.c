// The runner of the engine profiles: one tick is one pass of the engine's main loop.
#include "actor/actors.h"
#include "runner/cocos/cocos.h"

static void update_scheduler(ofs_world *world, float dt) {
    ofs_cocos_update_actions(world, dt);
    if (world->actors) {
        ofs_actors_update(world, dt);
    }
    ofs_play_updates(world, dt);
    ofs_cocos_update_timers(world, dt);
    if (world->actors) {
        ofs_actors_interact(world, dt);
    }
}

static void play_tick(ofs_world *world, int64_t end, double seconds) {
    cocos_state *cocos = &world->cocos;
    world->flicks = end;
    ofs_call_input(world);
    if (cocos->ending) {
        if (!cocos->ended) {
            ofs_cocos_end_stage(world);
        }
        return;
    }
    float dt = (cocos->zero_dt ? 0 : (float)seconds) * (float)world->time_scale;
    cocos->zero_dt = false;
    if (!world->director.paused) {
        update_scheduler(world, dt);
    }
    ofs_cocos_show_stage(world);
}

static void play_first_tick(ofs_world *world) {
    play_tick(world, 0, 0);
}

static void set_pace(ofs_world *world, double time_scale, bool paused) {
    world->cocos.zero_dt |= world->director.paused && !paused && world->rules->resume_has_zero_dt;
    world->time_scale = time_scale;
    world->director.paused = paused;
}

// Pause is a flag on the entries that exist, not on the node.
static void hold_entry(ofs_world *world, const target_list *list, node_id id, bool held) {
    target_list_entry *entry = ofs_target_list_entry(world, list, id);
    if (entry) {
        entry->paused = held;
    }
}

static void hold_actions(ofs_world *world, node_id id, bool held) {
    hold_entry(world, &world->cocos.actions, id, held);
}

static void hold(ofs_world *world, node_id id, bool held) {
    hold_actions(world, id, held);
    hold_entry(world, &world->cocos.timers, id, held);
    ofs_hold_update(world, id, held);
}

const runner *ofs_cocos_runner(void) {
    static const runner cocos = {
        .play_first_tick = play_first_tick,
        .play_tick = play_tick,
        .set_pace = set_pace,
        .request_scene = ofs_cocos_request_scene,
        .finish_transition = ofs_cocos_finish_transition,
        .run = ofs_cocos_run,
        .stop = ofs_cocos_stop,
        .stop_all = ofs_cocos_stop_all,
        .set_speed = ofs_cocos_set_speed,
        .count_tagged = ofs_cocos_count_tagged,
        .hold_actions = hold_actions,
        .play = ofs_cocos_play,
        .stop_run = ofs_cocos_stop_run,
        .set_run_speed = ofs_cocos_set_run_speed,
        .read_run = ofs_cocos_read_run,
        .schedule = ofs_cocos_schedule,
        .unschedule = ofs_cocos_unschedule,
        .unschedule_all = ofs_cocos_unschedule_all,
        .hold = hold,
    };
    return &cocos;
}
