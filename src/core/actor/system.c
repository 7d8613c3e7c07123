// The system as a whole, and the arena.
#include "actor/system.h"

#include "action/access.h"
#include "actor/actors.h"

static bool register_callbacks(ofs_world *world) {
    // In the order of actor_callback.
    world->registry.first_actor_callback = ofs_register_internal(world, "actor release", ofs_on_release);
    return world->registry.first_actor_callback &&
           ofs_register_internal(world, "actor end of swing", ofs_on_end_swing) &&
           ofs_register_internal(world, "actor recycle", ofs_on_recycle) &&
           ofs_register_internal(world, "actor events", ofs_on_deliver);
}

static bool create(ofs_world *world) {
    world->actors = new_system_state(world, sizeof *world->actors);
    world->systems[SYSTEM_ACTORS] = world->actors ? ofs_actor_system() : NULL;
    return world->actors;
}

actor_system *ofs_open_arena(ofs_world *world) {
    return !world_status(world) && (world->actors || create(world)) ? world->actors : NULL;
}

static void destroy(ofs_world *world) {
    actor_system *system = world->actors;
    const ofs_allocator *allocator = &world->def.allocator;
    for (uint32_t i = 0; i < system->teams.count; i++) {
        ARRAY_FREE(allocator, system->teams.items[i].members);
    }
    ARRAY_FREE(allocator, system->teams);
    ARRAY_FREE(allocator, system->archetypes);
    ARRAY_FREE(allocator, system->actors);
    ARRAY_FREE(allocator, system->by_node);
    ARRAY_FREE(allocator, system->strikes);
    ARRAY_FREE(allocator, system->frontier);
    ARRAY_FREE(allocator, system->victims);
    ARRAY_FREE(allocator, system->events);
    ofs_free_separation(world);
    ofs_names_destroy(&system->names, allocator);
}

static void play(ofs_world *world, tick_phase phase, double dt) {
    if (phase == TICK_BEFORE_UPDATES) {
        ofs_actors_update(world, dt);
    } else if (phase == TICK_AFTER_UPDATES && world->director->running && !world->halted) {
        ofs_separate_actors(world);
        ofs_play_strikes(world, dt);
        deliver_events(world);
    }
}

const system_class *ofs_actor_system(void) {
    static const system_class actors = {
        .register_callbacks = register_callbacks,
        .create = create,
        .destroy = destroy,
        .play = play,
        .version = 1,
        .archive = ofs_actors_archive,
        .hash = ofs_actors_hash,
        .node_destroyed = ofs_actors_forget_node,
    };
    return &actors;
}

ofs_action ofs_actor_call(ofs_world *world, actor_callback callback, uint64_t argument) {
    action_spec spec = {.type = ACTION_CALL, .subject = world->registry.first_actor_callback + callback};
    spec.argument = argument;
    return built(world, ofs_make_action(world, &spec, NULL));
}

void ofs_run_actor_action(ofs_world *world, node_id id, ofs_action action) {
    if (action.id && !world->halted) {
        world->runner->start_run(world, id, open_action(world, action), 0);
    } else {
        ofs_halt_for_memory(world);
    }
}

uint32_t ofs_find_in_arena(ofs_world *world, uint32_t names, const char *name) {
    const char *what = names == NAMES_OF_TEAMS ? "team" : "archetype";
    if (!world || !name) {
        ofs_refuse(world, OFS_ERROR_NAME, "the %s's name is NULL", what);
        return 0;
    }
    uint32_t found = world->actors ? ofs_names_find(&world->actors->names, names, name) : 0;
    if (!found) {
        ofs_refuse(world, OFS_ERROR_NAME, "the arena has no %s \"%s\"", what, name);
    }
    return found;
}

ofs_status ofs_arena_add_team(ofs_world *world, const char *name) {
    if (!name) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a team needs a name");
    }
    actor_system *system = ofs_open_arena(world);
    if (!system) {
        return refusal(world);
    }
    if (ofs_names_find(&system->names, NAMES_OF_TEAMS, name)) {
        return ofs_refuse(world, OFS_ERROR_NAME, "the arena already has a team \"%s\"", name);
    }
    const ofs_allocator *allocator = &world->def.allocator;
    const char *kept = ofs_keep_text(world, name);
    if (!kept || !ARRAY_RESERVE(allocator, system->teams, system->teams.count + 1U) ||
        !ofs_names_put(&system->names, allocator, NAMES_OF_TEAMS, kept, system->teams.count + 1)) {
        return ofs_refuse_for_memory(world);
    }
    system->teams.items[system->teams.count++] = (team){.name = kept};
    return OFS_OK;
}

ofs_status ofs_arena_set_bounds(ofs_world *world, const ofs_rect *bounds) {
    if (bounds && !(bounds->width >= 0 && bounds->height >= 0 && isfinite(bounds->x + bounds->width) &&
                    isfinite(bounds->y + bounds->height))) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the arena's bounds must be finite, and their size not negative");
    }
    actor_system *system = ofs_open_arena(world);
    if (!system) {
        return refusal(world);
    }
    system->has_bounds = bounds;
    system->bounds = bounds ? *bounds : (ofs_rect){0};
    return OFS_OK;
}

ofs_status ofs_arena_roster(ofs_world *world, const char *team, ofs_node *actors, size_t capacity, size_t *count) {
    if (!count || (capacity && !actors)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    uint32_t found = ofs_find_in_arena(world, NAMES_OF_TEAMS, team);
    if (!found) {
        return refusal(world);
    }
    const struct team *side = &world->actors->teams.items[found - 1];
    *count = 0;
    for (uint32_t i = 0; i < side->members.count; i++) {
        if (side->members.items[i].actor && (*count)++ < capacity) {
            actors[*count - 1] = node_handle(world, side->members.items[i].node);
        }
    }
    return OFS_OK;
}
