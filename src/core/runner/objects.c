#include "runner/objects.h"

#include "action/catalogue.h"
#include "action/compose.h"
#include "action/shape.h"

#include <offstage/action_object.h>

void ofs_aim_object(ofs_world *world, node_id *aimed_at, node_id id) {
    node_id former = *aimed_at;
    *aimed_at = id;
    if (id) {
        node_at(world, id)->pins++;
    }
    if (former) {
        ofs_unpin_node(world, former);
    }
}

void ofs_free_object_state(ofs_world *world, pool_ref object) {
    const program *self = program_at(world, object);
    ofs_aim_object(world, object_state(world, self), 0);
    pool_give(&world->pool, object_state_ref(world, self), world->runner->object_size);
    world->actions->object_count--;
}

// False, with a refusal noted, if the host cannot.
static bool copy_host_argument(ofs_world *world, action_spec *spec) {
    const user_function *kind = user_function_at(&world->registry, spec->subject);
    if (!kind->copy) {
        return true;
    }
    spec->argument = kind->copy(spec->argument, spec_has(spec, SPEC_REVERSED), kind->context);
    spec->flags &= (uint8_t)~SPEC_REVERSED;
    if (!spec->argument) {
        ofs_refuse(world, OFS_ERROR_MEMORY, "the argument of the action \"%s\" could not be copied", kind->name);
    }
    return spec->argument != 0;
}

static void tell_runner(ofs_world *world, pool_ref object, object_change change) {
    if (world->runner->update_object) {
        world->runner->update_object(world, object, change);
    }
}

// The spec's children are objects already.
static pool_ref store_object(ofs_world *world, action_spec *spec, const void *list) {
    pool_ref state = take_or_refuse(world, world->runner->object_size);
    if (!state) {
        return 0;
    }
    bool ready = !is_host_action(spec->type) || copy_host_argument(world, spec);
    pool_ref ref = ready ? ofs_new_program(world, spec, list, FACT_OBJECT) : 0;
    if (!ref) {
        if (ready && is_host_action(spec->type)) {
            ofs_offer_argument(world, spec->subject, spec->argument);
        }
        pool_give(&world->pool, state, world->runner->object_size);
        return 0;
    }
    program *object = program_at(world, ref);
    memcpy((char *)object + shape_of(world, object)->state_at, &state, sizeof state);
    memset(object_state(world, object), 0, world->runner->object_size);
    world->actions->object_count++;
    return ref;
}

// The result has a reference for the caller.
static pool_ref make_object(ofs_world *world, pool_ref ref) {
    const program *action = program_at(world, ref);
    const action_shape *shape = shape_of(world, action);
    if (is_object(shape)) {
        action_retain(world, ref);
        return ref;
    }
    count_turns(world, 8);
    action_spec spec = ofs_spec_of(world, action);
    int made = 0;
    while (made < children_of_kind(shape->kind) && (spec.child[made] = make_object(world, action->child[made]))) {
        made++;
    }
    const void *list = kind_has_list(shape->kind) ? list_of(world, action) : NULL;
    pool_ref object = made == children_of_kind(shape->kind) ? store_object(world, &spec, list) : 0;
    if (object && shape->duration_at) {
        // The host may have changed a child's duration since this action was built around it.
        ofs_set_stored_duration(world, program_at(world, object), stored_duration(shape, action));
    }
    if (object) {
        tell_runner(world, object, OBJECT_CREATED);
    }
    while (made > 0) {
        action_release(world, spec.child[--made]);
    }
    return object;
}

ofs_action ofs_action_object(ofs_world *world, ofs_action action) {
    pool_ref ref = open_action(world, action);
    pool_ref object = ref ? make_object(world, ref) : 0;
    ofs_action kept = ofs_keep_program(world, object);
    if (object) {
        action_release(world, object);
    } else if (world) {
        world->actions->first_failure.status = OFS_OK; // It has been reported.
    }
    return kept;
}

ofs_action ofs_action_clone(ofs_world *world, ofs_action action) {
    pool_ref ref = open_action(world, action);
    return built(world, ref ? ofs_make_copy(world, ref) : 0);
}

ofs_action ofs_action_part(ofs_world *world, ofs_action action, size_t index) {
    pool_ref ref = open_action(world, action);
    if (ref && index >= (size_t)children_of_kind(shape_of(world, program_at(world, ref))->kind)) {
        ofs_refuse(world, OFS_ERROR_ARGUMENT, "the action has no part %llu", (unsigned long long)index);
        ref = 0;
    }
    return ofs_keep_program(world, ref ? program_at(world, ref)->child[index] : 0);
}

double ofs_duration_of(const ofs_world *world, const program *action) {
    if (!world->rules->exact_time) {
        return action_seconds(world, action);
    }
    bool endless = action_flicks(world, action) >= FLICKS_NEVER || shape_of(world, action)->type == ACTION_HOST_ENDLESS;
    return endless ? INFINITY : seconds_of(action_flicks(world, action));
}

static float parameter_of(const action_shape *shape, const program *action) {
    switch (shape->kind) {
    case KIND_SPEED:
        return (float)action->speed;
    case KIND_EASE:
        return after_reverses(has_parameter(shape) ? action->parameter : value_of(shape, action, 0), shape->reverses);
    default:
        return shape->kind == KIND_FOLLOW && shape->width ? 1 : 0;
    }
}

ofs_status ofs_action_read(ofs_world *world, ofs_action action, ofs_action_state *state, size_t size) {
    pool_ref ref = open_action(world, action);
    if (!ref) {
        return refusal(world);
    }
    if (!state) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    const program *self = program_at(world, ref);
    const action_shape *shape = shape_of(world, self);
    ofs_action_state whole = {
        .type = is_host_action(shape->type) ? user_function_at(&world->registry, shape->subject)->name
                                            : ofs_action_row(shape->type)->info.name,
        .duration = ofs_duration_of(world, self),
        .part_count = (size_t)children_of_kind(shape->kind),
        .parameter = parameter_of(shape, self),
        .node = node_handle(world, kind_names_node(shape->kind) ? shape->subject : 0),
        .argument = shape->type == ACTION_CALL || is_host_action(shape->type) ? self->argument : 0,
    };
    if (is_object(shape)) {
        world->runner->read_object(world, ref, &whole);
    }
    ofs_copy_struct(state, size, &whole, sizeof whole);
    return OFS_OK;
}

// NULL, with a refusal noted, unless it is an object.
static program *open_object(ofs_world *world, ofs_action handle) {
    pool_ref ref = open_action(world, handle);
    if (ref && !is_object(shape_of(world, program_at(world, ref)))) {
        ofs_refuse(world, OFS_ERROR_ARGUMENT, "only an action from ofs_action_object() can be changed");
        return NULL;
    }
    return ref ? program_at(world, ref) : NULL;
}

// Gives the object other numbers, if a builder would accept them.
static ofs_status change_spec(ofs_world *world, program *object, const action_spec *spec) {
    // Instances copy the times and easings of their parts, but no speed and no bounds.
    action_kind kind = shape_of(world, object)->kind;
    if (world->rules->exact_time && kind != KIND_SPEED && kind != KIND_FOLLOW && object->references > 1) {
        return ofs_refuse(world, OFS_ERROR_STATE,
                          "under standard an action cannot be changed while it runs or is part of another");
    }
    if (ofs_change_program(world, object, spec)) {
        return refusal(world);
    }
    if (world->rules->exact_time) {
        const action_shape *shape = shape_of(world, object);
        const void *list = kind_has_list(kind) ? list_of(world, object) : NULL;
        ofs_set_stored_duration(world, object, ofs_measure_duration(world, shape, spec, list));
    }
    return OFS_OK;
}

ofs_status ofs_action_set_duration(ofs_world *world, ofs_action object, double duration) {
    program *self = open_object(world, object);
    if (!self || (!takes_any_number(world) && ofs_check_seconds(world, duration, "a duration"))) {
        return refusal(world);
    }
    action_spec spec = ofs_spec_of(world, self);
    spec.number = duration;
    bool has_own = (kind_is_leaf(shape_of(world, self)->kind) && shape_of(world, self)->kind != KIND_ANIMATE) ||
                   shape_of(world, self)->kind == KIND_DELAY;
    if (!has_own && world->rules->exact_time) {
        return ofs_refuse(world, OFS_ERROR_UNSUPPORTED, "under standard the duration of %s follows from its parts",
                          ofs_action_row(spec.type)->info.name);
    }
    if (has_own && change_spec(world, self, &spec)) {
        return refusal(world);
    }
    if (!world->rules->exact_time) {
        ofs_set_stored_duration(world, self, (action_duration){.seconds = (float)duration});
    }
    tell_runner(world, open_action(world, object), OBJECT_DURATION_SET);
    return OFS_OK;
}

ofs_status ofs_action_set_parameters(ofs_world *world, ofs_action object, const float *values, size_t count) {
    program *self = open_object(world, object);
    if (!self) {
        return refusal(world);
    }
    bool is_ease = shape_of(world, self)->kind == KIND_EASE;
    bool takes_one = has_parameter(shape_of(world, self)) || shape_of(world, self)->kind == KIND_SPEED ||
                     shape_of(world, self)->kind == KIND_FOLLOW;
    if (!values || !(count == 1 ? takes_one : count == 4 && is_ease && shape_of(world, self)->family == EASE_BEZIER)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s does not take %llu parameters",
                          ofs_action_row(shape_of(world, self)->type)->info.name, (unsigned long long)count);
    }
    action_spec spec = ofs_spec_of(world, self);
    if (is_ease) {
        memcpy(spec.value, values, count * sizeof *values);
        spec.reverses = 0;
    } else if (shape_of(world, self)->kind == KIND_FOLLOW) {
        spec.width = values[0] != 0 ? 4 : 0;
    } else {
        spec.number = values[0];
    }
    if (change_spec(world, self, &spec)) {
        return refusal(world);
    }
    tell_runner(world, open_action(world, object), OBJECT_PARAMETERS_SET);
    return OFS_OK;
}

static ofs_status set_label(ofs_world *world, program *object, uint32_t label) {
    int children = children_of_kind(shape_of(world, object)->kind);
    ofs_status status = OFS_OK;
    for (int i = 0; i < children && !status; i++) {
        status = set_label(world, program_at(world, object->child[i]), label);
    }
    if (children) {
        return status;
    }
    action_spec spec = ofs_spec_of(world, object);
    spec.label = label;
    return ofs_change_program(world, object, &spec);
}

ofs_status ofs_action_set_label(ofs_world *world, ofs_action object, uint32_t label) {
    program *self = open_object(world, object);
    if (!self) {
        return refusal(world);
    }
    return set_label(world, self, label);
}
