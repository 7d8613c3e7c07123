// The runner of the engine profiles: one tick is one pass of the engine's main loop.
#include "runner/cocos/cocos.h"
#include "runner/cocos/playback.h"
#include "runner/objects.h"
#include "runner/playbacks.h"

static void update_scheduler(ofs_world *world, float dt) {
    uint32_t earlier_count = ofs_tidy_updates(world);
    ofs_cocos_update_actions(world, dt);
    ofs_admit_updates_of_actions(world, earlier_count);
    CALL_SYSTEMS(world, play, world, TICK_BEFORE_UPDATES, dt)
    ofs_play_updates(world, dt);
    ofs_cocos_update_timers(world, dt);
    CALL_SYSTEMS(world, play, world, TICK_AFTER_UPDATES, dt)
}

static void play_tick(ofs_world *world, int64_t end, double seconds) {
    cocos_state *cocos = world->cocos;
    world->flicks = end;
    ofs_call_input(world);
    if (cocos->ending) {
        if (!cocos->ended) {
            ofs_cocos_end_director(world);
        }
        return;
    }
    float dt = (cocos->zero_dt ? 0 : (float)seconds) * (float)world->time_scale;
    cocos->zero_dt = false;
    if (!world->director->paused) {
        update_scheduler(world, dt);
    }
    ofs_cocos_change_and_draw(world);
}

static void play_first_tick(ofs_world *world) {
    play_tick(world, 0, 0);
}

static void set_pace(ofs_world *world, double time_scale, bool paused) {
    world->cocos->zero_dt |= world->director->paused && !paused && world->rules->resume_has_zero_dt;
    world->time_scale = time_scale;
    world->director->paused = paused;
}

// Pause is a flag on the entries that exist, not on the node.
static void pause_entry(const target_list *list, node_id id, bool paused) {
    target_entry *entry = target_entry_of(list, id);
    if (entry) {
        entry->paused = paused;
    }
}

static void pause_actions(ofs_world *world, node_id id, bool paused) {
    pause_entry(&world->cocos->actions, id, paused);
}

static void node_paused(ofs_world *world, node_id id, bool paused) {
    pause_actions(world, id, paused);
    pause_entry(&world->cocos->timers, id, paused);
    ofs_pause_update(world, id, paused);
}

static void node_cleaned_up(ofs_world *world, node_id id) {
    ofs_cocos_stop_all(world, id);
    ofs_cocos_unschedule_all(world, id);
}

static bool create(ofs_world *world) {
    world->cocos = new_system_state(world, sizeof *world->cocos);
    world->systems[SYSTEM_RUNNER] = world->cocos ? &ofs_cocos_runner()->system : NULL;
    return world->cocos;
}

static void destroy(ofs_world *world) {
    ofs_free_target_list(world, &world->cocos->actions);
    ofs_free_target_list(world, &world->cocos->timers);
}

const runner *ofs_cocos_runner(void) {
    static const runner cocos = {
        .system.register_callbacks = ofs_cocos_register_callbacks,
        .system.create = create,
        .system.destroy = destroy,
        .system.version = 2,
        .system.archive = ofs_cocos_archive,
        .system.node_paused = node_paused,
        .system.node_cleaned_up = node_cleaned_up,
        .system.deliver_news = ofs_deliver_runner_news,
        .system.object_freed = ofs_free_object_state,
        .play_first_tick = play_first_tick,
        .play_tick = play_tick,
        .set_pace = set_pace,
        .request_scene = ofs_cocos_request_scene,
        .finish_transition = ofs_cocos_finish_transition,
        .start_run = ofs_cocos_start_run,
        .stop_run = ofs_cocos_stop_run,
        .set_run_speed = ofs_cocos_set_run_speed,
        .read_run = ofs_cocos_read_run,
        .stop_all = ofs_cocos_stop_all,
        .set_tagged_speed = ofs_cocos_set_tagged_speed,
        .pause_actions = pause_actions,
        .object_size = sizeof(cocos_object),
        .read_object = ofs_cocos_read_object,
        .update_object = ofs_cocos_update_object,
        .schedule = ofs_cocos_schedule,
        .unschedule = ofs_cocos_unschedule,
    };
    return &cocos;
}
