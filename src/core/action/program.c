// Packing a spec into a program, unpacking it, and freeing it.
#include "action/shape.h"

// Calls `count` for each argument that the program gives to a user function.
static void count_arguments(ofs_world *world, const action_shape *shape, const program *action,
                            void (*count)(ofs_world *world, uint32_t function, uint64_t argument)) {
    if (has_argument(shape->type)) {
        count(world, shape->subject, action->argument);
    }
    for (uint32_t i = 0; shape->kind == KIND_ANIMATE && i < list_length(shape); i++) {
        const animation_step *step = (const animation_step *)list_of(world, action) + i;
        if (step->notification) {
            count(world, shape->subject, step->notification);
        }
    }
}

static void retain_subject(ofs_world *world, const action_shape *shape, const program *action) {
    if (kind_names_node(shape->kind)) {
        node_at(world, shape->subject)->pins++;
    } else if (shape->kind == KIND_FADE) {
        action_retain(world, shape->subject);
    } else {
        world->actions->host_count += is_host_action(shape->type);
        count_arguments(world, shape, action, ofs_retain_argument);
    }
}

static void release_subject(ofs_world *world, const action_shape *shape, const program *action) {
    if (kind_names_node(shape->kind)) {
        ofs_unpin_node(world, shape->subject);
    } else if (shape->kind == KIND_FADE) {
        action_release(world, shape->subject);
    } else {
        world->actions->host_count -= is_host_action(shape->type);
        count_arguments(world, shape, action, ofs_release_argument);
    }
}

// Field by field: the builder has just stored them so, and a wider load would have to wait for those stores.
static void pack_numbers(const action_shape *shape, program *action, const action_spec *spec) {
    if (has_parameter(shape)) {
        action->eased = spec->child[0];
        action->parameter = spec->value[0];
    } else if (children_of_kind(shape->kind)) {
        action->child[0] = spec->child[0];
        action->child[1] = spec->child[1];
    } else {
        action->number = spec->number;
    }
    if (shape->kind == KIND_SPEED) {
        action->speed = spec->number;
        return;
    }
    for (int i = 0; i < shape->value_count; i++) {
        memcpy(&action->value[i], &spec->value[i], sizeof(float));
    }
}

void ofs_set_stored_duration(const ofs_world *world, program *object, action_duration duration) {
    memcpy((char *)object + shape_of(world, object)->duration_at, &duration, sizeof duration);
}

// False if memory has run out.
static bool copy_list(ofs_world *world, program *action, const void *list, uint32_t size) {
    count_turns(world, size / 16);
    action->list = pool_take(&world->pool, size);
    if (action->list) {
        memcpy(pool_at(&world->pool, action->list), list, size);
    }
    return action->list;
}

pool_ref ofs_new_program(ofs_world *world, const action_spec *spec, const void *list, unsigned facts) {
    pool_ref shape_ref = ofs_shape_for(world, spec, list, facts);
    if (!shape_ref) {
        return 0;
    }
    const action_shape *shape = shape_at(world, shape_ref);
    pool_ref ref = pool_take(&world->pool, shape->size);
    program *action = ref ? program_at(world, ref) : NULL;
    if (action) {
        action->shape = shape_ref;
        action->references = 1;
        pack_numbers(shape, action, spec);
    }
    if (UNLIKELY(!action || (list && !copy_list(world, action, list, shape->list_size)))) {
        if (ref) {
            pool_give(&world->pool, ref, shape->size);
        }
        shape_release(world, shape_ref);
        ofs_refuse_for_memory(world);
        return 0;
    }
    if (shape->tag_at) {
        memcpy((char *)action + shape->tag_at, &spec->tag, sizeof spec->tag);
    }
    if (shape->duration_at) {
        ofs_set_stored_duration(world, action, ofs_measure_duration(world, shape, spec, list));
    }
    for (int i = 0; i < children_of_kind(shape->kind); i++) {
        action_retain(world, spec->child[i]);
    }
    if (shape->subject) {
        retain_subject(world, shape, action);
    }
    return ref;
}

void ofs_free_action(ofs_world *world, pool_ref ref) {
    const program *action = program_at(world, ref);
    const pool_ref shape_ref = action->shape;
    const action_shape *shape = shape_at(world, shape_ref);
    if (UNLIKELY(is_object(shape))) {
        CALL_SYSTEMS(world, object_freed, world, ref)
    }
    if (shape->subject) {
        release_subject(world, shape, action);
    }
    for (int i = 0; i < children_of_kind(shape->kind); i++) {
        action_release(world, action->child[i]);
    }
    if (shape->list_size) {
        pool_give(&world->pool, action->list, shape->list_size);
    }
    pool_give(&world->pool, ref, shape->size);
    shape_release(world, shape_ref);
}

action_spec ofs_spec_of(const ofs_world *world, const program *action) {
    const action_shape *shape = shape_of(world, action);
    action_spec spec = {.type = shape->type,
                        .flags = shape->flags,
                        .width = shape->width,
                        .tag = tag_of(shape, action),
                        .count = shape->count,
                        .subject = shape->subject};
    if (has_parameter(shape)) {
        spec.child[0] = action->eased;
        spec.value[0] = action->parameter;
    } else if (children_of_kind(shape->kind)) {
        memcpy(spec.child, action->child, sizeof spec.child);
    } else {
        spec.label = shape->label;
        spec.number = action->number;
    }
    if (shape->kind == KIND_SPEED) {
        spec.number = action->speed;
        return spec;
    }
    memcpy(spec.value, action->value, shape->value_count * sizeof(float));
    if (shape->kind == KIND_SCALE) {
        spec.value[2] = value_of(shape, action, 2);
    } else if (kind_has_list(shape->kind)) {
        spec.list_size = shape->list_size;
    }
    return spec;
}

bool ofs_program_matches(const ofs_world *world, const program *action, const action_spec *spec) {
    const action_shape *shape = shape_of(world, action);
    if (shape->type != spec->type || shape->flags != spec->flags || shape->width != spec->width ||
        shape->count != spec->count || shape->subject != spec->subject || tag_of(shape, action) != spec->tag ||
        shape->list_size || shape->kind == KIND_SPEED) {
        return false;
    }
    if (has_parameter(shape)) {
        return action->eased == spec->child[0] && float_bits(&action->parameter) == float_bits(&spec->value[0]);
    }
    bool same = children_of_kind(shape->kind)
                    ? action->child[0] == spec->child[0] && action->child[1] == spec->child[1]
                    : shape->label == spec->label && lanes_to_bits(action->number) == lanes_to_bits(spec->number);
    for (int i = 0; i < shape->value_count; i++) {
        same &= float_bits(&action->value[i]) == float_bits(&spec->value[i]);
    }
    return same;
}

ofs_status ofs_change_program(ofs_world *world, program *object, const action_spec *spec) {
    const void *list = kind_has_list(shape_of(world, object)->kind) ? list_of(world, object) : NULL;
    pool_ref shape_ref = ofs_shape_for(world, spec, list, FACT_OBJECT);
    if (!shape_ref) {
        return refusal(world);
    }
    pool_ref former = object->shape;
    object->shape = shape_ref;
    pack_numbers(shape_at(world, shape_ref), object, spec);
    shape_release(world, former);
    return OFS_OK;
}
