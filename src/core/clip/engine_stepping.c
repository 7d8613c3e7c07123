// A player in the engine profiles: the ActionTimeline of cocos2d-x 3.17.2, with its defects. The types and the order of
// the arithmetic decide the traces. Frames are compared without a sign, so a negative one lies past the last key.
#include "clip/player.h"
#include "runner/cocos/playback.h"

// One track of a player.
typedef struct lane {
    player *player;
    uint32_t number;
    const clip_track *track;
    engine_cursor *cursor;
} lane;

static uint32_t frame_of(const lane *lane, uint32_t key) {
    return (uint32_t)lane->track->keys[key].frame;
}

static float eased(const clip_key *key, float t) {
    if (key->tween == OFS_TWEEN_BEZIER) {
        const float *y = key->curve + 1;
        float u = 1 - t;
        return y[0] * u * u * u + 3 * y[2] * t * u * u + 3 * y[4] * t * t * u + y[6] * t * t * t;
    }
    return ofs_engine_curve(ofs_profile_rules(OFS_PROFILE_COCOS2DX_3_17), (ease_family)(key->easing / EASE_MODE_COUNT),
                            (ease_mode)(key->easing % EASE_MODE_COUNT), t, key->curve ? key->curve[0] : 0.3F);
}

static void tween(ofs_world *world, const lane *lane, uint32_t frame) {
    const clip_track *track = lane->track;
    const binding *target = &bindings_of(lane->player)[track->target];
    uint32_t current = lane->player->keys[lane->number];
    if (current == NO_KEY || track->keys[current].tween == OFS_TWEEN_NONE || !target->node) {
        return;
    }
    const engine_cursor *cursor = lane->cursor;
    const clip_key *from = &track->keys[current];
    const clip_key *to = &track->keys[cursor->tween_to];
    bool is_opacity = track->kind == OFS_TRACK_OPACITY;
    if (!is_opacity && !keys_differ(from, to)) {
        return;
    }
    float t = cursor->span ? (float)(frame - cursor->from) / (float)cursor->span : 0;
    if (from->tween != OFS_TWEEN_LINEAR && !is_opacity) {
        t = eased(from, t);
    }
    property_value value;
    for (int i = 0; i < 3; i++) {
        value.part[i] = from->value[i] + (to->value[i] - from->value[i]) * t;
        if (is_opacity || track->kind == OFS_TRACK_COLOR) {
            value.part[i] = fabsf(value.part[i]) < 0x1p31F ? (float)(uint8_t)(int32_t)value.part[i] : 0;
        }
    }
    ofs_write_track(world, track->kind, target, value);
}

static void enter(ofs_world *world, const lane *lane, uint32_t key, uint32_t frame) {
    int32_t at = lane->track->keys[key].frame;
    const player *self = lane->player;
    if (lane->track->kind != OFS_TRACK_EVENT || (at >= self->start && at <= self->end && at <= (int32_t)frame)) {
        ofs_enter_key(world, lane->player, lane->number, key);
    }
}

static void make_current(ofs_world *world, const lane *lane, uint32_t key, uint32_t to, uint32_t frame) {
    lane->player->keys[lane->number] = key;
    lane->cursor->tween_to = to;
    enter(world, lane, key, frame);
}

static void seek_track(ofs_world *world, const lane *lane, uint32_t frame) {
    engine_cursor *cursor = lane->cursor;
    uint32_t last = lane->track->key_count - 1;
    uint32_t key = 0;
    uint32_t to = 0;
    bool must_enter = false;
    if (frame < frame_of(lane, 0)) {
        must_enter = cursor->from >= frame_of(lane, 0);
        *cursor = (engine_cursor){cursor->tween_to, 0, 0, frame_of(lane, 0)};
    } else if (frame >= frame_of(lane, last)) {
        key = to = last;
        must_enter = lane->track->kind == OFS_TRACK_EVENT;
        *cursor = (engine_cursor){cursor->tween_to, 0, frame_of(lane, last), 0};
    } else {
        key = key_at_frame(lane->track, (int32_t)frame);
        to = key + 1;
        must_enter = key == 0 && cursor->from < frame_of(lane, 0);
        *cursor = (engine_cursor){cursor->tween_to, to, frame_of(lane, key), frame_of(lane, to) - frame_of(lane, key)};
    }
    if (must_enter || lane->player->keys[lane->number] != key) {
        make_current(world, lane, key, to, frame);
    }
}

// The search goes forward from where the last one ended, and round to the first key.
static void advance_track(ofs_world *world, const lane *lane, uint32_t frame) {
    engine_cursor *cursor = lane->cursor;
    uint32_t last = lane->track->key_count - 1;
    if (frame < frame_of(lane, 0)) {
        cursor->from = 0;
        cursor->span = frame_of(lane, 0);
        make_current(world, lane, 0, 0, frame);
        return;
    }
    if (frame >= frame_of(lane, last)) {
        if (cursor->from >= frame_of(lane, last)) {
            return;
        }
        frame = frame_of(lane, last);
    }
    for (;;) {
        uint32_t key = cursor->upcoming;
        uint32_t to = key == last ? 0 : key + 1;
        cursor->from = frame_of(lane, key);
        cursor->upcoming = to;
        if (frame == cursor->from || (frame > cursor->from && frame < frame_of(lane, to))) {
            to = key == last ? key : to;
            cursor->span = frame_of(lane, to) - frame_of(lane, key);
            make_current(world, lane, key, to, frame);
            return;
        }
        if (lane->track->kind == OFS_TRACK_EVENT) {
            enter(world, lane, key, cursor->from);
            if (!spend_work(world, 1)) {
                return;
            }
        }
    }
}

// Most steps stay between two keys and move in a line. False, having done nothing, for any other.
static inline bool step_within_key(ofs_world *world, const clip_track *track, const binding *target, uint32_t current,
                                   const engine_cursor *cursor, uint32_t frame) {
    uint32_t passed = frame - cursor->from;
    if (passed >= cursor->span || current == NO_KEY || cursor->tween_to != current + 1) {
        return false;
    }
    const clip_key *key = &track->keys[current];
    if (key->motion == MOTION_LINEAR && target->node) {
        float t = (float)passed / (float)cursor->span;
        write_pair(world, track->kind, target, key->value[0] + (key[1].value[0] - key->value[0]) * t,
                   key->value[1] + (key[1].value[1] - key->value[1]) * t);
        return true;
    }
    return false;
}

OUT_OF_LINE static void show_track(ofs_world *world, player *self, uint32_t number, uint32_t frame, bool seeks) {
    const lane lane = {self, number, &self->keyframes->tracks[number], &engine_cursors_of(self)[number]};
    if (!lane.track->key_count || world->halted) {
        return;
    }
    if (seeks) {
        seek_track(world, &lane, frame);
    } else if (frame - lane.cursor->from >= lane.cursor->span) {
        advance_track(world, &lane, frame);
    }
    tween(world, &lane, frame);
}

static void show_frame(ofs_world *world, player *self, bool seeks) {
    const clip_track *tracks = self->keyframes->tracks;
    const binding *targets = bindings_of(self);
    const engine_cursor *cursors = engine_cursors_of(self);
    uint32_t count = self->keyframes->track_count;
    uint32_t frame = (uint32_t)self->frame;
    world->work_done += count;
    for (uint32_t i = 0; i < count; i++) {
        if (seeks ||
            !step_within_key(world, &tracks[i], &targets[tracks[i].target], self->keys[i], &cursors[i], frame)) {
            show_track(world, self, i, frame, seeks);
        }
    }
}

void ofs_engine_jump(ofs_world *world, player *self, int32_t frame) {
    engine_set_frame(self, frame);
    if (self->has_run) {
        show_frame(world, self, true);
    }
}

static void step(ofs_world *world, player *self, float dt) {
    self->time += dt * (float)self->speed;
    if ((float)fabs(self->time - (float)self->frame * ENGINE_FRAME_SECONDS) < ENGINE_FRAME_SECONDS) {
        return;
    }
    float past_end = (float)(self->time - (float)self->end * ENGINE_FRAME_SECONDS);
    if (past_end < ENGINE_FRAME_SECONDS) {
        double frame = self->time / ENGINE_FRAME_SECONDS;
        self->frame = fabs(frame) < 0x1p31 ? (int32_t)frame : INT32_MIN;
        show_frame(world, self, false);
        if (past_end >= 0) {
            ofs_report_last_frame(world, self);
        }
    } else if (self->loop) {
        ofs_engine_jump(world, self, self->start);
    } else {
        bool was_there = self->frame == self->end;
        self->playing = false;
        engine_set_frame(self, self->end);
        if (!was_there) {
            show_frame(world, self, false);
            ofs_report_last_frame(world, self);
        }
    }
}

void ofs_clips_step(ofs_world *world, uint64_t handle, float dt) {
    player *self = slot_find(world, &world->clips->players, handle);
    if (self && self->playing && self->keyframes->track_count && self->keyframes->duration) {
        self->users++;
        step(world, self, dt);
        ofs_finish_using_player(world, self);
    }
}
