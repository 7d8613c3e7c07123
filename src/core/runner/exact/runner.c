// The runner of `standard`: it moves the clock from one instant at which something is due to the next, and evaluates
// the running leaves once, where the tick ends.
#include "runner/exact/exact.h"
#include "runner/exact/leaves.h"
#include "runner/exact/playbacks.h"
#include "runner/exact/prefetch.h"
#include "runner/exact/rewind_player.h"
#include "runner/exact/saving.h"
#include "runner/exact/scene_switch.h"
#include "runner/exact/timers.h"
#include "runner/exact/tracks.h"
#include "runner/objects.h"

static void wake_first(ofs_world *world) {
    chain *chain = world->exact->timeline.heap.items[0].chain;
    if (!chain->fetched && world->nodes->count > CACHED_NODES) {
        chain->fetched = true;
        ofs_prefetch_chain(world, chain);
    }
    pool_ref ref = take_first_wakeup(world, &world->exact->timeline);
    const wakeup *wakeup = wakeup_at(world, ref);
    if (wakeup->kind == WAKEUP_TIMER) {
        ofs_fire_timer(world, ref);
    } else if (wakeup->kind == WAKEUP_PLAYER) {
        CALL_SYSTEMS(world, wake, world, ref)
    } else if (wakeup->kind == WAKEUP_SAMPLER) {
        cancel_wakeup(world, instance_of_sampler(ref));
        ofs_wake_instance(world, instance_of_sampler(ref));
    } else {
        ofs_wake_instance(world, ref);
    }
    world->exact->current = 0;
}

// Everything that is due now, and all that it makes due.
static void play_instant(ofs_world *world) {
    const exact_state *exact = world->exact;
    for (;;) {
        if (UNLIKELY(world->playbacks->ended)) {
            ofs_report_ended_playbacks(world, true);
        }
        bool due = !world->director->paused && queue_first_time(&exact->timeline) <= exact->now;
        if ((!due && !exact->scene_steps.count) || !spend_work(world, 1)) {
            return;
        }
        if (exact->scene_steps.count) {
            ofs_change_scene(world);
        } else {
            wake_first(world);
        }
    }
}

static void catch_up_values(ofs_world *world) {
    if (world->values_lag && !world->halted) {
        ofs_play_tracks(world);
        CALL_SYSTEMS(world, play, world, TICK_WRITE_VALUES, 0)
        world->values_lag = world->halted;
    }
}

static void settle(ofs_world *world) {
    play_instant(world);
    catch_up_values(world);
}

// The end of every tick, and all of tick 0.
static void finish_tick(ofs_world *world) {
    ofs_call_input(world);
    settle(world);
    if (world->registry.listeners.count) {
        ofs_call_draw(world);
        settle(world);
    }
}

static void move_clock(ofs_world *world, int64_t time) {
    if (time > FLICKS_LAST) {
        ofs_halt(world, OFS_ERROR_LIMIT, "scaled time cannot pass %d seconds", OFS_MAX_WORLD_SECONDS);
    } else if (time > world->exact->now) {
        ofs_release_holds(world);
        world->exact->now = time;
    }
}

// What happens once a tick joins the events of the tick's instant, and takes its turn among them.
static void admit_tick_wakeups(ofs_world *world) {
    exact_state *exact = world->exact;
    exact->between_ticks = false;
    while (!world->director->paused && queue_first_time(&exact->next_ticks) <= (int64_t)world->tick) {
        set_wakeup(world, &exact->timeline, take_first_wakeup(world, &exact->next_ticks), exact->now);
    }
}

// An event is due at the world's nearest flick, which does not depend on where the ticks fall.
static void play_events_until(ofs_world *world, int64_t end) {
    exact_state *exact = world->exact;
    int64_t renewal = world->flicks + OFS_FLICKS_PER_SECOND;
    while (!world->halted && !world->director->paused && exact->timeline.heap.count) {
        int64_t time = queue_first_time(&exact->timeline);
        int64_t instant = clock_outer_at(&exact->pace, time);
        if (instant > end) {
            return;
        }
        world->flicks = flicks_max(world->flicks, instant);
        if (world->flicks >= renewal) {
            ofs_renew_work(world);
            renewal = world->flicks + OFS_FLICKS_PER_SECOND;
        }
        move_clock(world, time);
        if (instant == end && time >= clock_inner_at(&exact->pace, end)) {
            admit_tick_wakeups(world);
        }
        play_instant(world);
    }
}

// Leaves that were to end within the tick have no tracks. If a callback slowed or paused time, they have not ended.
static void track_untracked_leaves(ofs_world *world, uint32_t position, int64_t horizon) {
    const wakeup_queue *timeline = &world->exact->timeline;
    if (position >= timeline->heap.count || timeline->heap.items[position].time > horizon) {
        return;
    }
    const chain *chain = timeline->heap.items[position].chain;
    for (uint32_t i = chain->first; i < chain->count; i++) {
        if (chain->wakeups[i] && wakeup_at(world, chain->wakeups[i])->kind == WAKEUP_INSTANCE) {
            ofs_retrack_instance(world, chain->wakeups[i]);
        }
    }
    track_untracked_leaves(world, 2 * position + 1, horizon);
    track_untracked_leaves(world, 2 * position + 2, horizon);
}

// What is bound to ticks, in the engines' order.
static void play_updates(ofs_world *world, double dt) {
    if (world->actions->host_count) {
        ofs_update_host_leaves(world);
    }
    CALL_SYSTEMS(world, play, world, TICK_BEFORE_UPDATES, dt)
    ofs_play_updates(world, dt);
    settle(world);
    CALL_SYSTEMS(world, play, world, TICK_AFTER_UPDATES, dt)
    settle(world);
}

static void play_tick(ofs_world *world, int64_t end, double seconds) {
    (void)seconds;
    exact_state *exact = world->exact;
    int64_t start = exact->now;
    exact->horizon = clock_inner_at(&exact->pace, end);
    world->values_lag = exact->between_ticks = true;
    play_events_until(world, end);
    if (world->halted) {
        return;
    }
    world->flicks = end;
    move_clock(world, flicks_min(clock_inner_at(&exact->pace, end), queue_first_time(&exact->timeline) - 1));
    admit_tick_wakeups(world);
    play_instant(world);
    track_untracked_leaves(world, 0, exact->horizon);
    exact->horizon = -1;
    catch_up_values(world);

    if (!world->director->paused) {
        play_updates(world, seconds_of(exact->now - start));
    }
    finish_tick(world);
}

static void set_pace(ofs_world *world, double time_scale, bool paused) {
    double rate = paused ? 0 : time_scale;
    world->time_scale = time_scale;
    world->director->paused = paused;
    if (rate != world->exact->pace.rate) {
        world->exact->pace = (scaled_clock){world->flicks, world->exact->now, rate};
    }
}

static void node_paused(ofs_world *world, node_id id, bool requested) {
    (void)requested; // Pausing and not running are separate reasons here, and either holds.
    bool paused = !node_is_live(node_at(world, id));
    ofs_pause_instances(world, id, paused);
    ofs_pause_timers(world, id, paused);
}

static void pause_actions(ofs_world *world, node_id id, bool paused) {
    ofs_pause_instances(world, id, paused || !node_at(world, id)->running);
}

static void destroy(ofs_world *world) {
    const ofs_allocator *allocator = &world->def.allocator;
    ARRAY_FREE(allocator, world->exact->timeline.heap);
    ARRAY_FREE(allocator, world->exact->next_ticks.heap);
    for (int sink = 0; sink < SINK_COUNT; sink++) {
        ARRAY_FREE(allocator, world->exact->tracks.blocks[sink]);
    }
    ARRAY_FREE(allocator, world->exact->holding);
    ARRAY_FREE(allocator, world->exact->stopping);
    ARRAY_FREE(allocator, world->exact->host_leaves);
    ARRAY_FREE(allocator, world->exact->scene_steps);
}

static void node_cleaned_up(ofs_world *world, node_id id) {
    ofs_exact_stop_all(world, id);
    ofs_exact_unschedule_all(world, id);
}

static void node_written(ofs_world *world, node_id id, unsigned channels) {
    ofs_exact_overwritten(world, id, (channel_mask)channels);
}

static void update_object(ofs_world *world, pool_ref ref, object_change change) {
    (void)change;
    program *action = program_at(world, ref);
    if (action->op_list && action->kind != KIND_SPEED && action->kind != KIND_FOLLOW) {
        ofs_free_op_list(world, action->op_list);
        action->op_list = 0;
    }
}

static void program_freed(ofs_world *world, pool_ref ref) {
    if (program_at(world, ref)->is_object) {
        ofs_free_object_state(world, ref);
    }
    if (program_at(world, ref)->op_list) {
        ofs_free_op_list(world, program_at(world, ref)->op_list);
    }
}

static bool create(ofs_world *world) {
    world->exact = new_system_state(world, sizeof *world->exact);
    world->systems[SYSTEM_RUNNER] = world->exact ? &ofs_exact_runner()->system : NULL;
    return world->exact;
}

const runner *ofs_exact_runner(void) {
    static const runner exact = {
        .system.create = create,
        .system.destroy = destroy,
        .system.version = 2,
        .system.archive = ofs_exact_archive,
        .system.node_paused = node_paused,
        .system.node_cleaned_up = node_cleaned_up,
        .system.refresh_node = ofs_show_leaves,
        .system.node_written = node_written,
        .system.deliver_news = ofs_deliver_runner_news,
        .system.program_freed = program_freed,
        .play_first_tick = finish_tick,
        .play_tick = play_tick,
        .set_pace = set_pace,
        .request_scene = ofs_exact_request_scene,
        .finish_transition = ofs_exact_finish_transition,
        .start_run = ofs_exact_start_run,
        .stop_run = ofs_exact_stop_run,
        .set_run_speed = ofs_exact_set_run_speed,
        .read_run = ofs_exact_read_run,
        .stop_all = ofs_exact_stop_all,
        .set_tagged_speed = ofs_exact_set_tagged_speed,
        .pause_actions = pause_actions,
        .object_size = sizeof(exact_object),
        .read_object = ofs_exact_read_object,
        .update_object = update_object,
        .schedule = ofs_exact_schedule,
        .unschedule = ofs_exact_unschedule,
        .settle = settle,
        .report_writers = ofs_report_running_leaves,
        .archive_node = ofs_exact_archive_node,
        .archive_node_extras = ofs_exact_archive_node_extras,
    };
    return &exact;
}
