#include "runner/exact/timers.h"

#include "base/list.h"
#include "runner/exact/saving.h"

typedef struct timer {
    wakeup wakeup;
    list_link siblings;
    node_id node;
    uint32_t callback;
    uint64_t argument;
    int64_t interval;
    int64_t wait;    // From `last` to the next firing; 0 for the next tick.
    int64_t last;    // When it last fired or was set. While it is paused, that is relative to the instant of pausing.
    int64_t repeats; // Still to come after the next firing, or OFS_REPEAT_FOREVER.
    bool paused;
    char name[];
} timer;

static timer *timer_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static pool_ref first_timer(const ofs_world *world, node_id id) {
    const exact_extras *extras = exact_extras_of(world, exact_node_at(world, id));
    return extras ? extras->timers : 0;
}

static size_t timer_size(const char *name) {
    return sizeof(timer) + strlen(name) + 1;
}

static void free_timer(ofs_world *world, pool_ref ref) {
    const timer *self = timer_at(world, ref);
    ofs_release_argument(world, self->callback, self->argument);
    pool_give(&world->pool, ref, timer_size(self->name));
}

static void arm(ofs_world *world, pool_ref ref) {
    const timer *self = timer_at(world, ref);
    if (self->wait) {
        set_wakeup(world, ref, self->last + self->wait);
    } else {
        set_wakeup_for_next_tick(world, ref);
    }
}

// One that is calling back is freed afterwards, as its name is in use.
static void remove_timer(ofs_world *world, pool_ref ref) {
    timer *self = timer_at(world, ref);
    cancel_wakeup(world, ref);
    ofs_names_remove(&world->timers, self->node, self->name);
    list_remove(&world->pool, &ofs_exact_extras_to_write(world, self->node)->timers, ref, offsetof(timer, siblings));
    if (world->exact->current == ref) {
        world->exact->current = 0;
    } else {
        free_timer(world, ref);
    }
}

void ofs_exact_unschedule(ofs_world *world, node_id id, const char *name) {
    pool_ref ref = ofs_names_find(&world->timers, id, name);
    if (ref) {
        remove_timer(world, ref);
    }
}

void ofs_exact_unschedule_all(ofs_world *world, node_id id) {
    while (first_timer(world, id)) {
        remove_timer(world, first_timer(world, id));
    }
}

// The node must have no other timer of its name.
static bool list_timer(ofs_world *world, pool_ref ref) {
    const timer *self = timer_at(world, ref);
    list_append(&world->pool, &ofs_exact_extras_to_write(world, self->node)->timers, ref, offsetof(timer, siblings));
    if (!ofs_names_put(&world->timers, &world->def.allocator, self->node, self->name, ref)) {
        ofs_halt_for_memory(world);
    }
    return !world->halted;
}

ofs_status ofs_exact_schedule(ofs_world *world, node_id id, const ofs_timer_def *def, uint32_t callback) {
    pool_ref ref = take_or_halt(world, timer_size(def->name));
    if (!ref) {
        return world->halted;
    }
    timer *fresh = timer_at(world, ref);
    bool paused = id && !node_is_live(node_at(world, id));
    *fresh = (timer){
        .wakeup = {.kind = WAKEUP_TIMER, .order = next_order(world)},
        .node = id,
        .callback = callback,
        .argument = def->argument,
        .interval = flicks_of(def->interval),
        .wait = flicks_of(flicks_of(def->delay) ? def->delay : def->interval),
        .last = paused ? 0 : world->exact->now,
        .repeats = def->repeat,
        .paused = paused,
    };
    memcpy(fresh->name, def->name, strlen(def->name) + 1);
    ofs_retain_argument(world, callback, def->argument);
    ofs_exact_unschedule(world, id, fresh->name);
    if (list_timer(world, ref) && !paused) {
        arm(world, ref);
    }
    return world->halted;
}

void ofs_pause_timers(ofs_world *world, node_id id, bool paused) {
    for (pool_ref ref = first_timer(world, id); ref; ref = timer_at(world, ref)->siblings.next) {
        timer *self = timer_at(world, ref);
        count_turns(world, 4);
        if (self->paused == paused) {
            continue;
        }
        self->paused = paused;
        self->last += paused ? -world->exact->now : world->exact->now;
        if (paused) {
            cancel_wakeup(world, ref);
        } else {
            arm(world, ref);
        }
    }
}

void ofs_fire_timer(ofs_world *world, pool_ref ref) {
    timer *self = timer_at(world, ref);
    const ofs_call call = {node_handle(world, self->node), self->argument, self->name,
                           seconds_of(world->exact->now - self->last), NULL};
    self->last = world->exact->now;
    self->wait = self->interval;
    world->exact->current = ref;
    // All is ready for the next firing before this one, so that the callback may do as it likes.
    if (self->repeats == 0) {
        remove_timer(world, ref);
    } else {
        self->repeats -= self->repeats > 0;
        arm(world, ref);
    }
    ofs_call_back(world, self->callback, &call);
    if (!world->exact->current) {
        free_timer(world, ref);
    }
}

static void archive_timer(archive *archive, pool_ref ref) {
    timer *self = timer_at(archive->world, ref);
    ofs_archive_callback(archive, &self->callback);
    archive_u64(archive, &self->argument);
    if (archive->loading) {
        ofs_retain_argument(archive->world, self->callback, self->argument);
    }
    archive_within(archive, &self->interval, 0, FLICKS_NEVER);
    archive_within(archive, &self->wait, 0, FLICKS_NEVER);
    archive_within(archive, &self->last, -FLICKS_LAST, FLICKS_LAST);
    archive_within(archive, &self->repeats, OFS_REPEAT_FOREVER, INT32_MAX);
    archive_bool(archive, &self->paused);
    archive_u64(archive, &self->wakeup.order);
    ofs_archive_wakeup(archive, ref);
    archive_check(archive, self->callback && self->paused == !wakeup_is_set(&self->wakeup), "a timer");
}

void ofs_archive_exact_timers(archive *archive, node_id id) {
    ofs_world *world = archive->world;
    pool_ref ref = first_timer(world, id);
    for (; archive_more(archive, ref); ref = timer_at(world, ref)->siblings.next) {
        const char *name = ofs_archive_timer_name(archive, id, ref ? timer_at(world, ref)->name : NULL);
        if (archive->loading) {
            if (!name || !(ref = take_or_halt(world, timer_size(name)))) {
                return;
            }
            *timer_at(world, ref) = (timer){.wakeup.kind = WAKEUP_TIMER, .node = id};
            memcpy(timer_at(world, ref)->name, name, strlen(name) + 1);
            list_timer(world, ref);
        }
        archive_timer(archive, ref);
    }
}
