// A player under `standard`. It wakes at the exact instant of each key, and between two keys every value is a function
// of its clock alone, so the ticks only sample it. A lap lasts until its last frame has been shown for a whole frame.
#include "clip/player.h"
#include "math/curves.h"

static int64_t flicks_at(int32_t frame) {
    return (int64_t)frame * FLICKS_PER_FRAME;
}

static double bezier_at(double first, double second, double u) {
    return ((1 + 3 * (first - second)) * u + 3 * (second - 2 * first)) * u * u + 3 * first * u;
}

// With the control points' x in 0..1, x never falls along the curve, so halving finds where it is `t`.
static double bezier_progress(const float *curve, double t) {
    double x1 = lanes_clamp(curve[2], 0, 1);
    double x2 = lanes_clamp(curve[4], 0, 1);
    double u = 0.5;
    double stride = 0.25;
    for (int i = 0; i < 36; i++) {
        u += bezier_at(x1, x2, u) < t ? stride : -stride;
        stride /= 2;
    }
    return bezier_at(curve[3], curve[5], u);
}

static double eased(const clip_key *key, double t) {
    if (t == 0 || t == 1) {
        return t;
    }
    if (key->tween == OFS_TWEEN_BEZIER) {
        return bezier_progress(key->curve, t);
    }
    double period = key->curve && key->curve[0] > 0 ? key->curve[0] : 0.3F;
    return curve_at((ease_family)(key->easing / EASE_MODE_COUNT), (ease_mode)(key->easing % EASE_MODE_COUNT), t,
                    period);
}

static double between(const clip_key *from, int part, double t) {
    return from->value[part] + ((double)from[1].value[part] - from->value[part]) * t;
}

OUT_OF_LINE static void tween(ofs_world *world, ofs_track_kind kind, const binding *target, const clip_key *from,
                              double t) {
    t = from->tween == OFS_TWEEN_LINEAR ? t : eased(from, t);
    property_value value = {{0}};
    if (t == 1) {
        memcpy(value.part, from[1].value, sizeof value.part);
    } else if (kind == OFS_TRACK_OPACITY || kind == OFS_TRACK_COLOR) {
        for (int i = 0; i < 3; i++) {
            value.part[i] = (float)(int)(lanes_clamp(between(from, i, t), 0, 255) + 0.5);
        }
    } else {
        for (int i = 0; i < 2; i++) {
            value.part[i] = (float)lanes_clamp(between(from, i, t), -FLT_MAX, FLT_MAX);
        }
    }
    ofs_write_track(world, kind, target, value);
}

static void show_time(ofs_world *world, player *self, int64_t time) {
    const binding *targets = bindings_of(self);
    const clip_track *track = self->keyframes->tracks;
    const uint32_t *end = self->keys + self->keyframes->track_count;
    self->shown_at = world->exact->now;
    for (const uint32_t *current = self->keys; current < end; current++, track++) {
        if (*current == NO_KEY || track->keys[*current].motion == MOTION_NONE) {
            continue;
        }
        const clip_key *key = &track->keys[*current];
        const binding *target = &targets[track->target];
        int64_t passed = time - flicks_at(key->frame);
        int64_t span = flicks_at(key[1].frame - key->frame);
        if (!target->node) {
            continue;
        }
        if (key->motion == MOTION_LINEAR && (uint64_t)passed < (uint64_t)span) {
            double t = (double)passed / (double)span;
            write_pair(world, track->kind, target, (float)between(key, 0, t), (float)between(key, 1, t));
        } else if (passed >= 0) {
            tween(world, track->kind, target, key, passed < span ? (double)passed / (double)span : 1);
        }
    }
}

// Rounding at another speed than 1 must not take the clock past a key that has yet to be entered.
static int64_t reading(const ofs_world *world, const player *self) {
    return flicks_min(clock_inner_at(&self->clock, world->exact->now), self->due);
}

int64_t ofs_exact_player_time(const ofs_world *world, const player *self) {
    return flicks_min(reading(world, self), flicks_at(self->end));
}

static void show_present(ofs_world *world, player *self) {
    if (self->clock.rate != 0 && self->shown_at != world->exact->now && !self->ended) {
        show_time(world, self, ofs_exact_player_time(world, self));
    }
}

void ofs_clips_refresh(ofs_world *world, node_id id) {
    const binding *target = id < world->clips->nodes.count ? world->clips->nodes.items[id].bindings : NULL;
    for (; target; target = target->next) {
        show_present(world, target->player);
    }
}

void ofs_clips_refresh_all(ofs_world *world) {
    const handle_table *players = &world->clips->players;
    for (uint32_t i = 0; i < players->slots.count; i++) {
        player *self = players->slots.items[i].item;
        if (self) {
            world->work_done += self->playing ? self->keyframes->track_count : 0;
            show_present(world, self);
        }
    }
}

static const scheduled_key *next_key_in_range(const player *self) {
    const scheduled_key *next = &self->keyframes->schedule[self->next_key];
    return self->next_key < self->keyframes->key_count && next->frame <= self->end ? next : NULL;
}

// Keyframes of one frame are a pose, which has no laps to count.
static bool has_laps(const player *self) {
    return self->loop && self->keyframes->duration > 0;
}

static int64_t next_due(const player *self) {
    const scheduled_key *next = next_key_in_range(self);
    if (next) {
        return flicks_at(next->frame);
    }
    return flicks_at(self->end + (self->ended && has_laps(self)));
}

static void arm(ofs_world *world, player *self) {
    cancel_wakeup(world, self->ref);
    self->due = next_due(self);
    if (self->unshown) {
        set_wakeup(world, self->ref, world->exact->now);
    } else if (self->clock.rate != 0 && !(self->ended && self->loop && !has_laps(self))) {
        int64_t time = flicks_min(clock_outer_at(&self->clock, self->due), FLICKS_NEVER);
        set_wakeup(world, self->ref, flicks_max(time, world->exact->now));
    }
}

static double rate_of(const player *self) {
    bool runs = self->playing && self->runs && self->node && !self->paused;
    return runs && self->speed > 1e-40 ? self->speed : 0;
}

void ofs_exact_repace_player(ofs_world *world, player *self) {
    double rate = rate_of(self);
    if (rate != self->clock.rate) {
        show_present(world, self);
        bool is_due = self->clock.rate != 0 && clock_outer_at(&self->clock, self->due) <= world->exact->now;
        self->clock = (scaled_clock){world->exact->now, is_due ? self->due : reading(world, self), rate};
        self->shown_at = world->exact->now;
    }
    arm(world, self);
}

// The first key that a player at this frame has yet to pass. Of the frame's own keys that is an event.
static uint32_t first_key_ahead(const keyframes *shared, int32_t frame) {
    uint32_t low = 0;
    uint32_t high = shared->key_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const scheduled_key *key = &shared->schedule[middle];
        if (key->frame < frame || (key->frame == frame && key->rank != OFS_TRACK_EVENT)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// A key that is current and holds its value is left alone, so that code may change what it has set.
static void seek_tracks(ofs_world *world, player *self, int32_t frame) {
    const keyframes *shared = self->keyframes;
    uint32_t moves = self->moves;
    spend_work(world, shared->track_count / 16);
    for (uint32_t i = 0; i < shared->track_count && self->moves == moves && !world->halted; i++) {
        const clip_track *track = &shared->tracks[i];
        if (!track->key_count || track->kind == OFS_TRACK_EVENT) {
            continue;
        }
        uint32_t number = key_at_frame(track, frame);
        const clip_key *key = &track->keys[number];
        bool restarts = track->kind == OFS_TRACK_NESTED && key->frame == frame;
        if (self->keys[i] != number || key->motion != MOTION_NONE || restarts) {
            self->keys[i] = number;
            ofs_enter_key(world, self, i, number);
        }
    }
    if (self->moves == moves) {
        show_time(world, self, flicks_at(frame));
    }
}

// The clock must read the frame.
static void start_at(ofs_world *world, player *self, int32_t frame) {
    self->ended = self->unshown = false;
    self->next_key = first_key_ahead(self->keyframes, frame);
    self->shown_at = world->exact->now;
    arm(world, self);
    if (self->has_run) {
        seek_tracks(world, self, frame);
    }
}

void ofs_exact_jump(ofs_world *world, player *self, int32_t frame) {
    self->clock = (scaled_clock){world->exact->now, flicks_at(frame), rate_of(self)};
    start_at(world, self, frame);
}

// All is ready for what comes next before the host is called, so that it may do as it likes.
static void pass_key(ofs_world *world, player *self, const scheduled_key *key) {
    self->next_key++;
    self->keys[key->track] = key->key;
    if (self->keyframes->tracks[key->track].kind >= OFS_TRACK_CUSTOM) {
        arm(world, self);
    }
    ofs_enter_key(world, self, key->track, key->key);
}

static void pass_keys_of_frame(ofs_world *world, player *self, const scheduled_key *key) {
    int32_t frame = key->frame;
    uint32_t moves = self->moves;
    while (key && key->frame == frame && self->moves == moves && self->clock.rate != 0 && !world->halted) {
        world->work_done++;
        pass_key(world, self, key);
        key = next_key_in_range(self);
    }
    if (!self->destroyed) {
        arm(world, self);
    }
}

static void reach_end(ofs_world *world, player *self) {
    bool is_new = !self->ended;
    if (is_new) {
        show_time(world, self, flicks_at(self->end));
    }
    self->ended = true;
    self->playing = self->loop;
    ofs_exact_repace_player(world, self);
    if (is_new) {
        ofs_report_last_frame(world, self);
    }
}

void ofs_clips_wake(ofs_world *world, pool_ref ref) {
    player *self = pool_at(&world->pool, ref);
    const scheduled_key *key = next_key_in_range(self);
    self->users++;
    if (self->unshown) {
        start_at(world, self, (int32_t)(self->clock.inner / FLICKS_PER_FRAME));
    } else if (key) {
        pass_keys_of_frame(world, self, key);
    } else if (self->ended && has_laps(self)) {
        clock_restart_at(&self->clock, flicks_at(self->end + 1 - self->start));
        start_at(world, self, self->start);
    } else {
        reach_end(world, self);
    }
    ofs_finish_using_player(world, self);
}
