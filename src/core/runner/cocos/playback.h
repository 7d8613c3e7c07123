// A playback is the state that an engine's action object would have. All arithmetic here is in float, in the engines'
// order of operations: changing the order of a sum changes the traces.
#ifndef OFS_COCOS_PLAYBACK_H
#define OFS_COCOS_PLAYBACK_H

#include "action/access.h"
#include "scene/store.h"

// It holds what a steady tick needs of its program, and it ends after the members that its kind has: see
// playback_size().
typedef struct playback {
    node_id node; // The last that it was started on.
    float elapsed;
    float duration;
    pool_ref action;
    uint8_t kind;
    uint8_t variant;  // An easing's family and mode, a leaf's LEAF_ bits, or SEQUENCE_IS_PLAIN.
    int8_t last;      // The part of a Sequence that was fed last, or -1.
    bool bound : 1;   // It has been started on a node, and not stopped since.
    bool stepped : 1; // Its clock has had its first step.
    bool done : 1;
    bool is_object : 1;
    union {
        float split;     // Sequence
        float next_edge; // Repeat
        float speed;
        float parameter; // An easing's rate or period, or a jump's height.
    };
    union {
        struct playback *child[2];
        struct { // A Repeat.
            struct playback *inner;
            uint32_t laps;
        };
        struct { // A leaf that goes in a line. Only one that moves the node, or a custom one, has `previous`.
            float start[3], change[3], previous[3];
            float jumps;
        };
        struct { // A Bézier.
            float_pair origin, last_position, points[3];
        } curve;
        struct { // A spline.
            float_pair origin, last_position, stacked;
        } spline;
        struct { // An Animate.
            uint32_t loops_done, next_frame, former_frame;
            float_pair former_size;
        };
        bool was_visible; // A Blink.
    };
} playback;

enum {
    EASE_MODE_BITS = 2,      // The family is above them.
    LEAF_IN_3D = 1 << 0,     // A rotation about three axes.
    LEAF_FADES_OUT = 1 << 1, // A FadeOut that always starts from 255.
    SEQUENCE_IS_PLAIN = 1,   // It is no object, and each part is done only when its `done` says so.
};

// The state of an action object.
typedef struct cocos_object {
    playback playback;
    uint32_t runs; // How often it is in the action list.
} cocos_object;

static inline size_t playback_size(action_kind kind) {
    size_t size = sizeof(playback);
    if (kind_is_blend(kind)) {
        size = offsetof(playback, previous);
    } else if (kind == KIND_REPEAT) {
        size = SIZE_THROUGH(playback, laps);
    } else if (kind >= KIND_HOST) {
        size = offsetof(playback, child) + (size_t)children_of_kind(kind) * sizeof(playback *);
    }
    return pool_grains(size) * POOL_GRAIN;
}

static inline const program *action_of(const ofs_world *world, const playback *self) {
    return program_at(world, self->action);
}

static inline const action_shape *playback_shape(const ofs_world *world, const playback *self) {
    return shape_of(world, action_of(world, self));
}

// Gives the playback a time, which is mostly from 0 to 1.
typedef void playback_applier(ofs_world *world, playback *self, float t);
extern playback_applier *const ofs_playback_appliers[KIND_SPAWN + 1];

// In actions.c. It leaves the children to the caller.
void ofs_prepare_playback(const ofs_world *world, playback *self, pool_ref action, node_id id);

// In composites.c. `id` is 0 for "no node", which a stopped wrapper hands to a child that it starts.
void ofs_start_playback(ofs_world *world, playback *self, node_id id);
void ofs_start_next_lap(ofs_world *world, const playback *self); // Of a RepeatForever.
void ofs_step_untimed(ofs_world *world, playback *self, float dt);
bool ofs_step_and_ask(ofs_world *world, playback *self, float dt); // The rare half of step_and_ask().
void ofs_stop_playback(ofs_world *world, playback *self);
bool ofs_wrapper_is_done(const ofs_world *world, const playback *self);

// In leaves.c, for leaves that take time.
void ofs_prepare_leaf_playback(const ofs_world *world, playback *self);
void ofs_start_leaf_playback(ofs_world *world, playback *self);
void ofs_apply_leaf_playback(ofs_world *world, playback *self, float t);
void ofs_stop_leaf_playback(ofs_world *world, playback *self);

// In common_leaves.c.
playback_applier ofs_apply_move, ofs_apply_jump, ofs_apply_bezier, ofs_apply_rotate, ofs_apply_scale, ofs_apply_fade,
    ofs_apply_tint;

// In paths.c, for those that write the position.
void ofs_start_path(ofs_world *world, playback *self);
void ofs_move_in_depth(ofs_world *world, playback *self, float offset);
void ofs_apply_spline(ofs_world *world, playback *self, float t);

// In easings.c.
playback_applier ofs_apply_ease;
float ofs_engine_curve(const profile_rules *rules, ease_family family, ease_mode mode, float t, float parameter);

// Whether the playback has a node; if not, halts the world, as the engine would crash. `sprite` asks for a sprite.
bool ofs_needs_node(ofs_world *world, const playback *self, bool sprite);

static inline void apply_playback(ofs_world *world, playback *self, float t) {
    ofs_playback_appliers[self->kind](world, self, t);
}

enum {
    KINDS_WITH_NO_CLOCK =
        1U << KIND_FOREVER | 1U << KIND_SPEED | 1U << KIND_INSTANT | 1U << KIND_FOLLOW | 1U << KIND_ENDLESS,
    // These have their own rule for when they are done.
    KINDS_NOT_DONE_BY_TIME = (KINDS_WITH_NO_CLOCK & ~(1U << KIND_INSTANT)) | 1U << KIND_REPEAT,
};

static inline bool kind_is_among(unsigned kind, unsigned kinds) {
    return kinds >> kind & 1;
}

static inline bool has_clock(const playback *self) {
    return !kind_is_among(self->kind, KINDS_WITH_NO_CLOCK);
}

// Returns whether its time is up. The flags are written only when they change, as they share a byte.
static inline bool step_clock(ofs_world *world, playback *self, float dt) {
    const profile_rules *rules = world->rules;
    float elapsed = self->elapsed + dt;
    if (UNLIKELY(!self->stepped)) {
        self->stepped = true;
        elapsed = rules->first_elapsed;
    }
    self->elapsed = elapsed;
    float t = elapsed / (self->duration > rules->min_divisor ? self->duration : rules->min_divisor);
    if (UNLIKELY(!(t > 0 && t < 1))) {
        t = !(t < 1) ? 1 : rules->progress_may_be_negative ? t : 0; // 0 / 0 gives 1.
    }
    apply_playback(world, self, t);
    const bool is_up = self->elapsed >= self->duration;
    if (UNLIKELY(is_up || self->done)) {
        self->done = is_up;
    }
    return is_up;
}

static inline void step_playback(ofs_world *world, playback *self, float dt) {
    if (has_clock(self)) {
        step_clock(world, self, dt);
    } else {
        ofs_step_untimed(world, self, dt);
    }
}

static inline bool playback_is_done(const ofs_world *world, const playback *self) {
    if (kind_is_among(self->kind, KINDS_NOT_DONE_BY_TIME)) {
        return ofs_wrapper_is_done(world, self);
    }
    return world->rules->done_whenever_asked ? self->elapsed >= self->duration : self->done;
}

// Returns whether it is done.
static inline bool step_and_ask(ofs_world *world, playback *self, float dt) {
    if (UNLIKELY(kind_is_among(self->kind, KINDS_WITH_NO_CLOCK | KINDS_NOT_DONE_BY_TIME))) {
        return ofs_step_and_ask(world, self, dt);
    }
    return step_clock(world, self, dt);
}

static inline void step_forever(ofs_world *world, const playback *self, float dt) {
    if (UNLIKELY(step_and_ask(world, self->child[0], dt))) {
        ofs_start_next_lap(world, self);
    }
}

static inline float line_at(const playback *self, int part, float t) {
    return self->start[part] + self->change[part] * t;
}

// The engines' cast to a byte: towards zero, then the low 8 bits.
static inline uint8_t wrapped_byte(float value) {
    return fabsf(value) < 0x1p31F ? (uint8_t)(int32_t)value : 0;
}

// Stacking: the start moves along with whatever else has moved the node since the last time.
static inline float stack(bool stacks, float *start, float *previous, float present, float offset) {
    if (stacks) {
        *start = *start + (present - *previous);
    }
    return *previous = *start + offset;
}

// fmodf(value, 1), in a few instructions.
static inline float fraction_towards_zero(float value) {
    return fabsf(value) < 0x1p23F ? copysignf(value - (float)(int32_t)value, value) : fmodf(value, 1);
}

// The engines' powf(value, 3).
static inline float cube(float value) {
    return (float)((double)value * value * value);
}

static inline float engine_bezier(float a, float b, float c, float d, float t) {
    float rest = 1 - t;
    return cube(rest) * a + 3 * t * (rest * rest) * b + 3 * (t * t) * rest * c + cube(t) * d;
}

// A float cast to an integer, as x86-64 does it: what does not fit gives the lowest value.
static inline int64_t truncated(float value) {
    return fabsf(value) < 0x1p63F ? (int64_t)value : INT64_MIN;
}

#endif
