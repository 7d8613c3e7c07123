// Reverses and copies. Under `standard` a reverse retraces its action; in the engines it is whatever reverse() returns.
#include "action/catalogue.h"
#include "action/compose.h"

static action_spec untagged(const ofs_world *world, const program *action) {
    action_spec spec = ofs_spec_of(world, action);
    spec.flags &= (uint8_t)~SPEC_TAGGED;
    spec.tag = 0;
    return spec;
}

static pool_ref refuse_reverse(ofs_world *world, const program *action, const char *which) {
    ofs_refuse(world, OFS_ERROR_UNSUPPORTED, "%s%s has no reverse in %s",
               ofs_action_row(shape_of(world, action)->type)->info.name, which, world->rules->name);
    return 0;
}

static void negate(float *values, int count) {
    for (int i = 0; i < count; i++) {
        values[i] = 0 - values[i];
    }
}

static void swap(float *a, float *b) {
    float first = *a;
    *a = *b;
    *b = first;
}

// 2.2 keeps a BezierTo's points where its reverse and its copy do not look.
static void lose_hidden_points(const profile_rules *rules, action_spec *spec) {
    if (spec->type == ACTION_BEZIER_TO && rules->paths_to_reverse && !rules->bezier_to_forgets_goal) {
        memset(spec->value, 0, sizeof spec->value);
    }
}

static pool_ref reverse_path(ofs_world *world, const program *action, action_spec spec) {
    const profile_rules *rules = world->rules;
    if (shape_of(world, action)->to &&
        !(shape_of(world, action)->kind == KIND_MOVE ? rules->move_to_reverses : rules->paths_to_reverse)) {
        return refuse_reverse(world, action, "");
    }
    lose_hidden_points(rules, &spec);
    if (shape_of(world, action)->kind == KIND_MOVE) {
        memset(spec.value, 0, sizeof spec.value);
    }
    for (int axis = 0; axis < 2 && shape_of(world, action)->kind == KIND_BEZIER; axis++) {
        swap(&spec.value[2 + axis], &spec.value[4 + axis]);
        spec.value[2 + axis] -= spec.value[axis];
        spec.value[4 + axis] -= spec.value[axis];
    }
    negate(spec.value, 2);
    spec.type = shape_of(world, action)->kind == KIND_MOVE   ? ACTION_MOVE_BY
                : shape_of(world, action)->kind == KIND_JUMP ? ACTION_JUMP_BY
                                                             : ACTION_BEZIER_BY;
    return ofs_make_action(world, &spec, NULL);
}

static void reverse_points(const ofs_world *world, const program *spline, ofs_point *reversed) {
    const ofs_point *points = list_of(world, spline);
    uint32_t last = list_length(shape_of(world, spline)) - 1;
    for (uint32_t i = 0; i <= last; i++) {
        ofs_point point = points[last - i];
        if (shape_of(world, spline)->to) {
            reversed[i] = point;
        } else if (world->rules->retracing_reverses) {
            reversed[i] = (ofs_point){point.x - points[last].x, point.y - points[last].y};
        } else if (i == 0) {
            reversed[i] = (ofs_point){-points[0].x, -points[0].y};
        } else {
            ofs_point later = points[last - i + 1];
            reversed[i] = (ofs_point){reversed[i - 1].x - (later.x - point.x), reversed[i - 1].y - (later.y - point.y)};
        }
    }
}

static pool_ref reverse_list(ofs_world *world, const program *action, action_spec spec) {
    pool_ref scratch = take_or_refuse(world, spec.list_size);
    if (!scratch) {
        return 0;
    }
    void *reversed = pool_at(&world->pool, scratch);
    if (shape_of(world, action)->kind == KIND_SPLINE) {
        reverse_points(world, action, reversed);
    } else {
        const animation_step *steps = list_of(world, action);
        for (uint32_t i = 0, count = list_length(shape_of(world, action)); i < count; i++) {
            ((animation_step *)reversed)[i] = steps[count - 1 - i];
        }
        spec.flags |= world->rules->retracing_reverses ? 0 : SPEC_REVERSED;
    }
    pool_ref ref = ofs_make_action(world, &spec, reversed);
    pool_give(&world->pool, scratch, spec.list_size);
    return ref;
}

static pool_ref reverse_scale(ofs_world *world, const program *action, action_spec spec) {
    if (!world->rules->retracing_reverses) {
        // The engines take 1 / by, even of 0, each time. Counting leaves that to the runner, and the spec finite.
        spec.reverses++;
    } else if (!(fabsf(spec.value[0]) >= FLT_MIN && fabsf(spec.value[1]) >= FLT_MIN)) {
        return refuse_reverse(world, action, " 0");
    } else {
        spec.flags ^= SPEC_REVERSED;
    }
    return ofs_make_action(world, &spec, NULL);
}

static void reverse_engine_easing(const profile_rules *rules, const action_shape *ease, action_spec *spec) {
    bool in_out = ease->mode == EASE_IN_OUT;
    if (ease->family == EASE_BEZIER) {
        swap(&spec->value[0], &spec->value[3]);
        swap(&spec->value[1], &spec->value[2]);
    } else if (rules->reverse_loses_easing && in_out != (ease->family == EASE_RATE)) {
        spec->type = ease->family == EASE_ELASTIC ? (uint8_t)ease_type(EASE_RATE, EASE_IN_OUT) : ACTION_EASE_LINEAR;
    } else if (ease->family == EASE_RATE) {
        spec->reverses += !(in_out && rules->in_out_reverse_keeps_rate); // As for ScaleBy.
    } else if (ease->family <= EASE_BACK && !in_out) {
        spec->type = (uint8_t)ease_type(ease->family, ease->mode == EASE_IN ? EASE_OUT : EASE_IN);
    }
}

static pool_ref reverse_ease(ofs_world *world, const program *ease, action_spec spec) {
    if (!world->rules->retracing_reverses && shape_of(world, ease)->family != EASE_CUSTOM) {
        reverse_engine_easing(world->rules, shape_of(world, ease), &spec);
    } else if (shape_of(world, ease)->family >= EASE_BATCHED_COUNT) {
        spec.flags ^= SPEC_REVERSED;
    } else if (shape_of(world, ease)->mode != EASE_IN_OUT) {
        spec.type = (uint8_t)ease_type(shape_of(world, ease)->family,
                                       shape_of(world, ease)->mode == EASE_IN ? EASE_OUT : EASE_IN);
    }
    return ofs_wrap(world, &spec, ofs_make_reverse(world, spec.child[0]));
}

static pool_ref lead_in(ofs_world *world, int64_t flicks, pool_ref action) {
    const action_spec spec = {
        .type = ACTION_SEQUENCE, .flags = SPEC_LEAD_IN, .child = {ofs_make_delay(world, seconds_of(flicks)), action}};
    return spec.child[0] ? ofs_make_action(world, &spec, NULL) : 0;
}

// The engines' Spawns are padded already, so to them all parts are equally long here.
static int64_t exact_flicks(const ofs_world *world, const program *action) {
    return world->rules->exact_time ? action_flicks(world, action) : 0;
}

static pool_ref reverse_pair(ofs_world *world, const program *pair) {
    if (shape_has(shape_of(world, pair), SPEC_LEAD_IN)) {
        return ofs_make_reverse(world, pair->child[1]); // The Spawn around it lasts as long without the wait.
    }
    bool alone = shape_of(world, child_of(world, pair, 1))->kind == KIND_EMPTY;
    bool all_endless = exact_flicks(world, child_of(world, pair, 0)) == exact_flicks(world, child_of(world, pair, 1)) &&
                       shape_of(world, pair)->kind == KIND_SPAWN;
    if (exact_flicks(world, pair) == FLICKS_NEVER && !alone && !all_endless) {
        return refuse_reverse(world, pair, " that never ends");
    }
    pool_ref first = ofs_make_reverse(world, pair->child[0]);
    pool_ref second = first ? ofs_make_reverse(world, pair->child[1]) : 0;
    if (shape_of(world, pair)->kind == KIND_SEQUENCE) {
        return ofs_make_pair(world, ACTION_SEQUENCE, second, first); // NOLINT(readability-suspicious-call-argument)
    }
    if (!second) {
        return 0;
    }
    // What ended early begins late.
    int64_t surplus = exact_flicks(world, program_at(world, first)) - exact_flicks(world, program_at(world, second));
    bool was_led_in = shape_has(shape_of(world, child_of(world, pair, surplus > 0)), SPEC_LEAD_IN);
    if (surplus != 0 && !was_led_in && !alone) {
        pool_ref *shorter = surplus > 0 ? &second : &first;
        *shorter = lead_in(world, surplus > 0 ? surplus : -surplus, *shorter);
    }
    return ofs_make_pair(world, ACTION_SPAWN, first, second);
}

static pool_ref reverse_by_kind(ofs_world *world, pool_ref ref, action_spec spec) {
    const program *action = program_at(world, ref);
    switch (shape_of(world, action)->kind) {
    case KIND_MOVE:
    case KIND_JUMP:
    case KIND_BEZIER:
        return reverse_path(world, action, spec);
    case KIND_SPLINE:
    case KIND_ANIMATE:
        return reverse_list(world, action, spec);
    case KIND_SCALE:
        return reverse_scale(world, action, spec);
    case KIND_FLOAT:
        swap(&spec.value[0], &spec.value[1]);
        return ofs_make_action(world, &spec, NULL);
    case KIND_HOST:
        spec.flags ^= SPEC_REVERSED;
        return ofs_make_action(world, &spec, NULL);
    case KIND_ORBIT:
        return ofs_make_reverse_time(world, ref);
    case KIND_INSTANT:
        if (spec.type != ACTION_TOGGLE) {
            spec.flags ^= SPEC_OPTION;
        } else if (world->rules->copy_loses_toggle) {
            spec.type = ACTION_IDLE_INSTANT;
        }
        return ofs_make_action(world, &spec, NULL);
    case KIND_EASE:
        return reverse_ease(world, action, spec);
    case KIND_REVERSE_TIME:
        return ofs_make_copy(world, spec.child[0]);
    case KIND_TARGETED:
        if (!world->rules->retracing_reverses && !world->rules->targeted_reverses) {
            return refuse_reverse(world, action, "");
        }
        return ofs_wrap(world, &spec, ofs_make_reverse(world, spec.child[0]));
    case KIND_REPEAT:
        spec.count = laps_of(world, action);
        return ofs_wrap(world, &spec, ofs_make_reverse(world, spec.child[0]));
    default:
        return reverse_pair(world, action);
    }
}

pool_ref ofs_make_reverse(ofs_world *world, pool_ref ref) {
    if (!ref) {
        return 0;
    }
    const program *action = program_at(world, ref);
    const action_row *row = ofs_action_row(shape_of(world, action)->type);
    action_spec spec = untagged(world, action);
    switch (row->reversal) {
    case REVERSE_NONE:
        return refuse_reverse(world, action, "");
    case REVERSE_SAME:
        break;
    case REVERSE_NEGATED:
        negate(spec.value, 3);
        break;
    case REVERSE_OPPOSITE:
        if (shape_of(world, action)->kind == KIND_FADE && !world->rules->retracing_reverses &&
            !world->rules->fades_use_full_range) {
            // It goes back to where the forward fade started from, which only an object remembers.
            if (!is_object(shape_of(world, action))) {
                ofs_refuse(world, OFS_ERROR_ENGINE_FAULT, "the reverse of %s reads undefined memory in %s",
                           row->info.name, world->rules->name);
                return 0;
            }
            spec.subject = ref;
        }
        spec.type = (uint8_t)row->opposite;
        return ofs_make_leaf(world, &spec, NULL);
    case REVERSE_CHILD:
        return ofs_wrap(world, &spec, ofs_make_reverse(world, spec.child[0]));
    case REVERSE_BY_KIND:
        return reverse_by_kind(world, ref, spec);
    }
    return ofs_make_action(world, &spec, NULL);
}

static pool_ref copy_children(ofs_world *world, const program *action, action_spec spec) {
    pool_ref first = ofs_make_copy(world, spec.child[0]);
    if (shape_of(world, action)->kind == KIND_REVERSE_TIME && first && world->rules->reverse_time_copies) {
        first = ofs_make_copy(world, first); // Its clone() copies the child, and its create() does so again.
    }
    if (children_of_kind(shape_of(world, action)->kind) == 1) {
        spec.count = shape_of(world, action)->kind == KIND_REPEAT ? laps_of(world, action) : spec.count;
        return ofs_wrap(world, &spec, first);
    }
    pool_ref copy = ofs_make_pair(world, spec.type, first, first ? ofs_make_copy(world, spec.child[1]) : 0);
    if (!copy) {
        return 0;
    }
    memcpy(spec.child, program_at(world, copy)->child, sizeof spec.child);
    spec.flags = (uint8_t)((spec.flags & SPEC_TAGGED) | shape_of(world, program_at(world, copy))->flags);
    return ofs_make_action(world, &spec, NULL);
}

pool_ref ofs_make_copy(ofs_world *world, pool_ref ref) {
    const profile_rules *rules = world->rules;
    const program *action = program_at(world, ref);
    action_spec spec = rules->copy_keeps_tag ? ofs_spec_of(world, action) : untagged(world, action);
    if (children_of_kind(shape_of(world, action)->kind) && !rules->retracing_reverses) {
        return copy_children(world, action, spec);
    }
    // Under `standard` a child is copied only if it may contain an object.
    for (int i = 0; i < children_of_kind(shape_of(world, action)->kind) && world->actions->object_count; i++) {
        if (!(spec.child[i] = ofs_make_copy(world, spec.child[i]))) {
            return 0;
        }
    }
    for (int i = 0; i < 3 && spec.type == ACTION_TINT_BY && rules->copy_wraps_tint; i++) {
        spec.value[i] = (uint8_t)(int)spec.value[i];
    }
    if (spec.type == ACTION_TOGGLE && rules->copy_loses_toggle) {
        spec.type = ACTION_IDLE_INSTANT;
    }
    if (shape_of(world, action)->kind == KIND_FADE) {
        spec.subject = 0;
    }
    lose_hidden_points(rules, &spec);
    return ofs_make_variant(world, action, &spec);
}
