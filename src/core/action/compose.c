#include "action/compose.h"

// Under `standard` a leaf writes one property, so a 3D rotation is a tilt about x and y beside a plain turn about z.
static pool_ref make_tilt_and_turn(ofs_world *world, action_spec *tilt) {
    action_spec turn = {
        .type = tilt->type, .width = 1, .number = tilt->number, .value = {tilt->value[2], tilt->value[2]}};
    tilt->value[2] = 0;
    pool_ref first = ofs_make_action(world, tilt, NULL);
    return ofs_make_pair(world, ACTION_SPAWN, first, first ? ofs_make_action(world, &turn, NULL) : 0);
}

pool_ref ofs_make_leaf(ofs_world *world, action_spec *spec, const void *list) {
    float *value = spec->value;
    switch (spec->type) {
    case ACTION_ROTATE_TO:
    case ACTION_ROTATE_BY:
        if (spec->width == 3 && world && world->rules->exact_time) {
            return make_tilt_and_turn(world, spec);
        }
        value[1] = spec->width == 1 ? value[0] : value[1];
        break;
    case ACTION_SCALE_TO:
    case ACTION_SCALE_BY:
        value[1] = spec->width == 1 ? value[0] : value[1];
        value[2] = spec->width == 1 ? value[0] : spec->width == 2 ? 1 : value[2];
        break;
    case ACTION_CATMULL_ROM_TO:
    case ACTION_CATMULL_ROM_BY:
        spec->tension = 0.5F;
        break;
    case ACTION_FADE_IN:
    case ACTION_FADE_OUT:
        value[0] = spec->type == ACTION_FADE_IN ? 255 : 0;
        break;
    default:
        break;
    }
    return ofs_make_action(world, spec, list);
}

pool_ref ofs_make_delay(ofs_world *world, double seconds) {
    return ofs_make_action(world, &(action_spec){.type = ACTION_DELAY, .number = seconds}, NULL);
}

pool_ref ofs_wrap(ofs_world *world, action_spec *spec, pool_ref child) {
    spec->child[0] = child;
    return child ? ofs_make_action(world, spec, NULL) : 0;
}

pool_ref ofs_make_variant(ofs_world *world, const program *original, const action_spec *spec) {
    return ofs_make_action(world, spec,
                           kind_has_list(shape_of(world, original)->kind) ? list_of(world, original) : NULL);
}

pool_ref ofs_make_pair(ofs_world *world, action_type type, pool_ref first, pool_ref second) {
    uint8_t flags = 0;
    if (first && second && type == ACTION_SPAWN && !world->rules->exact_time) {
        float surplus =
            action_seconds(world, program_at(world, first)) - action_seconds(world, program_at(world, second));
        if (surplus > 0 || surplus < 0) {
            flags = surplus > 0 ? SPEC_SECOND_PADDED : SPEC_FIRST_PADDED;
            pool_ref *shorter = surplus > 0 ? &second : &first;
            *shorter = ofs_make_pair(world, ACTION_SEQUENCE, *shorter, ofs_make_delay(world, fabsf(surplus)));
        }
    }
    if (!first || !second) {
        return 0;
    }
    return ofs_make_action(world, &(action_spec){.type = (uint8_t)type, .flags = flags, .child = {first, second}},
                           NULL);
}

// In exact time the nesting cannot be seen, so it is kept shallow.
static pool_ref nest_evenly(ofs_world *world, action_type type, const ofs_action *actions, size_t count) {
    if (count == 1) {
        return open_action(world, actions[0]);
    }
    pool_ref first = nest_evenly(world, type, actions, count / 2);
    return ofs_make_pair(world, type, first,
                         first ? nest_evenly(world, type, actions + count / 2, count - count / 2) : 0);
}

static pool_ref nest_leftwards(ofs_world *world, action_type type, const ofs_action *actions, size_t count) {
    pool_ref ref = open_action(world, actions[0]);
    for (size_t i = 1; i < count && ref; i++) {
        ref = ofs_make_pair(world, type, ref, open_action(world, actions[i]));
    }
    return ref;
}

pool_ref ofs_make_list(ofs_world *world, action_type type, const ofs_action *actions, size_t count) {
    if (world_status(world) || !actions || count == 0) {
        ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s needs at least one action",
                   type == ACTION_SPAWN ? "Spawn" : "Sequence");
        return 0;
    }
    if (count == 2) { // The commonest list, which both nestings make alike: this spares it their calls.
        pool_ref first = open_action(world, actions[0]);
        return ofs_make_pair(world, type, first, first ? open_action(world, actions[1]) : 0);
    }
    if (count > 2) {
        return (world->rules->exact_time ? nest_evenly : nest_leftwards)(world, type, actions, count);
    }
    pool_ref only = open_action(world, actions[0]);
    if (only && world->rules->list_of_one_is_itself) {
        const action_spec spec = ofs_spec_of(world, program_at(world, only));
        return ofs_make_variant(world, program_at(world, only), &spec);
    }
    return only ? ofs_make_pair(world, type, only, ofs_make_action(world, &(action_spec){.type = ACTION_EMPTY}, NULL))
                : 0;
}

pool_ref ofs_make_reverse_time(ofs_world *world, pool_ref child) {
    if (child && world->rules->reverse_time_copies) {
        child = ofs_make_copy(world, child);
    }
    return ofs_wrap(world, &(action_spec){.type = ACTION_REVERSE_TIME}, child);
}
