// What follows from a spec and its children: size, duration, channels, traits and layout.
#include "action/animation.h"
#include "action/shape.h"

enum {
    MAX_PARTS_TO_DERIVE = 16, // A larger action stores its duration, so that finding it takes constant time.
};

static void measure_size(action_shape *draft, const action_shape *first, const action_shape *second) {
    uint64_t laps = draft->kind == KIND_REPEAT ? draft->count : 1;
    uint64_t unrolled = 1 + laps * first->unrolled + second->unrolled;
    draft->parts = 1 + first->parts + second->parts;
    draft->unrolled = unrolled > OFS_MAX_ACTION_PARTS ? OFS_MAX_ACTION_PARTS + 1 : (uint32_t)unrolled;
    draft->warps =
        (uint16_t)(kind_warps_time(draft->kind) + (first->warps > second->warps ? first->warps : second->warps));
    draft->depth = (uint16_t)(1 + (first->depth > second->depth ? first->depth : second->depth));
}

static int64_t exact_duration(const ofs_world *world, const action_shape *shape, const action_spec *spec,
                              const void *list) {
    int children = children_of_kind(shape->kind);
    int64_t first = children > 0 ? action_flicks(world, program_at(world, spec->child[0])) : 0;
    int64_t second = children > 1 ? action_flicks(world, program_at(world, spec->child[1])) : 0;
    switch (shape->kind) {
    case KIND_ANIMATE:
        return flicks_times(ofs_loop_flicks(spec->number, list, list_length(shape)), spec->count);
    case KIND_FOLLOW:
    case KIND_FOREVER:
        return FLICKS_NEVER;
    case KIND_REPEAT:
        return flicks_times(first, spec->count);
    case KIND_SPEED:
        if (first == 0 || first == FLICKS_NEVER) {
            return first;
        }
        return spec->number > 0 ? flicks_nearest((double)first / spec->number) : FLICKS_NEVER;
    case KIND_SEQUENCE:
        return flicks_add(first, second);
    default:
        return children ? flicks_max(first, second) : flicks_of(spec->number);
    }
}

int64_t ofs_flicks_of_children(const ofs_world *world, const action_shape *shape, const program *action) {
    int64_t first = action_flicks(world, child_of(world, action, 0));
    if (children_of_kind(shape->kind) == 1) {
        return first;
    }
    int64_t second = action_flicks(world, child_of(world, action, 1));
    return shape->kind == KIND_SEQUENCE ? flicks_add(first, second) : flicks_max(first, second);
}

static bool has_engine_duration(action_kind kind) {
    return kind < KIND_INSTANT || (kind >= KIND_EASE && kind != KIND_FOREVER && kind != KIND_SPEED);
}

static float engine_duration(const ofs_world *world, const action_shape *shape, const action_spec *spec,
                             const void *list) {
    if (!has_engine_duration(shape->kind)) {
        return 0;
    }
    int children = children_of_kind(shape->kind);
    float seconds = children > 0 ? action_seconds(world, program_at(world, spec->child[0])) : (float)spec->number;
    float second = children > 1 ? action_seconds(world, program_at(world, spec->child[1])) : 0;
    if (shape->kind == KIND_ANIMATE) {
        seconds = ofs_loop_units(list, list_length(shape)) * seconds * (float)spec->count;
    } else if (shape->kind == KIND_REPEAT) {
        seconds *= (float)spec->count;
    } else if (shape->kind == KIND_SEQUENCE) {
        seconds += second;
    } else if (shape->kind == KIND_SPAWN) {
        seconds = fmaxf(spec_has(spec, SPEC_FIRST_PADDED) ? second : seconds,
                        spec_has(spec, SPEC_SECOND_PADDED) ? seconds : second);
    }
    return usable_seconds(world->rules, seconds);
}

action_duration ofs_measure_duration(const ofs_world *world, const action_shape *shape, const action_spec *spec,
                                     const void *list) {
    action_duration duration = {0};
    if (world->rules->exact_time) {
        duration.flicks = exact_duration(world, shape, spec, list);
    } else {
        duration.seconds = engine_duration(world, shape, spec, list);
    }
    return duration;
}

static ofs_property property_of(const ofs_world *world, const action_row *row, const action_shape *draft) {
    if (row->kind == KIND_CUSTOM) {
        return user_function_at(&world->registry, draft->subject)->property;
    }
    return row->kind == KIND_ROTATE && draft->width == 3 && world->rules->exact_time ? OFS_PROPERTY_ROTATION_3D
                                                                                     : row->property;
}

static channel_mask channels_of(const action_shape *leaf) {
    switch (leaf->kind) {
    case KIND_BLINK:
        return CHANNEL_BLINK;
    case KIND_HOST:
    case KIND_ENDLESS:
        return 0;
    case KIND_ORBIT:
        return CHANNEL_ORBIT;
    case KIND_ANIMATE:
        return CHANNEL_FRAME | CHANNEL(OFS_PROPERTY_SIZE) |
               (shape_has(leaf, SPEC_ANCHORED) ? CHANNEL(OFS_PROPERTY_ANCHOR) : 0);
    default:
        return CHANNEL(leaf->property);
    }
}

static void measure_ease(action_shape *draft) {
    if (draft->type < ACTION_EASE_BEZIER) {
        draft->family = (uint8_t)((draft->type - ACTION_EASE) / EASE_MODE_COUNT);
        draft->mode = (uint8_t)((draft->type - ACTION_EASE) % EASE_MODE_COUNT);
        return;
    }
    draft->family = draft->type == ACTION_EASE_BEZIER   ? EASE_BEZIER
                    : draft->type == ACTION_EASE_CUSTOM ? EASE_CUSTOM
                                                        : EASE_LINEAR;
    draft->mode = shape_has(draft, SPEC_REVERSED) ? EASE_OUT : EASE_IN;
}

static unsigned traits_of(const action_shape *draft, const action_shape *first, const action_shape *second) {
    unsigned inside = (first->traits | second->traits) & (TRAIT_STEPS | TRAIT_CLOCKED | TRAIT_SAMPLED);
    unsigned both = first->traits & second->traits;
    switch (draft->kind) {
    case KIND_INSTANT:
    case KIND_EMPTY:
        return TRAIT_FLAT;
    case KIND_FOLLOW:
    case KIND_FOREVER:
    case KIND_SPEED:
        return inside | TRAIT_CLOCKED;
    case KIND_EASE:
        if ((draft->facts & FACT_TAKES_TIME) && (inside & TRAIT_STEPS)) {
            return inside | TRAIT_SAMPLED;
        }
        return inside | ((first->traits & TRAIT_EASEABLE) && draft->family < EASE_BATCHED_COUNT ? TRAIT_FLAT : 0);
    case KIND_REVERSE_TIME:
        return inside;
    case KIND_TARGETED:
        return first->traits;
    case KIND_REPEAT:
        return inside | TRAIT_STEPS;
    case KIND_SEQUENCE:
        return inside | (shape_has(draft, SPEC_LEAD_IN) ? 0 : TRAIT_STEPS) | (both & TRAIT_FLAT);
    case KIND_SPAWN:
        if (second->kind == KIND_EMPTY) {
            return first->traits;
        }
        if (first->slots + second->slots > MAX_SLOTS) {
            return inside;
        }
        return inside | (both & TRAIT_FLAT) | (draft->facts & FACT_EQUAL_HALVES ? both & TRAIT_EASEABLE : 0);
    default:
        return TRAIT_FLAT | (draft->type == ACTION_HOST_ENDLESS ? TRAIT_CLOCKED : TRAIT_EASEABLE);
    }
}

static int slots_of(const action_shape *draft, const action_shape *first, const action_shape *second) {
    if (kind_is_leaf(draft->kind)) {
        return 1;
    }
    if (!(draft->traits & TRAIT_FLAT)) {
        return 0;
    }
    if (draft->kind == KIND_SPAWN) {
        return first->slots + second->slots;
    }
    return first->slots > second->slots ? first->slots : second->slots;
}

static uint8_t value_count_of(const action_shape *draft) {
    static const uint8_t counts[KIND_SPAWN + 1] = {
        [KIND_JUMP] = 3, [KIND_BEZIER] = 6, [KIND_SKEW] = 2,  [KIND_RESIZE] = 2, [KIND_PROGRESS] = 1, [KIND_FADE] = 1,
        [KIND_TINT] = 3, [KIND_FLOAT] = 2,  [KIND_ORBIT] = 6, [KIND_FOLLOW] = 6, [KIND_SPEED] = 2,
    };
    if (kind_has_list(draft->kind) || has_argument(draft->type) || draft->type == ACTION_PLACE) {
        return 2;
    }
    if (draft->kind == KIND_MOVE || draft->kind == KIND_ROTATE || draft->kind == KIND_SCALE) {
        return draft->width == 3 ? 3 : 2;
    }
    if (draft->kind == KIND_EASE) {
        return draft->family == EASE_BEZIER ? 4 : 0;
    }
    return counts[draft->kind];
}

static duration_source duration_source_of(const ofs_world *world, const action_shape *draft,
                                          const action_shape *first) {
    bool exact = world->rules->exact_time;
    if (is_object(draft) || is_object(first) || draft->kind == KIND_ANIMATE) {
        return DURATION_STORED;
    }
    if (exact ? draft->kind == KIND_FOLLOW || draft->kind == KIND_FOREVER : !has_engine_duration(draft->kind)) {
        return DURATION_NONE;
    }
    if (!children_of_kind(draft->kind)) {
        return DURATION_NUMBER;
    }
    bool wraps = draft->kind <= KIND_TARGETED;
    bool derives = exact ? (wraps || children_of_kind(draft->kind) == 2) && draft->parts <= MAX_PARTS_TO_DERIVE
                         : wraps && first->duration_source != DURATION_CHILDREN;
    return derives ? DURATION_CHILDREN : DURATION_STORED;
}

// Returns the offset of a new part of a program, or 0 if it is not `needed`.
static uint8_t add_part(action_shape *draft, bool needed, size_t size) {
    uint8_t offset = needed ? draft->size : 0;
    draft->size = (uint8_t)(draft->size + (needed ? size : 0));
    return offset;
}

static void lay_out(const ofs_world *world, action_shape *draft, const action_shape *first) {
    draft->value_count = value_count_of(draft);
    draft->duration_source = (uint8_t)duration_source_of(world, draft, first);
    draft->size = (uint8_t)(offsetof(program, value) + draft->value_count * sizeof(float));
    draft->tag_at = add_part(draft, shape_has(draft, SPEC_TAGGED), sizeof(int32_t));
    draft->state_at = add_part(draft, is_object(draft), sizeof(pool_ref));
    draft->duration_at = add_part(draft, draft->duration_source == DURATION_STORED, sizeof(action_duration));
}

void ofs_measure_shape(const ofs_world *world, action_shape *draft) {
    static const action_shape absent = {0};
    const action_row *row = ofs_action_row(draft->type);
    const action_shape *first = children_of_kind(row->kind) > 0 ? shape_at(world, draft->child[0]) : &absent;
    const action_shape *second = children_of_kind(row->kind) > 1 ? shape_at(world, draft->child[1]) : &absent;
    bool is_endless = draft->type == ACTION_HOST_ENDLESS || draft->type == ACTION_KEYFRAMES;
    draft->kind = (uint8_t)(is_endless && !world->rules->exact_time ? KIND_ENDLESS : row->kind);
    draft->to = row->to;
    draft->property = (uint8_t)property_of(world, row, draft);
    draft->channels = kind_is_leaf(row->kind) ? channels_of(draft) : 0;
    if (row->kind == KIND_EASE) {
        measure_ease(draft);
    }
    measure_size(draft, first, second);
    if (world->rules->exact_time) {
        draft->traits = (uint8_t)traits_of(draft, first, second);
        draft->slots = (uint8_t)slots_of(draft, first, second);
    }
    lay_out(world, draft, first);
}
