// The runner of `standard`: it moves the clock from one instant at which something is due to the next, and evaluates
// the running leaves once, where the tick ends.
#include "runner/exact/exact.h"
#include "runner/exact/leaves.h"
#include "runner/exact/playbacks.h"
#include "runner/exact/prefetch.h"
#include "runner/exact/rewind_player.h"
#include "runner/exact/saving.h"
#include "runner/exact/scene_switch.h"
#include "runner/exact/speeds.h"
#include "runner/exact/timers.h"
#include "runner/exact/tracks.h"
#include "runner/objects.h"

static void wake(ofs_world *world, pool_ref ref) {
    wakeup_queue *timeline = &world->exact->timeline;
    if (world->nodes->count > CACHED_NODES) {
        prefetch_upcoming(world, timeline);
    }
    ofs_queue_remove(world, timeline, ref);
    switch (wakeup_at(world, ref)->kind) {
    case WAKEUP_INSTANCE:
        ofs_wake_instance(world, ref);
        break;
    case WAKEUP_TIMER:
        ofs_fire_timer(world, ref);
        break;
    case WAKEUP_SAMPLER:
        ofs_wake_sampler(world, instance_of_sampler(ref));
        break;
    default:
        CALL_SYSTEMS(world, wake, world, ref)
    }
    world->exact->current = 0;
}

// Everything that is due now, and all that it makes due.
static void play_instant(ofs_world *world) {
    exact_state *exact = world->exact;
    for (;;) {
        if (UNLIKELY(has_ended_playbacks(world))) {
            ofs_report_ended_playbacks(world, true);
        }
        pool_ref due = world->director->paused ? 0 : first_wakeup_by(world, &exact->timeline, exact->now);
        if ((!due && !exact->scene_steps.count) || !spend_work(world, 1)) {
            return;
        }
        if (exact->scene_steps.count) {
            ofs_change_scene(world);
        } else {
            wake(world, due);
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
        if (world->exact->overridden.count) {
            ofs_end_overrides(world);
        }
        world->exact->now = time;
    }
}

// What happens once a tick joins the events of the tick's instant, and takes its turn among them.
static void admit_tick_wakeups(ofs_world *world) {
    exact_state *exact = world->exact;
    exact->between_ticks = false;
    if (!world->director->paused) {
        ofs_queue_transfer(world, &exact->next_ticks, (int64_t)world->tick, &exact->timeline, exact->now);
    }
}

// An event is due at the world's nearest flick, which does not depend on where the ticks fall.
static void play_events_until(ofs_world *world, int64_t end) {
    exact_state *exact = world->exact;
    int64_t renewal = world->flicks + OFS_FLICKS_PER_SECOND;
    while (!world->halted && !world->director->paused) {
        pool_ref first = first_wakeup_by(world, &exact->timeline, clock_inner_at(&exact->pace, end + 1));
        if (!first) {
            return;
        }
        int64_t time = wakeup_at(world, first)->time;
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
static void track_unended_leaves(ofs_world *world, pool_ref ref) {
    if (wakeup_at(world, ref)->kind == WAKEUP_INSTANCE) {
        ofs_retrack_instance(world, ref);
    }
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
    int64_t reached = clock_inner_at(&exact->pace, end);
    pool_ref waiting = first_wakeup_by(world, &exact->timeline, reached);
    move_clock(world, waiting ? wakeup_at(world, waiting)->time - 1 : reached);
    admit_tick_wakeups(world);
    play_instant(world);
    if (first_wakeup_by(world, &exact->timeline, exact->horizon)) {
        ofs_queue_visit(world, &exact->timeline, exact->horizon, track_unended_leaves);
    }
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
    (void)requested; // Pausing and not running are separate reasons here, and either stops the node's clock.
    bool paused = !node_is_live(node_at(world, id));
    ofs_pause_instances(world, id, paused);
    ofs_pause_timers(world, id, paused);
}

static void pause_actions(ofs_world *world, node_id id, bool paused) {
    ofs_pause_instances(world, id, paused || !node_at(world, id)->running);
}

static void destroy(ofs_world *world) {
    const ofs_allocator *allocator = &world->def.allocator;
    exact_state *exact = world->exact;
    ofs_free_queue(world, &exact->timeline);
    ofs_free_queue(world, &exact->next_ticks);
    ofs_free_tracks(world, &exact->tracks);
    ofs_free_op_store(world, &exact->ops);
    ARRAY_FREE(allocator, exact->nodes);
    ARRAY_FREE(allocator, exact->nested_speeds.buckets);
    ARRAY_FREE(allocator, exact->untracked);
    ARRAY_FREE(allocator, exact->overridden);
    ARRAY_FREE(allocator, exact->stopping);
    ARRAY_FREE(allocator, exact->host_leaves);
    ARRAY_FREE(allocator, exact->scene_steps);
}

static bool reserve_nodes(ofs_world *world, size_t count) {
    exact_state *exact = world->exact;
    if (!ARRAY_RESERVE(&world->def.allocator, exact->nodes, count)) {
        return false;
    }
    while (exact->nodes.count < count) {
        exact->nodes.items[exact->nodes.count++] = (exact_node){0};
    }
    return true;
}

static void node_reused(ofs_world *world, node_id id) {
    exact_node *self = exact_node_at(world, id);
    prefetch(exact_node_at(world, node_at(world, id)->next)); // The slot that will be reused after it.
    if (self->indexed) {
        pool_give(&world->pool, exact_extras_of(world, self)->leaf_index, sizeof(leaf_index));
    }
    if (self->extras) {
        pool_give(&world->pool, self->extras, sizeof(exact_extras));
    }
    *self = (exact_node){0};
}

exact_extras *ofs_exact_extras_to_write(ofs_world *world, node_id id) {
    exact_node *self = exact_node_at(world, id);
    if (self->extras) {
        return pool_at(&world->pool, self->extras);
    }
    self->extras = take_or_halt(world, sizeof(exact_extras));
    exact_extras *extras = self->extras ? pool_at(&world->pool, self->extras) : &world->exact->lost_extras;
    *extras = (exact_extras){0};
    return extras;
}

static void node_cleaned_up(ofs_world *world, node_id id) {
    ofs_exact_stop_all(world, id);
    ofs_exact_unschedule_all(world, id);
}

static bool create(ofs_world *world) {
    world->exact = new_system_state(world, sizeof *world->exact);
    if (world->exact) {
        world->exact->next_ticks.by_tick = true;
        world->systems[SYSTEM_RUNNER] = &ofs_exact_runner()->system;
    }
    return world->exact;
}

const runner *ofs_exact_runner(void) {
    static const runner exact = {
        .system.create = create,
        .system.destroy = destroy,
        .system.version = 2,
        .system.archive = ofs_exact_archive,
        .system.reserve_nodes = reserve_nodes,
        .system.node_reused = node_reused,
        .system.node_paused = node_paused,
        .system.node_cleaned_up = node_cleaned_up,
        .system.refresh_node = ofs_show_leaves,
        .system.node_written = ofs_exact_node_written,
        .system.deliver_news = ofs_deliver_runner_news,
        .system.object_freed = ofs_free_object_state,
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
        .schedule = ofs_exact_schedule,
        .unschedule = ofs_exact_unschedule,
        .settle = settle,
        .report_writers = ofs_report_running_leaves,
        .archive_node = ofs_exact_archive_node,
        .archive_node_extras = ofs_exact_archive_node_extras,
    };
    return &exact;
}
