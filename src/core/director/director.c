// The director's public calls.
#include "director/recipes.h"
#include "director/transition.h"

void ofs_transition_def_init(ofs_transition_def *def, size_t size) {
    const ofs_transition_def defaults = {.size = size, .duration = 1};
    ofs_copy_struct(def, size, &defaults, sizeof defaults);
}

const ofs_transition_info *ofs_catalogue_transition(ofs_transition_type type) {
    return ofs_recipe(type) ? &ofs_recipe(type)->info : NULL;
}

bool ofs_catalogue_has_transition(ofs_profile profile, ofs_transition_type type) {
    const profile_rules *rules = ofs_profile_rules(profile);
    return rules && ofs_recipe(type) && profile_has(rules, ofs_recipe(type)->feature);
}

// Whether the director can retain the node.
static ofs_status check_scene(ofs_world *world, node_id id) {
    if (!id) {
        return refusal(world);
    }
    if (node_at(world, id)->parent && world->def.lenient) {
        return ofs_refuse(world, OFS_ERROR_STATE, "a node that has a parent cannot be run as a scene");
    }
    if (!node_at(world, id)->scene && !world->def.lenient) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the node is not a scene");
    }
    return node_at(world, id)->detaching ? ofs_refuse(world, OFS_ERROR_STATE, "the scene is being destroyed") : OFS_OK;
}

// Checks a def of any release, and fills `whole` from it.
static ofs_status read_transition(ofs_world *world, const ofs_transition_def *def, ofs_transition_def *whole) {
    if (!ACCEPT_DEF(whole, def, ofs_transition_def_init) || !ofs_recipe(whole->type) ||
        (unsigned)whole->orientation > OFS_ORIENTATION_DOWN) {
        return ofs_refuse(
            world, OFS_ERROR_ARGUMENT,
            "a transition needs a def from ofs_transition_def_init(), with a type and an orientation that exist");
    }
    const recipe *recipe = ofs_recipe(whole->type);
    if (ofs_require(world, recipe->feature, recipe->info.name) ||
        ofs_check_seconds(world, whole->duration, "a transition's duration") ||
        (whole->scene.id && check_scene(world, node_to_change(world, whole->scene)))) {
        return refusal(world);
    }
    return OFS_OK;
}

static ofs_status show(ofs_world *world, request_kind kind, ofs_node scene, const ofs_transition_def *transition) {
    node_id id = node_to_change(world, scene);
    ofs_transition_def whole = {0};
    if (!id || (transition && read_transition(world, transition, &whole)) || check_scene(world, id)) {
        return refusal(world);
    }
    if (whole.scene.id == scene.id) {
        return ofs_refuse(world, OFS_ERROR_STATE, "a scene cannot stand for the transition to itself");
    }
    return world->runner->request_scene(world, &(scene_request){kind, id, transition ? &whole : NULL, 0});
}

ofs_status ofs_director_push(ofs_world *world, ofs_node scene, const ofs_transition_def *transition) {
    return show(world, REQUEST_PUSH, scene, transition);
}

ofs_status ofs_director_replace(ofs_world *world, ofs_node scene, const ofs_transition_def *transition) {
    return show(world, REQUEST_REPLACE, scene, transition);
}

ofs_status ofs_director_pop(ofs_world *world) {
    ofs_status status = world_status(world);
    return status ? status : world->runner->request_scene(world, &(scene_request){.kind = REQUEST_POP});
}

ofs_status ofs_director_pop_with(ofs_world *world, const ofs_transition_def *transition) {
    if (world_status(world) || !transition) {
        return ofs_director_pop(world);
    }
    if (!world->rules->transitions_restore_scenes) {
        return ofs_refuse(world, OFS_ERROR_UNSUPPORTED, "pop_scene with a transition does not exist in %s",
                          world->rules->name);
    }
    ofs_transition_def whole = {0};
    if (read_transition(world, transition, &whole)) {
        return refusal(world);
    }
    return world->runner->request_scene(world, &(scene_request){.kind = REQUEST_POP, .transition = &whole});
}

ofs_status ofs_director_pop_to_depth(ofs_world *world, uint32_t depth) {
    ofs_status status = world_status(world);
    if (status || (depth > 0 && (status = ofs_require(world, FEATURE_POP_TO_ROOT, "pop_to_root_scene")))) {
        return status;
    }
    return world->runner->request_scene(world, &(scene_request){.kind = REQUEST_POP_TO_DEPTH, .depth = depth});
}

ofs_status ofs_director_pop_to_root(ofs_world *world) {
    return ofs_director_pop_to_depth(world, 1);
}

static ofs_status set_paused(ofs_world *world, bool paused) {
    ofs_status status = world_status(world);
    if (!status) {
        world->runner->set_pace(world, world->time_scale, paused);
    }
    return status;
}

ofs_status ofs_director_pause(ofs_world *world) {
    return set_paused(world, true);
}

ofs_status ofs_director_resume(ofs_world *world) {
    return set_paused(world, false);
}

ofs_status ofs_director_read(ofs_world *world, ofs_director_state *state, size_t size) {
    if (!world || !state) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    const director *director = world->director;
    ofs_director_state whole = {.depth = director->stack.count, .paused = director->paused, .opacity = 255};
    if (transition_of(world, director->running)) {
        node_refresh(world, director->running);
        const transition *running = transition_of(world, director->running);
        whole.in_transition = true;
        whole.transition_scene = running->def.scene;
        whole.incoming = node_handle(world, running->in);
        whole.outgoing = node_handle(world, node_at(world, running->out)->internal ? 0 : running->out);
        whole.opacity = rgba_of(world, director->running)[ALPHA];
        whole.percent = (float)lanes_clamp(column_at(world, OFS_PROPERTY_POSITION, director->running)->x, 0, 100);
    } else {
        whole.scene = node_handle(world, director->running);
    }
    ofs_copy_struct(state, size, &whole, sizeof whole);
    return OFS_OK;
}
