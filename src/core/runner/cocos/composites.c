// The four operations of an action, and what composites and instants do with them.
#include "action/catalogue.h"
#include "action/compose.h"
#include "action/effects.h"
#include "action/host.h"
#include "action/labels.h"
#include "runner/cocos/playback.h"
#include "runner/objects.h"

bool ofs_needs_node(ofs_world *world, const playback *self, bool sprite) {
    if (self->bound && (!sprite || node_at(world, self->node)->frame)) {
        return true;
    }
    ofs_engine_crashes(world, node_handle(world, node_at(world, self->node)->internal ? 0 : self->node),
                       ofs_action_row(playback_shape(world, self)->type)->info.name,
                       self->bound ? "runs on a node that is not a sprite" : "is used again after it was stopped");
    return false;
}

static node_id node_of(const playback *self) {
    return self->bound ? self->node : 0;
}

OUT_OF_LINE static void act(ofs_world *world, const playback *self) {
    action_type type = playback_shape(world, self)->type;
    if (type == ACTION_CALL || type == ACTION_IDLE_INSTANT ||
        ofs_needs_node(world, self, (type == ACTION_FLIP_X || type == ACTION_FLIP_Y) && !world->def.lenient)) {
        note_writer(world, action_of(world, self), self->node);
        ofs_perform_instant(world, action_of(world, self), self->node);
    }
}

// The share of a composite's time that its first child takes.
static float first_share(const playback *self) {
    return self->child[0]->duration / self->duration;
}

void ofs_start_playback(ofs_world *world, playback *self, node_id id) {
    if (UNLIKELY(!id) && children_of_kind(self->kind) == 2 && world->rules->pair_start_needs_node) {
        return;
    }
    if (UNLIKELY(self->is_object) && id) {
        ofs_aim_object(world, &self->node, id);
    }
    self->node = id ? id : self->node;
    self->bound = id != 0;
    self->elapsed = 0;
    self->stepped = self->done = false;
    switch (self->kind) {
    case KIND_DELAY:
    case KIND_EMPTY:
    case KIND_FOLLOW:
        break;
    case KIND_HOST:
    case KIND_ENDLESS:
        if (is_host_action(playback_shape(world, self)->type)) {
            ofs_call_host_action(world, action_of(world, self), id, HOST_START, 0, 0);
        }
        break;
    case KIND_INSTANT:
        if (world->rules->instants_act_on_start) {
            act(world, self);
        }
        break;
    case KIND_SEQUENCE:
        self->split =
            world->rules->sequence_skips_tiny_first && self->child[0]->duration <= FLT_EPSILON ? 0 : first_share(self);
        self->last = -1;
        break;
    case KIND_SPAWN:
        ofs_start_playback(world, self->child[0], id);
        ofs_start_playback(world, self->child[1], id);
        break;
    case KIND_TARGETED:
        ofs_start_playback(world, self->child[0], playback_shape(world, self)->subject);
        break;
    case KIND_REPEAT:
        self->laps = 0;
        self->next_edge = first_share(self);
        ofs_start_playback(world, self->child[0], id);
        break;
    case KIND_EASE:
    case KIND_REVERSE_TIME:
    case KIND_FOREVER:
    case KIND_SPEED:
        ofs_start_playback(world, self->child[0], id);
        break;
    default:
        ofs_start_leaf_playback(world, self);
    }
}

void ofs_stop_playback(ofs_world *world, playback *self) {
    action_kind kind = self->kind;
    if (kind == KIND_HOST) {
        ofs_call_host_action(world, action_of(world, self), node_of(self), HOST_STOP, 0, 0);
    } else if (kind_is_leaf(kind)) {
        ofs_stop_leaf_playback(world, self);
    } else if (kind == KIND_SEQUENCE && !world->rules->sequence_stops_both) {
        if (self->last >= 0) {
            ofs_stop_playback(world, self->child[self->last]);
        }
    } else if (kind != KIND_FOREVER) {
        for (int i = 0; i < children_of_kind(kind); i++) {
            ofs_stop_playback(world, self->child[i]);
        }
    }
    self->bound = false;
}

bool ofs_wrapper_is_done(const ofs_world *world, const playback *self) {
    switch (self->kind) {
    case KIND_SPEED:
        return playback_is_done(world, self->child[0]);
    case KIND_REPEAT:
        return self->laps == laps_of(world, action_of(world, self));
    case KIND_FOLLOW:
        return !node_at(world, playback_shape(world, self)->subject)->running;
    default:
        return false;
    }
}

static void finish_with(ofs_world *world, playback *self, float t) {
    apply_playback(world, self, t);
    ofs_stop_playback(world, self);
}

// Which part of a Sequence has the turn at `t`.
static inline int8_t part_at(const profile_rules *rules, const playback *self, float t) {
    return (int8_t)(rules->sequence_only_runs_forward ? t >= self->split : !(t < self->split));
}

static inline float time_in_part(const playback *self, int8_t part, float t) {
    float split = self->split;
    return part == 0 ? (split != 0 ? t / split : 1) : (split != 1 ? (t - split) / (1 - split) : 1);
}

OUT_OF_LINE static void change_part(ofs_world *world, playback *self, int8_t part, float t) {
    float within = time_in_part(self, part, t);
    if (part == 1 && self->last < 0) {
        ofs_start_playback(world, self->child[0], node_of(self));
    }
    if (part == 1 && self->last != 1) {
        finish_with(world, self->child[0], 1);
    } else if (part == 0 && self->last == 1) {
        finish_with(world, self->child[1], world->rules->sequence_only_runs_forward ? 1 : 0);
    }
    if (part != self->last) {
        ofs_start_playback(world, self->child[part], node_of(self));
    } else if (!world->rules->sequence_only_runs_forward && playback_is_done(world, self->child[part])) {
        return;
    }
    apply_playback(world, self->child[part], within);
    self->last = part;
}

OUT_OF_LINE static void apply_part_of_object(ofs_world *world, playback *self, int8_t part, float t) {
    apply_playback(world, self->child[part], t);
    self->last = part; // A callback may have started the object again.
}

OUT_OF_LINE static void apply_any_sequence(ofs_world *world, playback *self, float t) {
    int8_t part = part_at(world->rules, self, t);
    if (UNLIKELY(part != self->last)) {
        change_part(world, self, part, t);
    } else if (world->rules->sequence_only_runs_forward || !playback_is_done(world, self->child[part])) {
        float within = time_in_part(self, part, t);
        self->is_object ? apply_part_of_object(world, self, part, within)
                        : apply_playback(world, self->child[part], within);
    }
}

// In most ticks the part that had the last turn has this one too.
static void apply_sequence(ofs_world *world, playback *self, float t) {
    const float split = self->split;
    const bool is_plain = self->variant == SEQUENCE_IS_PLAIN;
    if (is_plain && self->last == 0 && t < split && split > 0 && !self->child[0]->done) {
        apply_playback(world, self->child[0], t / split);
    } else if (is_plain && self->last == 1 && t >= split && split < 1 && !self->child[1]->done) {
        apply_playback(world, self->child[1], (t - split) / (1 - split));
    } else {
        apply_any_sequence(world, self, t);
    }
}

static bool next_lap(ofs_world *world, playback *repeat) {
    finish_with(world, repeat->child[0], 1);
    repeat->laps++;
    ofs_start_playback(world, repeat->child[0], node_of(repeat));
    return spend_work(world, work_of(playback_shape(world, repeat)));
}

OUT_OF_LINE static void repeat_by_edges(ofs_world *world, playback *self, float t) {
    playback *inner = self->child[0];
    bool running_sum = world->rules->repeat == REPEAT_BY_RUNNING_SUM;
    uint32_t times = laps_of(world, action_of(world, self));
    if (!(t >= self->next_edge)) {
        apply_playback(world, inner, fraction_towards_zero(t * (float)times));
        return;
    }
    float share = first_share(self);
    while ((running_sum ? t > self->next_edge : t >= self->next_edge) && self->laps < times && next_lap(world, self)) {
        self->next_edge = running_sum ? self->next_edge + share : share * (float)(self->laps + 1);
    }
    if ((running_sum ? t >= 1 : fabsf(t - 1) < FLT_EPSILON) && self->laps < times) {
        if (!running_sum) {
            apply_playback(world, inner, 1);
        }
        self->laps++;
    }
    if (inner->kind == KIND_INSTANT) {
        return;
    }
    if (self->laps != times) {
        apply_playback(world, inner, t - (self->next_edge - share));
    } else if (running_sum) {
        finish_with(world, inner, 1);
    } else {
        ofs_stop_playback(world, inner);
    }
}

OUT_OF_LINE static void repeat_one_lap(ofs_world *world, playback *self, float t) {
    uint32_t times = playback_shape(world, self)->count;
    float along = t * (float)times;
    if (along > (float)(self->laps + 1)) {
        next_lap(world, self);
        apply_playback(world, self->child[0], self->laps == times ? 0 : along - (float)self->laps);
    } else {
        self->laps += t == 1;
        apply_playback(world, self->child[0], t == 1 ? 1 : fmodf(along, 1));
    }
}

static void apply_repeat(ofs_world *world, playback *self, float t) {
    (world->rules->repeat == REPEAT_ONE_LAP_A_FEED ? repeat_one_lap : repeat_by_edges)(world, self, t);
}

static void apply_reverse_time(ofs_world *world, playback *self, float t) {
    apply_playback(world, self->child[0], 1 - t);
}

static void apply_targeted(ofs_world *world, playback *self, float t) {
    apply_playback(world, self->child[0], t);
}

static void apply_spawn(ofs_world *world, playback *self, float t) {
    apply_playback(world, self->child[0], t);
    apply_playback(world, self->child[1], t);
}

static void apply_instant(ofs_world *world, playback *self, float t) {
    (void)t;
    self->done = true;
    if (!world->rules->instants_act_on_start) {
        act(world, self);
    }
}

static void apply_nothing(ofs_world *world, playback *self, float t) {
    (void)world;
    (void)self;
    (void)t;
}

// Most of these end in a call to the next, which becomes a jump.
playback_applier *const ofs_playback_appliers[] = {
    [KIND_MOVE] = ofs_apply_move,
    [KIND_JUMP] = ofs_apply_jump,
    [KIND_BEZIER] = ofs_apply_bezier,
    [KIND_SPLINE] = ofs_apply_leaf_playback,
    [KIND_ROTATE] = ofs_apply_rotate,
    [KIND_SCALE] = ofs_apply_scale,
    [KIND_SKEW] = ofs_apply_leaf_playback,
    [KIND_RESIZE] = ofs_apply_leaf_playback,
    [KIND_PROGRESS] = ofs_apply_leaf_playback,
    [KIND_FADE] = ofs_apply_fade,
    [KIND_TINT] = ofs_apply_tint,
    [KIND_FLOAT] = ofs_apply_leaf_playback,
    [KIND_BLINK] = ofs_apply_leaf_playback,
    [KIND_ANIMATE] = ofs_apply_leaf_playback,
    [KIND_ORBIT] = ofs_apply_leaf_playback,
    [KIND_CUSTOM] = ofs_apply_leaf_playback,
    [KIND_HOST] = ofs_apply_leaf_playback,
    [KIND_DELAY] = apply_nothing,
    [KIND_INSTANT] = apply_instant,
    [KIND_EMPTY] = apply_nothing,
    [KIND_FOLLOW] = apply_nothing,
    [KIND_ENDLESS] = apply_nothing,
    [KIND_EASE] = ofs_apply_ease,
    [KIND_REVERSE_TIME] = apply_reverse_time,
    [KIND_TARGETED] = apply_targeted,
    [KIND_REPEAT] = apply_repeat,
    [KIND_FOREVER] = apply_nothing,
    [KIND_SPEED] = apply_nothing,
    [KIND_SEQUENCE] = apply_sequence,
    [KIND_SPAWN] = apply_spawn,
};

void ofs_start_next_lap(ofs_world *world, const playback *self) {
    playback *inner = self->child[0];
    float duration = inner->duration;
    if (!(duration > 0)) {
        return;
    }
    float surplus = inner->elapsed - duration;
    if (surplus > duration && world->rules->forever_reduces_surplus) {
        surplus = fmodf(surplus, duration);
    }
    ofs_start_playback(world, inner, node_of(self));
    step_playback(world, inner, 0);
    step_playback(world, inner, surplus);
}

void ofs_step_untimed(ofs_world *world, playback *self, float dt) {
    switch (self->kind) {
    case KIND_INSTANT:
        apply_playback(world, self, 1);
        break;
    case KIND_FOLLOW:
        note_writer(world, action_of(world, self), self->node);
        ofs_perform_follow(world, action_of(world, self), self->node);
        break;
    case KIND_ENDLESS:
        note_writer(world, action_of(world, self), self->node);
        if (is_host_action(playback_shape(world, self)->type)) {
            ofs_call_host_action(world, action_of(world, self), node_of(self), HOST_UPDATE, 0, dt);
        } else {
            CALL_SYSTEMS(world, step_action, world, action_of(world, self)->argument, dt)
        }
        break;
    case KIND_SPEED:
        step_playback(world, self->child[0], dt * self->speed);
        break;
    default:
        step_forever(world, self, dt);
    }
}

bool ofs_step_and_ask(ofs_world *world, playback *self, float dt) {
    step_playback(world, self, dt);
    return playback_is_done(world, self);
}
