#include "action/shape.h"

// The types with children lie together in the catalogue, but for two easings.
static int children_of_type(unsigned type) {
    if (type == ACTION_SEQUENCE || type == ACTION_SPAWN) {
        return 2;
    }
    return (type > ACTION_SPAWN && type <= ACTION_EASE_BEZIER) || type == ACTION_EASE_LINEAR ||
           type == ACTION_EASE_CUSTOM;
}

static unsigned facts_of(const ofs_world *world, const action_spec *spec) {
    const program *first = program_at(world, spec->child[0]);
    if (spec->type == ACTION_SPAWN) {
        return action_flicks(world, first) == action_flicks(world, program_at(world, spec->child[1]))
                   ? FACT_EQUAL_HALVES
                   : 0;
    }
    return spec->type >= ACTION_REVERSE_TIME && action_flicks(world, first) > 0 ? FACT_TAKES_TIME : 0;
}

// Whether the numbers are surely right for a shape that has been checked with others. If not, the full check decides.
static bool has_plain_numbers(const ofs_world *world, const action_shape *shape, const action_spec *spec) {
    if (shape->kind >= KIND_TARGETED) {
        return shape->kind != KIND_SPEED || (spec->number >= 0 && spec->number <= FLT_MAX);
    }
    if (kind_warps_time(shape->kind)) {
        bool plain_parameter =
            has_parameter(shape) ? spec->value[0] > 0 && spec->value[0] <= FLT_MAX : shape->value_count == 0;
        return plain_parameter &&
               !(world->rules->exact_time && action_flicks(world, program_at(world, spec->child[0])) >= FLICKS_NEVER);
    }
    bool plain = spec->number >= 0 && spec->number <= OFS_MAX_SECONDS && !kind_has_list(shape->kind) &&
                 spec->type != ACTION_TINT_BY;
    for (int i = 0; i < shape->value_count && !has_argument(spec->type); i++) {
        plain &= fabsf(spec->value[i]) <= FLT_MAX;
    }
    return plain;
}

// `found` is the shape that has the key, or 0.
OUT_OF_LINE static pool_ref check_or_add(ofs_world *world, intern_key key, pool_ref found, const action_spec *spec,
                                         const void *list) {
    const uint64_t *words = key.bytes;
    action_shape draft = {
        .key = {words[0], words[1], words[2]},
        .type = spec->type,
        .flags = spec->flags,
        .width = (uint8_t)spec->width,
        .facts = (uint8_t)(words[0] >> 24),
        .child = {(pool_ref)words[1], (pool_ref)(words[1] >> 32)},
        .count = spec->count,
        .subject = spec->subject,
        .list_size = (uint32_t)(words[2] >> 32),
    };
    if (ofs_complete_shape(world, &draft, spec, list)) {
        return 0;
    }
    if (found) {
        return found;
    }
    pool_ref ref = ofs_intern_add(&world->actions->shapes, &world->pool, key, sizeof draft);
    if (!ref) {
        ofs_refuse_for_memory(world);
        return 0;
    }
    action_shape *shape = pool_at(&world->pool, ref);
    draft.header = shape->header;
    *shape = draft;
    for (int i = 0; i < children_of_kind(shape->kind); i++) {
        shape_retain(world, shape->child[i]);
    }
    return ref;
}

pool_ref ofs_shape_for(ofs_world *world, const action_spec *spec, const void *list, unsigned facts) {
    int children = children_of_type(spec->type);
    uint64_t first = children > 0 ? program_at(world, spec->child[0])->shape : spec->label;
    uint64_t second = children > 1 ? program_at(world, spec->child[1])->shape : 0;
    if (children && world->rules->exact_time) {
        facts |= facts_of(world, spec);
    }
    const uint64_t words[SHAPE_KEY_WORDS] = {
        spec->type | (uint64_t)spec->flags << 8 | (uint64_t)spec->width << 16 | (uint64_t)facts << 24 |
            (uint64_t)spec->count << 32,
        first | second << 32,
        spec->subject | (uint64_t)(list ? spec->list_size : 0) << 32,
    };
    const intern_key key = intern_key_of(words, sizeof words);
    pool_ref ref = intern_find(&world->actions->shapes, &world->pool, key);
    if (UNLIKELY(!ref || !has_plain_numbers(world, shape_at(world, ref), spec))) {
        ref = check_or_add(world, key, ref, spec, list);
    }
    if (ref) {
        shape_retain(world, ref);
    }
    return ref;
}

void ofs_free_shape(ofs_world *world, pool_ref ref) {
    const action_shape *shape = shape_at(world, ref);
    for (int i = 0; i < children_of_kind(shape->kind); i++) {
        shape_release(world, shape->child[i]);
    }
    ofs_intern_remove(&world->actions->shapes, &world->pool, ref, sizeof *shape);
}
