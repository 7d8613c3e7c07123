// Making and destroying a world.
#include "action/store.h"
#include "actor/actors.h"
#include "clip/clips.h"
#include "director/transition.h"
#include "runner/cocos/cocos.h"
#include "runner/exact/exact.h"
#include "runner/playbacks.h"
#include "world/parts.h"

// The state of the layers that every world has.
typedef struct layers {
    node_store nodes;
    frame_store frames;
    update_list updates;
    action_store actions;
    director director;
    playback_store playbacks;
} layers;

static const ofs_world_def default_def = {
    .size = sizeof(ofs_world_def),
    .fps = 60,
    .width = 480,
    .height = 320,
    .work_limit = 1000000,
};

const char *ofs_version(void) {
    return OFS_VERSION_TEXT;
}

void ofs_world_def_init(ofs_world_def *def, size_t size) {
    ofs_world_def defaults = default_def;
    defaults.size = size;
    ofs_copy_struct(def, size, &defaults, sizeof defaults);
}

// A def of an earlier release gets the defaults of the fields that it lacks.
static ofs_world_def whole_def(const ofs_world_def *def) {
    ofs_world_def whole;
    (void)ACCEPT_DEF(&whole, def, ofs_world_def_init);
    return whole;
}

static const char *window_problem(float width, float height) {
    bool ok = width >= 0 && height >= 0 && width <= FLT_MAX && height <= FLT_MAX;
    return ok ? NULL : "the window's size must be finite and not negative";
}

const char *ofs_world_def_problem(const ofs_world_def *def) {
    if (!def) {
        return NULL;
    }
    ofs_world_def whole;
    if (def->size < SIZE_THROUGH(ofs_world_def, allocator) || !ACCEPT_DEF(&whole, def, ofs_world_def_init)) {
        return "the def's size is wrong: fill it with ofs_world_def_init() first";
    }
    if (!ofs_profile_rules(def->profile)) {
        return "there is no such profile";
    }
    if (!ofs_kernels_for(def->vector_path)) {
        return "this build or this processor lacks the vector path";
    }
    if (!(def->fps >= 0.001 && def->fps <= 1e6)) {
        return "fps must be from 0.001 to 1000000";
    }
    if (window_problem(def->width, def->height)) {
        return window_problem(def->width, def->height);
    }
    if (!def->allocator.allocate != !def->allocator.release) {
        return "an allocator needs both of its functions";
    }
    return NULL;
}

// With no globals and no clock, its address is all that tells a world from the others.
static uint32_t salt_of(const ofs_world *world) {
    return (uint32_t)(((uint64_t)(uintptr_t)world * 0x9E3779B97F4A7C15U) >> 32);
}

bool ofs_init_world_contents(ofs_world *world, const ofs_world_def *def) {
    world->def = *def;
    world->rules = ofs_profile_rules(def->profile);
    world->runner = world->rules->exact_time ? ofs_exact_runner() : ofs_cocos_runner();
    world->kernels = ofs_kernels_for(def->vector_path);
    world->salt = def->handle_salt ? (uint32_t)def->handle_salt : salt_of(world);
    world->random = pcg32_seeded(def->seed);
    world->pool.allocator = &world->def.allocator;
    layers *own = new_system_state(world, sizeof *own);
    if (!own) {
        return false;
    }
    world->nodes = &own->nodes;
    world->frames = &own->frames;
    world->updates = &own->updates;
    world->actions = &own->actions;
    world->director = &own->director;
    world->playbacks = &own->playbacks;
    world->nodes->no_extras.scale_z = 1;
    if (!world->runner->system.create(world)) {
        return false;
    }
    world->runner->set_pace(world, 1, false);
    // Slot 0 is never alive. It has values all the same, so that a null link can be followed without a test.
    return ofs_add_node_slots(world, 1);
}

static void free_layers(ofs_world *world) {
    const ofs_allocator *allocator = &world->def.allocator;
    ofs_node_store_destroy(world);
    ofs_action_store_destroy(world);
    ofs_playback_store_destroy(world);
    ARRAY_FREE(allocator, world->frames->frames);
    ofs_names_destroy(&world->frames->names, allocator);
    ARRAY_FREE(allocator, world->updates->entries);
    ARRAY_FREE(allocator, world->director->stack);
}

void ofs_free_world_contents(ofs_world *world) {
    const ofs_allocator *allocator = &world->def.allocator;
    CALL_SYSTEMS(world, destroy, world)
    if (world->nodes) {
        free_layers(world);
    }
    ofs_release(allocator, world->arguments.entries, world->arguments.capacity * sizeof(argument_count));
    ofs_names_destroy(&world->timers, allocator);
    ofs_pool_destroy(&world->pool);
}

const system_class *ofs_system_for(const ofs_world *world, system_slot slot) {
    const system_class *const systems[SYSTEM_COUNT] = {
        [SYSTEM_RUNNER] = &world->runner->system,
        [SYSTEM_ACTORS] = ofs_actor_system(),
        [SYSTEM_CLIPS] = ofs_clip_system(),
    };
    return systems[slot];
}

// A restore can change the profile, so every world has the callbacks of the engines' runner.
static bool register_callbacks(ofs_world *world) {
    bool ok = ofs_register_transition_callbacks(world);
    for (system_slot slot = 0; slot < SYSTEM_COUNT && ok; slot++) {
        const system_class *system = slot == SYSTEM_RUNNER ? &ofs_cocos_runner()->system : ofs_system_for(world, slot);
        ok = !system->register_callbacks || system->register_callbacks(world);
    }
    return ok;
}

ofs_status ofs_world_create(const ofs_world_def *def, ofs_world **result) {
    if (!result) {
        return OFS_ERROR_ARGUMENT;
    }
    *result = NULL;
    if (ofs_world_def_problem(def)) {
        return OFS_ERROR_ARGUMENT;
    }
    const ofs_world_def whole = whole_def(def);
    ofs_world *world = ofs_allocate(&whole.allocator, sizeof *world);
    if (!world) {
        return OFS_ERROR_MEMORY;
    }
    memset(world, 0, sizeof *world);
    if (!ofs_init_world_contents(world, &whole) || !register_callbacks(world)) {
        ofs_world_destroy(world);
        return OFS_ERROR_MEMORY;
    }
    *result = world;
    return OFS_OK;
}

ofs_status ofs_world_read_def(const ofs_world *world, ofs_world_def *def, size_t size) {
    if (!world || !def) {
        return OFS_ERROR_ARGUMENT;
    }
    ofs_world_def own = world->def;
    own.size = size;
    ofs_copy_struct(def, size, &own, sizeof own);
    return OFS_OK;
}

ofs_status ofs_world_set_window(ofs_world *world, float width, float height) {
    if (world_status(world) || window_problem(width, height)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s", world_status(world) ? "" : window_problem(width, height));
    }
    world->def.width = width;
    world->def.height = height;
    return OFS_OK;
}

ofs_status ofs_world_destroy(ofs_world *world) {
    if (!world) {
        return OFS_OK;
    }
    if (world->callback_depth) {
        return ofs_refuse(world, OFS_ERROR_STATE, "a world cannot be destroyed from inside a callback");
    }
    const ofs_allocator allocator = world->def.allocator;
    ofs_release_arguments(world, &world->arguments);
    ofs_free_world_contents(world);
    ofs_free_texts(world);
    ARRAY_FREE(&allocator, world->lasting.snapshot);
    ARRAY_FREE(&allocator, world->lasting.changed_nodes);
    ARRAY_FREE(&allocator, world->registry.user_functions);
    ARRAY_FREE(&allocator, world->registry.listeners);
    ofs_names_destroy(&world->registry.names, &allocator);
    ofs_release(&allocator, world, sizeof *world);
    return OFS_OK;
}
