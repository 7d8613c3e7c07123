#include "world/listeners.h"

#include "scene/store.h"

#include <stdio.h>

ofs_status ofs_world_on_hook(ofs_world *world, ofs_hook_fn *function, void *context) {
    if (!world) {
        return OFS_ERROR_ARGUMENT;
    }
    world->registry.on_hook = function;
    world->registry.hook_context = context;
    return OFS_OK;
}

ofs_status ofs_world_on_input(ofs_world *world, ofs_input_fn *function, void *context) {
    if (!world) {
        return OFS_ERROR_ARGUMENT;
    }
    world->registry.on_input = function;
    world->registry.input_context = context;
    return OFS_OK;
}

const char *ofs_hook_name(ofs_hook hook) {
    static const char *const names[] = {
        "enter", "enter_transition_did_finish", "exit_transition_did_start", "exit", "cleanup",
    };
    return (size_t)hook < COUNT_OF(names) ? names[hook] : NULL;
}

void ofs_listener_def_init(ofs_listener_def *def, size_t size) {
    const ofs_listener_def defaults = {.size = size};
    ofs_copy_struct(def, size, &defaults, sizeof defaults);
}

// Not inside a callback, where a loop over the listeners may be under way.
static void drop_removed_listeners(ofs_world *world) {
    registry *registry = &world->registry;
    if (world->callback_depth) {
        return;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < registry->listeners.count; i++) {
        if (registry->listeners.items[i].size) {
            registry->listeners.items[count++] = registry->listeners.items[i];
        }
    }
    registry->listeners.count = count;
}

ofs_status ofs_world_add_listener(ofs_world *world, const ofs_listener_def *def) {
    if (!world || !def || def->size < SIZE_THROUGH(ofs_listener_def, warning) || def->size > sizeof *def) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a listener needs a def from ofs_listener_def_init()");
    }
    ofs_listener_def whole = {0};
    ofs_copy_struct(&whole, sizeof whole, def, def->size);
    drop_removed_listeners(world);
    return ARRAY_PUSH(&world->def.allocator, world->registry.listeners, whole) ? OFS_OK : ofs_refuse_for_memory(world);
}

ofs_status ofs_world_remove_listener(ofs_world *world, void *context) {
    if (!world) {
        return OFS_ERROR_ARGUMENT;
    }
    for (uint32_t i = 0; i < world->registry.listeners.count; i++) {
        if (world->registry.listeners.items[i].context == context) {
            world->registry.listeners.items[i] = (ofs_listener_def){0};
        }
    }
    drop_removed_listeners(world);
    return OFS_OK;
}

// Calls one function of each listener that has it, for as long as `wanted` holds.
#define CALL_LISTENERS(wanted, function, ...)                                                                          \
    for (uint32_t i = 0; i < world->registry.listeners.count && (wanted); i++) {                                       \
        const ofs_listener_def *listener = &world->registry.listeners.items[i];                                        \
        if (listener->function && ofs_begin_callback(world)) {                                                         \
            listener->function(__VA_ARGS__, listener->context);                                                        \
            world->callback_depth--;                                                                                   \
        }                                                                                                              \
    }

static bool is_hosts(const ofs_world *world, node_id id) {
    return node_at(world, id)->alive && !node_at(world, id)->internal;
}

void ofs_call_hook(ofs_world *world, node_id id, ofs_hook hook) {
    if (world->registry.on_hook && is_hosts(world, id) && ofs_begin_callback(world)) {
        world->registry.on_hook(world, node_handle(world, id), hook, world->registry.hook_context);
        world->callback_depth--;
    }
    CALL_LISTENERS(is_hosts(world, id), hook, world, node_handle(world, id), hook)
}

void ofs_call_hook_after_children(ofs_world *world, node_id id, ofs_hook hook) {
    CALL_LISTENERS(is_hosts(world, id), hook_after_children, world, node_handle(world, id), hook)
}

void ofs_call_input(ofs_world *world) {
    if (world->registry.on_input && ofs_begin_callback(world)) {
        world->registry.on_input(world, world->tick, world->registry.input_context);
        world->callback_depth--;
    }
    CALL_LISTENERS(true, input, world, world->tick)
}

void ofs_call_draw(ofs_world *world) {
    CALL_LISTENERS(true, draw, world)
}

void ofs_call_node_destroyed(ofs_world *world, ofs_node handle) {
    CALL_LISTENERS(true, node_destroyed, world, handle)
}

void ofs_call_scene_held(ofs_world *world, node_id id, bool held) {
    CALL_LISTENERS(is_hosts(world, id), scene_held, world, node_handle(world, id), held)
}

void ofs_call_playback_ended(ofs_world *world, ofs_playback playback, uint64_t argument, bool finished) {
    CALL_LISTENERS(true, playback_ended, world, playback, argument, finished)
}

void ofs_call_warning(ofs_world *world, const char *text) {
    CALL_LISTENERS(true, warning, world, text)
}

bool ofs_survive_assertion(ofs_world *world, const char *when) {
    if (!world->def.lenient) {
        return false;
    }
    char text[sizeof world->error.text];
    (void)snprintf(text, sizeof text, "a debug build of %s asserts when %s", world->rules->name, when);
    ofs_call_warning(world, text);
    return true;
}
