#include "runtime/listeners.h"

#include "runtime/world.h"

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
    ofs_listener_def whole;
    if (!world || !ACCEPT_DEF(&whole, def, ofs_listener_def_init)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a listener needs a def from ofs_listener_def_init()");
    }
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

void ofs_call_playback_ended(ofs_world *world, ofs_playback playback, uint64_t argument, bool finished) {
    CALL_LISTENERS(true, playback_ended, world, playback, argument, finished)
}

void ofs_call_root_had_turn(ofs_world *world, ofs_node handle) {
    CALL_LISTENERS(true, root_had_turn, world, handle)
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

PRINTF_LIKE(3) static void halt_for_crash(ofs_world *world, ofs_node culprit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ofs_halt_with(world, culprit, OFS_ERROR_ENGINE_FAULT, format, arguments);
    va_end(arguments);
}

void ofs_engine_crashes(ofs_world *world, ofs_node culprit, const char *subject, const char *what) {
    char text[sizeof world->error.text];
    (void)snprintf(text, sizeof text, "%s crashes when %s %s", world->rules->name, subject, what);
    if (!world->def.lenient) {
        halt_for_crash(world, culprit, "%s", text);
    }
    CALL_LISTENERS(true, crash, world, culprit, text)
}
