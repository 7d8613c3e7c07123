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
    ofs_halt_at(world, self->node, OFS_ERROR_ENGINE_FAULT, "%s crashes when %s %s", world->rules->name,
                ofs_action_row(self->action->spec.type)->info.name,
                self->bound ? "runs on a node that is not a sprite" : "is used again after it was stopped");
    return false;
}

static node_id node_of(const playback *self) {
    return self->bound ? self->node : 0;
}

OUT_OF_LINE static void act(ofs_world *world, const playback *self) {
    action_type type = self->action->spec.type;
    if (type == ACTION_CALL || type == ACTION_IDLE_INSTANT ||
        ofs_needs_node(world, self, (type == ACTION_FLIP_X || type == ACTION_FLIP_Y) && !world->def.lenient)) {
        note_writer(world, self->action, self->node);
        ofs_perform_instant(world, self->action, self->node);
    }
}

// The share of a composite's time that its first child takes.
static float first_share(const playback *self) {
    return self->child[0]->action->seconds / self->action->seconds;
}

void ofs_start_playback(ofs_world *world, playback *self, node_id id) {
    if (UNLIKELY(!id) && children_of_kind(self->action->kind) == 2 && world->rules->pair_start_needs_node) {
        return;
    }
    if (UNLIKELY(self->action->is_object) && id) {
        ofs_aim_object(world, &self->node, id);
    }
    self->node = id ? id : self->node;
    self->bound = id != 0;
    self->elapsed = 0;
    self->stepped = self->done = false;
    self->laps = 0;
    switch (self->action->kind) {
    case KIND_DELAY:
    case KIND_EMPTY:
    case KIND_FOLLOW:
        break;
    case KIND_HOST:
    case KIND_ENDLESS:
        if (is_host_action(&self->action->spec)) {
            ofs_call_host_action(world, self->action, id, HOST_START, 0, 0);
        }
        break;
    case KIND_INSTANT:
        if (world->rules->instants_act_on_start) {
            act(world, self);
        }
        break;
    case KIND_SEQUENCE:
        self->split = world->rules->sequence_skips_tiny_first && self->child[0]->action->seconds <= FLT_EPSILON
                          ? 0
                          : first_share(self);
        self->last = -1;
        break;
    case KIND_SPAWN:
        ofs_start_playback(world, self->child[0], id);
        ofs_start_playback(world, self->child[1], id);
        break;
    case KIND_TARGETED:
        ofs_start_playback(world, self->child[0], self->action->spec.subject);
        break;
    case KIND_REPEAT:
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
    action_kind kind = self->action->kind;
    if (kind == KIND_HOST) {
        ofs_call_host_action(world, self->action, node_of(self), HOST_STOP, 0, 0);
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
    switch (self->action->kind) {
    case KIND_SPEED:
        return playback_is_done(world, self->child[0]);
    case KIND_REPEAT:
        return self->laps == laps_of(world, self->action);
    case KIND_FOLLOW:
        return !node_at(world, self->action->spec.subject)->running;
    default:
        return false;
    }
}

static void finish_with(ofs_world *world, playback *self, float t) {
    ofs_apply_playback(world, self, t);
    ofs_stop_playback(world, self);
}

OUT_OF_LINE static void apply_sequence(ofs_world *world, playback *self, float t) {
    bool forward_only = world->rules->sequence_only_runs_forward;
    float split = self->split;
    int8_t part = (int8_t)(forward_only ? t >= split : !(t < split));
    float within = part == 0 ? (split != 0 ? t / split : 1) : (split != 1 ? (t - split) / (1 - split) : 1);
    if (part == 1 && self->last < 0) {
        ofs_start_playback(world, self->child[0], node_of(self));
    }
    if (part == 1 && self->last != 1) {
        finish_with(world, self->child[0], 1);
    } else if (part == 0 && self->last == 1) {
        finish_with(world, self->child[1], forward_only ? 1 : 0);
    }
    if (part != self->last) {
        ofs_start_playback(world, self->child[part], node_of(self));
    } else if (!forward_only && playback_is_done(world, self->child[part])) {
        return;
    }
    ofs_apply_playback(world, self->child[part], within);
    self->last = part;
}

static bool next_lap(ofs_world *world, playback *repeat) {
    finish_with(world, repeat->child[0], 1);
    repeat->laps++;
    ofs_start_playback(world, repeat->child[0], node_of(repeat));
    return spend_work(world, work_of(repeat->action));
}

OUT_OF_LINE static void repeat_by_edges(ofs_world *world, playback *self, float t) {
    playback *inner = self->child[0];
    bool running_sum = world->rules->repeat == REPEAT_BY_RUNNING_SUM;
    uint32_t times = laps_of(world, self->action);
    if (!(t >= self->next_edge)) {
        ofs_apply_playback(world, inner, fmodf(t * (float)times, 1));
        return;
    }
    float share = first_share(self);
    while ((running_sum ? t > self->next_edge : t >= self->next_edge) && self->laps < times && next_lap(world, self)) {
        self->next_edge = running_sum ? self->next_edge + share : share * (float)(self->laps + 1);
    }
    if ((running_sum ? t >= 1 : fabsf(t - 1) < FLT_EPSILON) && self->laps < times) {
        if (!running_sum) {
            ofs_apply_playback(world, inner, 1);
        }
        self->laps++;
    }
    if (inner->action->kind == KIND_INSTANT) {
        return;
    }
    if (self->laps != times) {
        ofs_apply_playback(world, inner, t - (self->next_edge - share));
    } else if (running_sum) {
        finish_with(world, inner, 1);
    } else {
        ofs_stop_playback(world, inner);
    }
}

OUT_OF_LINE static void repeat_one_lap(ofs_world *world, playback *self, float t) {
    uint32_t times = self->action->spec.count;
    float along = t * (float)times;
    if (along > (float)(self->laps + 1)) {
        next_lap(world, self);
        ofs_apply_playback(world, self->child[0], self->laps == times ? 0 : along - (float)self->laps);
    } else {
        self->laps += t == 1;
        ofs_apply_playback(world, self->child[0], t == 1 ? 1 : fmodf(along, 1));
    }
}

OUT_OF_LINE static void apply_ease(ofs_world *world, const playback *self, float t) {
    ofs_apply_playback(world, self->child[0], ofs_engine_ease(world, self, t));
}

OUT_OF_LINE static void apply_spawn(ofs_world *world, const playback *self, float t) {
    ofs_apply_playback(world, self->child[0], t);
    ofs_apply_playback(world, self->child[1], t);
}

// Every case ends in its one call, so that passing through here is a jump.
static inline void apply(ofs_world *world, playback *self, float t) {
    switch (self->action->kind) {
    case KIND_DELAY:
    case KIND_EMPTY:
    case KIND_FOREVER:
        break;
    case KIND_MOVE:
        ofs_apply_move(world, self, t);
        break;
    case KIND_ROTATE:
    case KIND_SCALE:
        ofs_apply_turn_or_scale(world, self, t);
        break;
    case KIND_INSTANT:
        self->done = true;
        if (!world->rules->instants_act_on_start) {
            act(world, self);
        }
        break;
    case KIND_HOST:
        ofs_call_host_action(world, self->action, node_of(self), HOST_UPDATE, t, 0);
        break;
    case KIND_EASE:
        apply_ease(world, self, t);
        break;
    case KIND_REVERSE_TIME:
        ofs_apply_playback(world, self->child[0], 1 - t);
        break;
    case KIND_TARGETED:
        ofs_apply_playback(world, self->child[0], t);
        break;
    case KIND_REPEAT:
        (world->rules->repeat == REPEAT_ONE_LAP_A_FEED ? repeat_one_lap : repeat_by_edges)(world, self, t);
        break;
    case KIND_SEQUENCE:
        apply_sequence(world, self, t);
        break;
    case KIND_SPAWN:
        apply_spawn(world, self, t);
        break;
    default:
        ofs_apply_leaf_playback(world, self, t);
    }
}

OUT_OF_LINE static void apply_and_report(ofs_world *world, playback *self, float t) {
    if (self->bound && kind_is_leaf(self->action->kind)) {
        ofs_report_writer(world, self->action, self->node);
    }
    apply(world, self, t);
}

void ofs_apply_playback(ofs_world *world, playback *self, float t) {
    if (UNLIKELY(world->registry.on_written)) {
        apply_and_report(world, self, t);
    } else {
        apply(world, self, t);
    }
}

OUT_OF_LINE static void step_forever(ofs_world *world, const playback *self, float dt) {
    playback *inner = self->child[0];
    float duration = inner->action->seconds;
    step_playback(world, inner, dt);
    if (!playback_is_done(world, inner) || !(duration > 0)) {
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
    switch (self->action->kind) {
    case KIND_INSTANT:
        ofs_apply_playback(world, self, 1);
        break;
    case KIND_FOLLOW:
        note_writer(world, self->action, self->node);
        ofs_perform_follow(world, self->action, self->node);
        break;
    case KIND_ENDLESS:
        note_writer(world, self->action, self->node);
        if (is_host_action(&self->action->spec)) {
            ofs_call_host_action(world, self->action, node_of(self), HOST_UPDATE, 0, dt);
        } else {
            CALL_SYSTEMS(world, step_action, world, self->action->spec.argument, dt)
        }
        break;
    case KIND_SPEED:
        step_playback(world, self->child[0], dt * self->speed);
        break;
    default:
        step_forever(world, self, dt);
    }
}
