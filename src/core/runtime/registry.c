#include "runtime/registry.h"

#include "runtime/world.h"

const char *ofs_user_function_noun(user_function_kind kind) {
    static const char *const nouns[] = {
        [USER_FUNCTION_CALLBACK] = "callback",
        [USER_FUNCTION_EASING] = "easing",
        [USER_FUNCTION_LEAF] = "leaf action",
        [USER_FUNCTION_ACTION] = "host action",
    };
    return nouns[kind];
}

static ofs_status add(ofs_world *world, user_function_kind kind, const char *name, bool has_function,
                      user_function entry) {
    if (world_status(world)) {
        return world_status(world);
    }
    if (!name || !has_function) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a registered %s needs a name and a function",
                          ofs_user_function_noun(kind));
    }
    registry *registry = &world->registry;
    if (ofs_names_find(&registry->names, kind, name)) {
        return ofs_refuse(world, OFS_ERROR_NAME, "the %s \"%s\" is already registered", ofs_user_function_noun(kind),
                          name);
    }
    const ofs_allocator *allocator = &world->def.allocator;
    const char *kept = entry.name = ofs_keep_text(world, name);
    entry.kind = kind;
    if (!kept || !ARRAY_PUSH(allocator, registry->user_functions, entry) ||
        !ofs_names_put(&registry->names, allocator, kind, kept, registry->user_functions.count)) {
        return ofs_refuse_for_memory(world);
    }
    return OFS_OK;
}

ofs_status ofs_world_register_callback(ofs_world *world, const char *name, ofs_callback_fn *function, void *context) {
    return add(world, USER_FUNCTION_CALLBACK, name, function,
               (user_function){.callback = function, .context = context});
}

ofs_status ofs_world_register_closure(ofs_world *world, const char *name, ofs_callback_fn *function,
                                      ofs_release_fn *release, void *context) {
    return add(world, USER_FUNCTION_CALLBACK, name, function && release,
               (user_function){.callback = function, .release = release, .context = context});
}

ofs_status ofs_world_register_action(ofs_world *world, const char *name, const ofs_host_action_def *def) {
    ofs_host_action_def whole;
    if (!ACCEPT_DEF(&whole, def, ofs_host_action_def_init)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a host action needs a def from ofs_host_action_def_init()");
    }
    const user_function entry = {.callback = whole.start,
                                 .update = whole.update,
                                 .stop = whole.stop,
                                 .copy = whole.copy,
                                 .writes = (uint32_t)whole.writes,
                                 .release = whole.release,
                                 .context = whole.context};
    return add(world, USER_FUNCTION_ACTION, name, true, entry);
}

ofs_status ofs_world_register_easing(ofs_world *world, const char *name, ofs_easing_fn *function, void *context) {
    return add(world, USER_FUNCTION_EASING, name, function, (user_function){.easing = function, .context = context});
}

ofs_status ofs_world_register_leaf(ofs_world *world, const char *name, ofs_property property, ofs_leaf_fn *function,
                                   void *context) {
    if (!ofs_property_width(property)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "there is no property %d", (int)property);
    }
    return add(world, USER_FUNCTION_LEAF, name, function,
               (user_function){.leaf = function, .context = context, .property = property});
}

uint32_t ofs_register_internal(ofs_world *world, const char *name, ofs_callback_fn *function) {
    const user_function entry = {.callback = function, .name = name, .internal = true};
    return ARRAY_PUSH(&world->def.allocator, world->registry.user_functions, entry)
               ? world->registry.user_functions.count
               : 0;
}

uint32_t ofs_find_user_function(ofs_world *world, user_function_kind kind, const char *name) {
    if (!world || !name) {
        ofs_refuse(world, OFS_ERROR_NAME, "the %s's name is NULL", ofs_user_function_noun(kind));
        return 0;
    }
    registry *registry = &world->registry;
    const user_function *last = registry->last_found ? user_function_at(registry, registry->last_found) : NULL;
    if (!last || last->kind != kind || strcmp(last->name, name) != 0) {
        registry->last_found = ofs_names_find(&registry->names, kind, name);
    }
    if (!registry->last_found) {
        ofs_refuse(world, OFS_ERROR_NAME, "no %s is registered as \"%s\"", ofs_user_function_noun(kind), name);
    }
    return registry->last_found;
}

bool ofs_begin_callback(ofs_world *world) {
    if (UNLIKELY(world->callback_depth >= OFS_MAX_CALLBACK_DEPTH)) {
        ofs_halt(world, OFS_ERROR_LIMIT, "callbacks are nested more than %d deep: do they set each other off for ever?",
                 OFS_MAX_CALLBACK_DEPTH);
    }
    if (!world->playing && !world->callback_depth) {
        ofs_renew_work(world);
    }
    if (!spend_work(world, 1)) {
        return false;
    }
    world->callback_depth++;
    return true;
}

void ofs_call_back(ofs_world *world, uint32_t callback, const ofs_call *call) {
    if (ofs_begin_callback(world)) {
        const user_function *entry = user_function_at(&world->registry, callback);
        // The callback may end the last use of its own argument.
        bool counted = UNLIKELY(entry->release) && ofs_argument_is_in_use(world, callback, call->argument);
        if (counted) {
            ofs_retain_argument(world, callback, call->argument);
        }
        entry->callback(world, call, entry->context);
        if (counted) {
            ofs_release_argument(world, callback, call->argument);
        }
        world->callback_depth--;
    }
}

void ofs_host_action_def_init(ofs_host_action_def *def, size_t size) {
    const ofs_host_action_def defaults = {.size = size};
    ofs_copy_struct(def, size, &defaults, sizeof defaults);
}
