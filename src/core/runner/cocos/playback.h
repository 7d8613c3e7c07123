// A playback is the state that an engine's action object would have. All arithmetic here is in float, in the engines'
// order of operations: changing the order of a sum changes the traces.
#ifndef OFS_COCOS_PLAYBACK_H
#define OFS_COCOS_PLAYBACK_H

#include "action/access.h"
#include "scene/store.h"

typedef struct playback {
    node_id node; // The last that it was started on.
    float elapsed;
    const program *action;
    bool bound;   // It has been started on a node, and not stopped since.
    bool stepped; // Its clock has had its first step.
    bool done;
    int8_t last;   // The part of a Sequence that was fed last, or -1.
    uint32_t laps; // Of a Repeat or an Animate.
    union {
        struct { // A composite.
            struct playback *child[2];
            union {
                float split;     // Sequence
                float next_edge; // Repeat
                float speed;
                float parameter; // An easing's rate or period.
            };
        };
        struct { // A leaf that goes in a line. A jump's or a Bézier's end is its `change`.
            float start[3], change[3], previous[3];
        };
        struct { // A Bézier.
            float_pair origin, last_position, points[3];
        } curve;
        struct { // A spline.
            float_pair origin, last_position, stacked;
        } spline;
        struct { // An Animate.
            uint32_t next_frame, former_frame;
            float_pair former_size;
        };
        bool was_visible; // A Blink.
    };
} playback;

// In actions.c. It leaves the children to the caller.
void ofs_prepare_playback(playback *self, const program *action, node_id id);

// In composites.c. `id` is 0 for "no node", which a stopped wrapper hands to a child that it starts.
void ofs_start_playback(ofs_world *world, playback *self, node_id id);
void ofs_apply_playback(ofs_world *world, playback *self, float t);
void ofs_step_untimed(ofs_world *world, playback *self, float dt);
void ofs_stop_playback(ofs_world *world, playback *self);
bool ofs_wrapper_is_done(const ofs_world *world, const playback *self);

// In leaves.c, for leaves that take time.
void ofs_prepare_leaf_playback(playback *self);
void ofs_start_leaf_playback(ofs_world *world, playback *self);
void ofs_apply_leaf_playback(ofs_world *world, playback *self, float t);
void ofs_apply_turn_or_scale(ofs_world *world, const playback *self, float t);
void ofs_stop_leaf_playback(ofs_world *world, playback *self);

// In paths.c, for those that write the position.
void ofs_start_path(ofs_world *world, playback *self);
void ofs_apply_move(ofs_world *world, playback *self, float t);
void ofs_apply_path(ofs_world *world, playback *self, float t);

// In easings.c.
float ofs_engine_ease(const ofs_world *world, const playback *ease, float t);
float ofs_engine_curve(const profile_rules *rules, ease_family family, ease_mode mode, float t, float parameter);
float ofs_engine_bezier(float a, float b, float c, float d, float t);

// Whether the playback has a node; if not, halts the world, as the engine would crash. `sprite` asks for a sprite.
bool ofs_needs_node(ofs_world *world, const playback *self, bool sprite);

static inline bool has_clock(const playback *self) {
    const unsigned untimed =
        1U << KIND_FOREVER | 1U << KIND_SPEED | 1U << KIND_INSTANT | 1U << KIND_FOLLOW | 1U << KIND_ENDLESS;
    return !(untimed >> self->action->kind & 1);
}

static inline void step_playback(ofs_world *world, playback *self, float dt) {
    if (!has_clock(self)) {
        ofs_step_untimed(world, self, dt);
        return;
    }
    const profile_rules *rules = world->rules;
    float duration = self->action->seconds;
    self->elapsed = self->stepped ? self->elapsed + dt : rules->first_elapsed;
    self->stepped = true;
    float t = self->elapsed / (duration > rules->min_divisor ? duration : rules->min_divisor);
    t = t < 1 ? t : 1; // 0 / 0 too.
    ofs_apply_playback(world, self, t > 0 || rules->progress_may_be_negative ? t : 0);
    self->done = self->elapsed >= self->action->seconds;
}

static inline bool playback_is_done(const ofs_world *world, const playback *self) {
    const unsigned own_rule =
        1U << KIND_FOREVER | 1U << KIND_SPEED | 1U << KIND_REPEAT | 1U << KIND_FOLLOW | 1U << KIND_ENDLESS;
    if (own_rule >> self->action->kind & 1) {
        return ofs_wrapper_is_done(world, self);
    }
    return world->rules->done_whenever_asked ? self->elapsed >= self->action->seconds : self->done;
}

// A float cast to an integer, as x86-64 does it: what does not fit gives the lowest value.
static inline int64_t truncated(float value) {
    return fabsf(value) < 0x1p63F ? (int64_t)value : INT64_MIN;
}

#endif
