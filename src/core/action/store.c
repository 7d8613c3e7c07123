#include "action/store.h"

#include "action/check.h"
#include "action/sharing.h"
#include "scene/store.h"

#include <offstage/action.h>

// In a handle's place, marks a kept action.
#define KEPT_BIT 0x80000000U

void ofs_action_store_destroy(ofs_world *world) {
    ARRAY_FREE(&world->def.allocator, world->actions->autoreleased);
    ARRAY_FREE(&world->def.allocator, world->actions->kept);
    ofs_release(&world->def.allocator, world->actions->buckets, world->actions->bucket_count * sizeof(pool_ref));
}

// Calls `count` for each argument that the program gives to a user function.
static void count_arguments(ofs_world *world, const program *action,
                            void (*count)(ofs_world *world, uint32_t function, uint64_t argument)) {
    const action_spec *spec = &action->spec;
    if (spec->type == ACTION_CALL || is_host_action(spec)) {
        count(world, spec->subject, spec->argument);
    }
    for (uint32_t i = 0; action->kind == KIND_ANIMATE && spec->subject && i < list_length(action); i++) {
        const animation_step *step = (const animation_step *)list_of(world, action) + i;
        if (step->notification) {
            count(world, spec->subject, step->notification);
        }
    }
}

void ofs_free_action(ofs_world *world, pool_ref ref) {
    const program *action = program_at(world, ref);
    if (action->is_object || action->op_list) {
        CALL_SYSTEMS(world, program_freed, world, ref)
    }
    if (!action->is_object && !kind_has_list(action->kind)) {
        ofs_unshare_action(world, ref);
    }
    if (action->spec.subject) {
        world->actions->host_count -= is_host_action(&action->spec);
        count_arguments(world, action, ofs_release_argument);
        if (action->kind == KIND_FADE) {
            action_release(world, action->spec.subject);
        }
    }
    for (int i = 0; i < children_of_kind(action->kind); i++) {
        action_release(world, action->spec.child[i]);
    }
    if (kind_names_node(action->kind)) {
        ofs_unpin_node(world, action->spec.subject);
    }
    if (kind_has_list(action->kind) && action->spec.list) {
        pool_give(&world->pool, action->spec.list, action->spec.list_size);
    }
    pool_give(&world->pool, ref, sizeof *action);
}

void ofs_drain_autorelease_pool(ofs_world *world) {
    action_store *store = world->actions;
    while (store->autoreleased.count) {
        action_release(world, store->autoreleased.items[--store->autoreleased.count]);
    }
    store->epoch++;
    store->first_failure.status = OFS_OK;
}

// There must be room for one more lease.
static pool_ref lease(ofs_world *world, pool_ref ref) {
    index_array *autoreleased = &world->actions->autoreleased;
    program *action = program_at(world, ref);
    if (action->lease >= autoreleased->count || autoreleased->items[action->lease] != ref) {
        action->lease = autoreleased->count;
        action->references++;
        autoreleased->items[autoreleased->count++] = ref;
    }
    return ref;
}

pool_ref ofs_store_program(ofs_world *world, const program *draft, const void *list) {
    const action_spec *spec = &draft->spec;
    pool_ref ref = pool_take(&world->pool, sizeof *draft);
    pool_ref own_list = ref && list ? pool_take(&world->pool, spec->list_size) : 0;
    if (!ref || (list && !own_list)) {
        if (ref) {
            pool_give(&world->pool, ref, sizeof *draft);
        }
        ofs_refuse_for_memory(world);
        return 0;
    }
    program *stored = program_at(world, ref);
    *stored = *draft;
    if (list) {
        stored->spec.list = own_list;
        memcpy(pool_at(&world->pool, own_list), list, spec->list_size);
    }
    for (int i = 0; i < children_of_kind(draft->kind); i++) {
        action_retain(world, spec->child[i]);
    }
    if (kind_names_node(draft->kind)) {
        node_at(world, spec->subject)->pins++;
    } else if (spec->subject && draft->kind == KIND_FADE) {
        action_retain(world, spec->subject);
    } else if (spec->subject) {
        world->actions->host_count += is_host_action(spec);
        count_arguments(world, stored, ofs_retain_argument);
    }
    return ref;
}

OUT_OF_LINE static pool_ref add_program(ofs_world *world, const action_spec *spec, const void *list) {
    program draft = {.spec = *spec};
    if (ofs_complete_program(world, &draft, list)) {
        return 0;
    }
    count_turns(world, TURNS_PER_UNIT_OF_WORK + (list ? spec->list_size / 16 : 0));
    if (!ofs_reserve_sharing(world)) {
        ofs_refuse_for_memory(world);
        return 0;
    }
    pool_ref ref = ofs_store_program(world, &draft, list);
    if (ref && !kind_has_list(draft.kind)) {
        ofs_share_action(world, ref);
    }
    return ref;
}

pool_ref ofs_intern_action(ofs_world *world, const action_spec *spec, const void *list) {
    pool_ref ref = find_shared_action(world, spec);
    return ref ? ref : add_program(world, spec, list);
}

OUT_OF_LINE static pool_ref find_or_add(ofs_world *world, const action_spec *spec, const void *list) {
    if (!ARRAY_RESERVE(&world->def.allocator, world->actions->autoreleased, world->actions->autoreleased.count + 1U)) {
        ofs_refuse_for_memory(world);
        return 0;
    }
    pool_ref ref = ofs_intern_action(world, spec, list);
    if (ref) {
        world->actions->last_lease[spec->type] = program_at(world, lease(world, ref))->lease;
    }
    return ref;
}

pool_ref ofs_make_action(ofs_world *world, const action_spec *spec, const void *list) {
    if (UNLIKELY(world_status(world))) {
        return 0;
    }
    const action_store *store = world->actions;
    uint32_t last = store->last_lease[spec->type];
    if (!list && last < store->autoreleased.count &&
        same_spec(&program_at(world, store->autoreleased.items[last])->spec, spec)) {
        return store->autoreleased.items[last];
    }
    return find_or_add(world, spec, list);
}

void ofs_note_failed_builder(ofs_world *world) {
    if (world && !world->actions->first_failure.status) {
        world->actions->first_failure = world->error;
    }
}

static kept_action *find_kept(const ofs_world *world, ofs_action handle) {
    uint32_t place = ((uint32_t)handle.id ^ KEPT_BIT) - 1;
    kept_action *kept = place < world->actions->kept.count ? &world->actions->kept.items[place] : NULL;
    return kept && kept->action && action_handle(world, kept->generation, place | KEPT_BIT).id == handle.id ? kept
                                                                                                            : NULL;
}

pool_ref ofs_open_kept_action(ofs_world *world, ofs_action handle) {
    const action_store *store = world->actions;
    const kept_action *kept = find_kept(world, handle);
    if (kept) {
        return kept->action;
    }
    if (handle.id) {
        ofs_refuse(world, OFS_ERROR_HANDLE,
                   "the action is stale or of another world: a handle lasts until the next step ends, unless it is "
                   "from ofs_action_keep()");
    } else if (store->first_failure.status) {
        world->error = store->first_failure;
    } else {
        ofs_refuse(world, OFS_ERROR_HANDLE, "the action is null");
    }
    return 0;
}

ofs_action ofs_keep_program(ofs_world *world, pool_ref ref) {
    if (!ref) {
        return built(world, 0);
    }
    action_store *store = world->actions;
    if (!store->first_vacant) {
        if (!ARRAY_PUSH(&world->def.allocator, store->kept, (kept_action){0})) {
            ofs_refuse_for_memory(world);
            return built(world, 0);
        }
        store->first_vacant = store->kept.count;
    }
    uint32_t place = store->first_vacant - 1;
    kept_action *kept = &store->kept.items[place];
    store->first_vacant = kept->next_vacant;
    *kept = (kept_action){ref, kept->generation + 1, 0};
    action_retain(world, ref);
    return action_handle(world, kept->generation, place | KEPT_BIT);
}

ofs_action ofs_action_keep(ofs_world *world, ofs_action handle) {
    return ofs_keep_program(world, open_action(world, handle));
}

ofs_status ofs_action_release(ofs_world *world, ofs_action handle) {
    kept_action *kept = world ? find_kept(world, handle) : NULL;
    if (!kept) {
        return ofs_refuse(world, OFS_ERROR_HANDLE,
                          "only a handle from ofs_action_keep() can be released, and only once");
    }
    action_release(world, kept->action);
    kept->action = 0;
    kept->next_vacant = world->actions->first_vacant;
    world->actions->first_vacant = (uint32_t)(kept - world->actions->kept.items) + 1;
    return OFS_OK;
}
