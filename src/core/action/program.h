// An action as it is stored: a constant tree of programs, shared by everything that plays or contains it.
//
// Games run the same few kinds of action with other numbers on each node. So a program holds only its numbers and its
// children. All the rest is its shape, which is checked and measured once, and stored once for all programs that have
// it.
#ifndef OFS_ACTION_PROGRAM_H
#define OFS_ACTION_PROGRAM_H

#include "base/intern.h"
#include "scene/node.h"

// A row of the catalogue, in catalogue.c.
typedef enum action_type {
    ACTION_MOVE_TO,
    ACTION_MOVE_BY,
    ACTION_JUMP_TO,
    ACTION_JUMP_BY,
    ACTION_BEZIER_TO,
    ACTION_BEZIER_BY,
    ACTION_SPLINE_TO,
    ACTION_SPLINE_BY,
    ACTION_CATMULL_ROM_TO,
    ACTION_CATMULL_ROM_BY,
    ACTION_ROTATE_TO,
    ACTION_ROTATE_BY,
    ACTION_SCALE_TO,
    ACTION_SCALE_BY,
    ACTION_SKEW_TO,
    ACTION_SKEW_BY,
    ACTION_RESIZE_TO,
    ACTION_RESIZE_BY,
    ACTION_FADE_IN,
    ACTION_FADE_OUT,
    ACTION_FADE_TO,
    ACTION_TINT_TO,
    ACTION_TINT_BY,
    ACTION_BLINK,
    ACTION_ANIMATE,
    ACTION_FLOAT,
    ACTION_ORBIT,
    ACTION_DELAY,
    ACTION_FOLLOW,
    ACTION_SHOW,
    ACTION_HIDE,
    ACTION_TOGGLE,
    ACTION_PLACE,
    ACTION_FLIP_X,
    ACTION_FLIP_Y,
    ACTION_REMOVE_SELF,
    ACTION_CALL,
    ACTION_SEQUENCE,
    ACTION_SPAWN,
    ACTION_REPEAT,
    ACTION_FOREVER,
    ACTION_SPEED,
    ACTION_TARGETED,
    ACTION_REVERSE_TIME,
    ACTION_REVERSE,
    ACTION_EASE, // The first of the easings, which follow in the order of ofs_easing.
    ACTION_EASE_BEZIER = ACTION_EASE + EASE_LINEAR * EASE_MODE_COUNT,
    // The numbers are public, so a new type goes here, at the end.
    ACTION_PROGRESS_TO,
    ACTION_PROGRESS_FROM_TO,
    ACTION_LISTED_COUNT,
    // Not in the public catalogue:
    ACTION_EASE_LINEAR = ACTION_LISTED_COUNT,
    ACTION_EASE_CUSTOM,
    ACTION_CUSTOM,
    ACTION_HOST,
    ACTION_HOST_ENDLESS,
    ACTION_KEYFRAMES, // Its argument is a player's handle. Under `standard` it is only a delay that never ends.
    ACTION_IDLE_INSTANT,
    ACTION_EMPTY, // The partner of the only action in a list.
    ACTION_TYPE_COUNT,
} action_type;

// What a runner switches on. Types of one kind share a formula.
typedef enum action_kind {
    // Leaves that take time: four paths, seven blends, and the rest.
    KIND_MOVE,
    KIND_JUMP,
    KIND_BEZIER,
    KIND_SPLINE,
    KIND_ROTATE,
    KIND_SCALE,
    KIND_SKEW,
    KIND_RESIZE,
    KIND_PROGRESS,
    KIND_FADE,
    KIND_TINT,
    KIND_FLOAT,
    KIND_BLINK,
    KIND_ANIMATE,
    KIND_ORBIT,
    KIND_CUSTOM,
    KIND_HOST,
    // Other actions without children.
    KIND_DELAY,
    KIND_INSTANT,
    KIND_EMPTY,
    KIND_FOLLOW,
    KIND_ENDLESS, // An endless host action in the engines. Under `standard` that is a very long KIND_HOST.
    // With one child.
    KIND_EASE,
    KIND_REVERSE_TIME,
    KIND_TARGETED,
    KIND_REPEAT,
    KIND_FOREVER,
    KIND_SPEED,
    // With two. A longer list is pairs of pairs.
    KIND_SEQUENCE,
    KIND_SPAWN,
} action_kind;

enum {
    SPEC_TAGGED = 1 << 0,
    SPEC_OPTION = 1 << 1, // The type's one flag: `restore`, `flip` or `cleanup`.
    // A ScaleBy that divides, a mirrored Bézier or custom easing, an Animate with no anchors, a host action run back.
    SPEC_REVERSED = 1 << 2,
    SPEC_LEAD_IN =
        1 << 3, // A Sequence that only delays one half of a reversed Spawn. An easing does not take it for steps.
    SPEC_ANCHORED = 1 << 4, // An Animate of which a frame has an anchor.
    SPEC_SHARED = 1 << 5,   // In the engines, two playbacks share its state. Only JumpZoom does that.
    SPEC_UNEVEN = 1 << 6,   // An Animate of which a frame does not last one unit.
    // Which half of an engine's Spawn was padded with a delay. The Spawn lasts as long as the other.
    SPEC_FIRST_PADDED = SPEC_OPTION,
    SPEC_SECOND_PADDED = SPEC_REVERSED,
};

// An item of an Animate's list.
typedef struct animation_step {
    uint32_t frame;
    float units;           // How many delays it lasts.
    uint64_t notification; // In the engines, the argument for the callback that is the `subject`; 0 for no call.
} animation_step;

// All that makes an action what it is, as a builder describes it.
typedef struct action_spec {
    uint8_t type;
    uint8_t flags;
    uint16_t width; // How many numbers `to`, `by` or `bounds` has.
    int32_t tag;
    union {
        pool_ref child[2];
        uint32_t label; // Of an action without children; or 0.
    };
    union {
        uint32_t count;    // Jumps, times or loops.
        uint32_t reverses; // In the engines, how often reversing has taken the reciprocal of a rate or a factor.
    };
    uint32_t subject; // The node or the user function that it names. A fade can name the object that it reverses.
    double number;    // The duration, Animate's delay, or the speed.
    union {
        float value[6];
        uint64_t argument;
        struct {
            float tension;
            pool_ref list; // Points, animation steps, or a custom action's bytes. Each program has its own.
            uint32_t list_size;
        };
    };
} action_spec;

// What the exact runner needs to know of a whole tree.
enum {
    TRAIT_FLAT = 1 << 0,     // It comes to a fixed list of beginnings, ends and instants.
    TRAIT_EASEABLE = 1 << 1, // Leaves that all last as long as it does.
    TRAIT_STEPS = 1 << 2,    // It has a Sequence or a Repeat.
    TRAIT_CLOCKED = 1 << 3,  // It has a Speed, a RepeatForever or a Follow.
    TRAIT_SAMPLED = 1 << 4,  // It has an easing around steps.
};

// What a shape depends on besides its spec and its children's shapes.
enum {
    FACT_TAKES_TIME = 1 << 0,   // Under `standard`, the child of an easing or a ReverseTime has a duration.
    FACT_EQUAL_HALVES = 1 << 1, // Under `standard`, the two children of a Spawn have the same duration.
    FACT_OBJECT = 1 << 2,       // See runner/objects.h.
};

// Where a program's duration comes from.
typedef enum duration_source {
    DURATION_STORED,
    DURATION_NUMBER,
    DURATION_CHILDREN, // Of a small action that only wraps or pairs its children. In the engines, only of a wrapper.
    DURATION_NONE,     // It never ends under `standard`, and lasts 0 in the engines.
} duration_source;

enum {
    SHAPE_KEY_WORDS = 3,
};

typedef struct action_shape {
    interned header;
    uint64_t key[SHAPE_KEY_WORDS]; // The fields from here to `list_size`.

    // As in action_spec.
    uint8_t type, flags, width;
    uint8_t facts;
    union {
        pool_ref child[2]; // Shapes.
        uint32_t label;
    };
    union {
        uint32_t count, reverses;
    };
    uint32_t subject;
    uint32_t list_size;

    uint32_t parts;    // Programs in its tree, counted each time they appear.
    uint32_t unrolled; // The same with each lap of a Repeat counted, up to just past the limit.
    uint32_t run_size; // For the runner to fill in when it likes.
    uint16_t depth;
    uint16_t warps;        // How deep its easings and ReverseTimes nest.
    channel_mask channels; // What a leaf writes.
    uint8_t kind;
    uint8_t property; // The first of a leaf's channels.
    uint8_t traits;
    uint8_t slots;  // Leaves that run at once, if it is flat.
    bool to;        // A leaf's numbers are its goal, not a change.
    uint8_t family; // An easing's ease_family,
    uint8_t mode;   // and ease_mode.

    // The layout of its programs, in bytes. An offset of 0 is of a part that they lack.
    uint8_t value_count;
    uint8_t duration_source;
    uint8_t tag_at, state_at, duration_at, size;
} action_shape;

// It ends after the values that its shape has. Its tag, state and duration follow if it has them.
typedef struct program {
    pool_ref shape;
    uint32_t references;
    union {
        double number;
        pool_ref child[2];
        struct {
            pool_ref eased;
            float parameter; // An easing's rate or period; 0 if it has none.
        };
    };
    union {
        float value[6];
        uint64_t argument;
        double speed;
        struct {
            float tension;
            pool_ref list;
        };
    };
} program;

// Only one of the two is used in a world.
typedef union action_duration {
    int64_t flicks; // Under `standard`.
    float seconds;  // In the engines.
} action_duration;

enum {
    MAX_SLOTS = 32, // A wider Spawn is not flat.
};

static inline bool kind_is_leaf(action_kind kind) {
    return kind <= KIND_HOST;
}

static inline bool kind_is_path(action_kind kind) {
    return kind <= KIND_SPLINE;
}

// From what it captures, in a straight line, and not the position.
static inline bool kind_is_blend(action_kind kind) {
    return kind >= KIND_ROTATE && kind <= KIND_TINT;
}

static inline bool kind_warps_time(action_kind kind) {
    return kind == KIND_EASE || kind == KIND_REVERSE_TIME;
}

// What playing it through once counts against the work limit.
static inline uint32_t work_of(const action_shape *shape) {
    return 1 + shape->parts / 16;
}

static inline int children_of_kind(action_kind kind) {
    return kind >= KIND_SEQUENCE ? 2 : kind >= KIND_EASE ? 1 : 0;
}

static inline bool spec_has(const action_spec *spec, unsigned flag) {
    return (spec->flags & flag) != 0;
}

static inline bool is_host_action(unsigned type) {
    return type == ACTION_HOST || type == ACTION_HOST_ENDLESS;
}

static inline bool has_argument(unsigned type) {
    return type == ACTION_CALL || type == ACTION_KEYFRAMES || is_host_action(type);
}

static inline bool shape_has(const action_shape *shape, unsigned flag) {
    return (shape->flags & flag) != 0;
}

// Programs are compared by bits, so that -0 is not 0.
static inline uint32_t float_bits(const float *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    return bits;
}

static inline bool is_object(const action_shape *shape) {
    return (shape->facts & FACT_OBJECT) != 0;
}

// A rate or a period.
static inline bool family_has_parameter(unsigned family) {
    return family == EASE_RATE || family == EASE_ELASTIC;
}

static inline bool has_parameter(const action_shape *shape) {
    return shape->kind == KIND_EASE && family_has_parameter(shape->family);
}

// One of the spec's values, which need not be stored.
static inline float value_of(const action_shape *shape, const program *action, int index) {
    if (index < shape->value_count) {
        return action->value[index];
    }
    if (shape->kind == KIND_SCALE && index == 2) {
        return shape->width == 1 ? action->value[0] : 1;
    }
    return 0;
}

// 0 if it has none.
static inline int32_t tag_of(const action_shape *shape, const program *action) {
    int32_t tag = 0;
    if (shape->tag_at) {
        memcpy(&tag, (const char *)action + shape->tag_at, sizeof tag);
    }
    return tag;
}

// A rate or a factor, after each reverse has taken its reciprocal.
static inline float after_reverses(float value, uint32_t reverses) {
    // Rounding has settled into a cycle of two long before the eighth.
    for (uint32_t i = 0; i < (reverses < 8 ? reverses : 8 + reverses % 2); i++) {
        value = 1 / value;
    }
    return value;
}

static inline action_type ease_type(ease_family family, ease_mode mode) {
    return (action_type)(ACTION_EASE + family * EASE_MODE_COUNT + mode);
}

#endif
