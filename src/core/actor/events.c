// Telling the host what has happened.
#include "actor/system.h"

const char *ofs_actor_state_name(ofs_actor_state state) {
    static const char *const names[] = {"idle", "walking", "attacking", "knocked", "dying"};
    return (size_t)state < COUNT_OF(names) ? names[state] : NULL;
}

const char *ofs_actor_event_name(ofs_actor_event_type type) {
    static const char *const names[] = {"state", "swing", "strike", "hit", "effect", "died", "recycled", "spawned"};
    return (size_t)type < COUNT_OF(names) ? names[type] : NULL;
}

ofs_status ofs_world_on_actor_event(ofs_world *world, ofs_actor_event_fn *function, void *context) {
    if (!world) {
        return OFS_ERROR_ARGUMENT;
    }
    world->registry.on_actor_event = function;
    world->registry.actor_event_context = context;
    return OFS_OK;
}

void ofs_note_event(ofs_world *world, const actor *self, ofs_actor_event event) {
    if (spend_work(world, 1) && world->registry.on_actor_event) {
        event.node = node_handle(world, self->node);
        if (!ARRAY_PUSH(&world->def.allocator, world->actors->events, event)) {
            ofs_halt_for_memory(world);
        }
    }
}

void ofs_on_deliver(ofs_world *world, const ofs_call *call, void *context) {
    (void)call;
    (void)context;
    actor_system *system = world->actors;
    if (!system || system->delivering) {
        return; // Only a forged snapshot leads here.
    }
    system->delivering = true;
    for (uint32_t i = 0; i < system->events.count && world->registry.on_actor_event && !world->halted; i++) {
        const ofs_actor_event event = system->events.items[i];
        world->registry.on_actor_event(world, &event, world->registry.actor_event_context);
    }
    system->events.count = 0;
    system->delivering = false;
}
