// The engines' timers.
#include "runner/cocos/cocos.h"
#include "scene/saving.h"

typedef struct timer {
    list_link link;
    node_id node;
    uint32_t callback;
    uint64_t argument;
    int64_t repeat, count;
    float interval, delay, elapsed;
    pool_ref successor; // A timer of the same name, scheduled by this one's last firing.
    bool delaying;
    bool listed, updating; // It is freed when it is neither.
    char name[];
} timer;

// What `elapsed` is until a timer's first update.
#define UNSTARTED (-1.0F)

static timer *timer_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static bool is_spent(const timer *self) {
    return self->repeat != OFS_REPEAT_FOREVER && self->count > self->repeat;
}

static void free_if_unused(ofs_world *world, pool_ref ref) {
    const timer *self = timer_at(world, ref);
    if (!self->listed && !self->updating) {
        ofs_release_argument(world, self->callback, self->argument);
        pool_give(&world->pool, ref, sizeof *self + strlen(self->name) + 1);
    }
}

// It must be the node's first timer of its name.
static void unlist(ofs_world *world, pool_ref ref) {
    timer *self = timer_at(world, ref);
    if (self->successor) {
        ofs_names_put(&world->timers, &world->def.allocator, self->node, timer_at(world, self->successor)->name,
                      self->successor);
    } else {
        ofs_names_remove(&world->timers, self->node, self->name);
    }
    self->listed = false;
    free_if_unused(world, ref);
}

static pool_ref older_world_timer(const ofs_world *world, pool_ref ref) {
    return ref == world->cocos->world_timers ? 0 : timer_at(world, ref)->link.previous;
}

void ofs_cocos_unschedule(ofs_world *world, node_id id, const char *name) {
    pool_ref ref = ofs_names_find(&world->timers, id, name);
    if (!ref) {
        return;
    }
    cocos_state *cocos = world->cocos;
    if (id) {
        ofs_target_list_remove(world, &cocos->timers, id, ref);
    } else {
        cocos->next_world_timer =
            cocos->next_world_timer == ref ? older_world_timer(world, ref) : cocos->next_world_timer;
        list_remove(&world->pool, &cocos->world_timers, ref, 0);
    }
    unlist(world, ref);
}

void ofs_cocos_unschedule_all(ofs_world *world, node_id id) {
    ofs_target_list_clear(world, &world->cocos->timers, id, unlist);
}

static void set_up(timer *self, const ofs_timer_def *def) {
    self->interval = (float)def->interval;
    self->delay = (float)def->delay;
    self->delaying = self->delay > 0;
    self->repeat = def->repeat;
    self->count = 0;
    self->elapsed = UNSTARTED;
}

// 0 if the world has halted for memory.
static pool_ref add_timer(ofs_world *world, node_id id, const ofs_timer_def *def, uint32_t callback, timer *spent) {
    size_t name_size = strlen(def->name) + 1;
    pool_ref ref = take_or_halt(world, sizeof(timer) + name_size);
    if (!ref) {
        return 0;
    }
    timer *fresh = timer_at(world, ref);
    *fresh = (timer){.node = id, .callback = callback, .argument = def->argument, .listed = true};
    memcpy(fresh->name, def->name, name_size);
    set_up(fresh, def);
    ofs_retain_argument(world, callback, def->argument);
    if (!id) {
        list_append(&world->pool, &world->cocos->world_timers, ref, 0);
    } else if (!ofs_target_list_add(world, &world->cocos->timers, id, ref, sizeof *fresh, false)) {
        return 0;
    }
    if (spent) {
        spent->successor = ref;
    } else if (!ofs_names_put(&world->timers, &world->def.allocator, id, fresh->name, ref)) {
        ofs_halt_for_memory(world);
    }
    return ref;
}

ofs_status ofs_cocos_schedule(ofs_world *world, node_id id, const ofs_timer_def *def, uint32_t callback) {
    if (!id) {
        pool_ref old = ofs_names_find(&world->timers, 0, def->name);
        // The name may be the old timer's own, so the new one is made first.
        if (add_timer(world, 0, def, callback, old ? timer_at(world, old) : NULL) && old) {
            ofs_cocos_unschedule(world, 0, timer_at(world, old)->name);
        }
        return world->halted;
    }
    const target_entry *entry = target_entry_of(&world->cocos->timers, id);
    bool mismatched = entry && entry->paused == node_at(world, id)->running;
    if (mismatched && !ofs_survive_assertion(world, "a timer is scheduled on a node that was paused or resumed")) {
        return ofs_refuse(world, OFS_ERROR_ENGINE_FAULT,
                          "%s asserts when a timer is scheduled on a node whose timers were %s", world->rules->name,
                          entry->paused ? "paused" : "resumed while it is not running");
    }
    pool_ref ref = ofs_names_find(&world->timers, id, def->name);
    timer *existing = ref ? timer_at(world, ref) : NULL;
    if (existing && existing->successor) {
        existing = timer_at(world, existing->successor);
    }
    if (existing && world->rules->timer != TIMER_CATCHES_UP) {
        existing->interval = (float)def->interval;
    } else if (existing && !is_spent(existing)) {
        set_up(existing, def);
    } else {
        add_timer(world, id, def, callback, existing);
    }
    return world->halted;
}

static void fire(ofs_world *world, const timer *self, float dt) {
    ofs_call_back(world, self->callback,
                  &(ofs_call){node_handle(world, self->node), self->argument, self->name, dt, NULL});
}

// By name, as the engines do, which may hit a newer timer than this one.
static bool retire_if_spent(ofs_world *world, const timer *self) {
    bool spent = is_spent(self);
    if (spent && (self->node || self->listed)) {
        ofs_cocos_unschedule(world, self->node, self->name);
    }
    return spent;
}

// A timer with no node fires once a tick at most, and keeps its backlog for later ticks.
static void catch_up(ofs_world *world, timer *self) {
    if (self->delaying) {
        if (self->elapsed < self->delay) {
            return;
        }
        self->count++;
        fire(world, self, self->delay);
        self->elapsed -= self->delay;
        self->delaying = false;
        if (retire_if_spent(world, self) || !self->node) {
            return;
        }
    }
    float interval = self->interval > 0 ? self->interval : self->elapsed;
    while (self->elapsed >= interval && self->listed && !world->halted) {
        self->count++;
        fire(world, self, interval);
        self->elapsed -= interval;
        if (retire_if_spent(world, self) || self->elapsed <= 0 || !self->node) {
            return;
        }
    }
}

static void fire_once(ofs_world *world, timer *self) {
    if (self->elapsed >= (self->delaying ? self->delay : self->interval)) {
        fire(world, self, self->elapsed);
        self->elapsed = self->delaying ? self->elapsed - self->delay : 0;
        self->delaying = false;
        self->count++;
        retire_if_spent(world, self);
    }
}

static void update_timer(ofs_world *world, pool_ref ref, void *record, float dt) {
    timer *self = record;
    bool first = self->elapsed == UNSTARTED;
    self->elapsed = first ? 0 : self->elapsed + dt;
    self->count = first ? 0 : self->count;
    if (first && world->rules->timer != TIMER_ONCE_A_TICK_FROM_FIRST) {
        return;
    }
    self->updating = true;
    (world->rules->timer == TIMER_CATCHES_UP ? catch_up : fire_once)(world, self);
    self->updating = false;
    free_if_unused(world, ref);
}

void ofs_cocos_update_timers(ofs_world *world, float dt) {
    update_target_list(world, &world->cocos->timers, update_timer, dt);
    cocos_state *cocos = world->cocos;
    cocos->next_world_timer = cocos->world_timers ? timer_at(world, cocos->world_timers)->link.previous : 0;
    while (cocos->next_world_timer && !world->halted) {
        pool_ref ref = cocos->next_world_timer;
        cocos->next_world_timer = older_world_timer(world, ref);
        update_timer(world, ref, timer_at(world, ref), dt);
    }
}

// Between ticks no timer is spent, so none has a successor.
pool_ref ofs_archive_engine_timer(archive *archive, node_id id, pool_ref ref) {
    ofs_world *world = archive->world;
    const char *name = ofs_archive_timer_name(archive, id, ref ? timer_at(world, ref)->name : NULL);
    if (archive->loading && !(name && (ref = add_timer(world, id, &(ofs_timer_def){.name = name}, 0, NULL)))) {
        return 0;
    }
    timer *self = timer_at(world, ref);
    ofs_archive_callback(archive, &self->callback);
    archive_u64(archive, &self->argument);
    if (archive->loading) {
        ofs_retain_argument(world, self->callback, self->argument);
    }
    archive_within(archive, &self->repeat, OFS_REPEAT_FOREVER, INT32_MAX);
    archive_within(archive, &self->count, 0, FLICKS_NEVER);
    archive_float(archive, &self->interval);
    archive_float(archive, &self->delay);
    archive_float(archive, &self->elapsed);
    archive_bool(archive, &self->delaying);
    archive_check(archive, self->callback && !is_spent(self), "a timer");
    return ref;
}
