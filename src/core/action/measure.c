// What follows from a spec and its children: size, duration, channels and traits.
#include "action/animation.h"
#include "action/check.h"

static void measure_size(program *draft, const program *first, const program *second) {
    uint64_t laps = draft->kind == KIND_REPEAT ? draft->spec.count : 1;
    uint64_t unrolled = 1 + laps * first->unrolled + second->unrolled;
    draft->parts = 1 + first->parts + second->parts;
    draft->unrolled = unrolled > OFS_MAX_ACTION_PARTS ? OFS_MAX_ACTION_PARTS + 1 : (uint32_t)unrolled;
    draft->warps =
        (uint16_t)(kind_warps_time(draft->kind) + (first->warps > second->warps ? first->warps : second->warps));
    draft->depth = (uint16_t)(1 + (first->depth > second->depth ? first->depth : second->depth));
}

static int64_t exact_duration(const program *draft, const program *first, const program *second, const void *list) {
    const action_spec *spec = &draft->spec;
    switch (draft->kind) {
    case KIND_ANIMATE:
        return flicks_times(ofs_loop_flicks(spec, list), spec->count);
    case KIND_FOLLOW:
    case KIND_FOREVER:
        return FLICKS_NEVER;
    case KIND_REPEAT:
        return flicks_times(first->flicks, spec->count);
    case KIND_SPEED:
        if (first->flicks == 0 || first->flicks == FLICKS_NEVER) {
            return first->flicks;
        }
        return spec->number > 0 ? flicks_nearest((double)first->flicks / spec->number) : FLICKS_NEVER;
    case KIND_SEQUENCE:
        return flicks_add(first->flicks, second->flicks);
    default:
        return children_of_kind(draft->kind) ? flicks_max(first->flicks, second->flicks) : flicks_of(spec->number);
    }
}

static float engine_duration(const profile_rules *rules, const program *draft, const program *first,
                             const program *second, const void *list) {
    const action_spec *spec = &draft->spec;
    float seconds;
    switch (draft->kind) {
    case KIND_INSTANT:
    case KIND_EMPTY:
    case KIND_FOLLOW:
    case KIND_ENDLESS:
    case KIND_FOREVER:
    case KIND_SPEED:
        return 0;
    case KIND_ANIMATE:
        seconds = ofs_loop_units(spec, list) * (float)spec->number * (float)spec->count;
        break;
    case KIND_REPEAT:
        seconds = first->seconds * (float)spec->count;
        break;
    case KIND_SEQUENCE:
        seconds = first->seconds + second->seconds;
        break;
    case KIND_SPAWN:
        seconds = fmaxf(spec_has(spec, SPEC_FIRST_PADDED) ? second->seconds : first->seconds,
                        spec_has(spec, SPEC_SECOND_PADDED) ? first->seconds : second->seconds);
        break;
    default:
        seconds = children_of_kind(draft->kind) ? first->seconds : (float)spec->number;
    }
    return fabsf(seconds) <= rules->tiny_duration ? rules->min_duration : seconds;
}

static ofs_property property_of(const ofs_world *world, const action_row *row, const action_spec *spec) {
    if (row->kind == KIND_CUSTOM) {
        return user_function_at(&world->registry, spec->subject)->property;
    }
    return row->kind == KIND_ROTATE && spec->width == 3 && world->rules->exact_time ? OFS_PROPERTY_ROTATION_3D
                                                                                    : row->property;
}

static channel_mask channels_of(const program *leaf) {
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
               (spec_has(&leaf->spec, SPEC_ANCHORED) ? CHANNEL(OFS_PROPERTY_ANCHOR) : 0);
    default:
        return CHANNEL(leaf->property);
    }
}

static void measure_ease(program *draft) {
    const action_spec *spec = &draft->spec;
    if (spec->type < ACTION_EASE_BEZIER) {
        draft->family = (uint8_t)((spec->type - ACTION_EASE) / EASE_MODE_COUNT);
        draft->mode = (uint8_t)((spec->type - ACTION_EASE) % EASE_MODE_COUNT);
        return;
    }
    draft->family = spec->type == ACTION_EASE_BEZIER   ? EASE_BEZIER
                    : spec->type == ACTION_EASE_CUSTOM ? EASE_CUSTOM
                                                       : EASE_LINEAR;
    draft->mode = spec_has(spec, SPEC_REVERSED) ? EASE_OUT : EASE_IN;
}

static unsigned traits_of(const program *draft, const program *first, const program *second) {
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
        if (draft->flicks && (inside & TRAIT_STEPS)) {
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
        return inside | (spec_has(&draft->spec, SPEC_LEAD_IN) ? 0 : TRAIT_STEPS) | (both & TRAIT_FLAT);
    case KIND_SPAWN:
        if (second->kind == KIND_EMPTY) {
            return first->traits;
        }
        if (first->slots + second->slots > MAX_SLOTS) {
            return inside;
        }
        return inside | (both & TRAIT_FLAT) | (first->flicks == second->flicks ? both & TRAIT_EASEABLE : 0);
    default:
        return TRAIT_FLAT | (draft->spec.type == ACTION_HOST_ENDLESS ? TRAIT_CLOCKED : TRAIT_EASEABLE);
    }
}

static int slots_of(const program *draft, const program *first, const program *second) {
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

void ofs_measure_program(const ofs_world *world, program *draft, const void *list) {
    static const program absent = {0};
    const action_row *row = ofs_action_row(draft->spec.type);
    const program *first = children_of_kind(row->kind) > 0 ? child_of(world, draft, 0) : &absent;
    const program *second = children_of_kind(row->kind) > 1 ? child_of(world, draft, 1) : &absent;
    bool is_endless = draft->spec.type == ACTION_HOST_ENDLESS || draft->spec.type == ACTION_KEYFRAMES;
    draft->kind = (uint8_t)(is_endless && !world->rules->exact_time ? KIND_ENDLESS : row->kind);
    draft->to = row->to;
    draft->property = (uint8_t)property_of(world, row, &draft->spec);
    draft->channels = kind_is_leaf(row->kind) ? channels_of(draft) : 0;
    if (row->kind == KIND_EASE) {
        measure_ease(draft);
    }
    measure_size(draft, first, second);
    if (world->rules->exact_time) {
        draft->flicks = exact_duration(draft, first, second, list);
        draft->traits = (uint8_t)traits_of(draft, first, second);
        draft->slots = (uint8_t)slots_of(draft, first, second);
    } else {
        draft->seconds = engine_duration(world->rules, draft, first, second, list);
    }
}
