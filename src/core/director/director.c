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

static ofs_status check_transition(ofs_world *world, const ofs_transition_def *def) {
    if (def->size != sizeof *def || !ofs_recipe(def->type) || (unsigned)def->orientation > OFS_ORIENTATION_DOWN) {
        return ofs_refuse(
            world, OFS_ERROR_ARGUMENT,
            "a transition needs a def from ofs_transition_def_init(), with a type and an orientation that exist");
    }
    const recipe *recipe = ofs_recipe(def->type);
    ofs_status status = ofs_require(world, recipe->feature, recipe->info.name);
    return status ? status : ofs_check_seconds(world, def->duration, "a transition's duration");
}

static ofs_status show(ofs_world *world, request_kind kind, ofs_node scene, const ofs_transition_def *transition) {
    node_id id = node_to_change(world, scene);
    if (!id || (transition && check_transition(world, transition))) {
        return refusal(world);
    }
    if (node_at(world, id)->parent && world->def.lenient) {
        return ofs_refuse(world, OFS_ERROR_STATE, "a node that has a parent cannot be run as a scene");
    }
    if (!node_at(world, id)->scene && !world->def.lenient) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the node is not a scene");
    }
    if (node_at(world, id)->detaching) {
        return ofs_refuse(world, OFS_ERROR_STATE, "the scene is being destroyed");
    }
    return world->runner->request_scene(world, &(scene_request){kind, id, transition});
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

ofs_status ofs_director_pop_to_root(ofs_world *world) {
    ofs_status status = world_status(world);
    if (status || (status = ofs_require(world, FEATURE_POP_TO_ROOT, "pop_to_root_scene"))) {
        return status;
    }
    return world->runner->request_scene(world, &(scene_request){.kind = REQUEST_POP_TO_ROOT});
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
    const director *director = &world->director;
    ofs_director_state whole = {.depth = director->stack.count, .paused = director->paused, .opacity = 255};
    if (transition_of(world, director->running)) {
        node_refresh(world, director->running);
        const transition *running = transition_of(world, director->running);
        whole.in_transition = true;
        whole.incoming = node_handle(world, running->in);
        whole.outgoing = node_handle(world, node_at(world, running->out)->internal ? 0 : running->out);
        whole.opacity = node_at(world, director->running)->rgba[ALPHA];
        whole.percent = (float)lanes_clamp(column_at(world, OFS_PROPERTY_POSITION, director->running)->x, 0, 100);
    } else {
        whole.scene = node_handle(world, director->running);
    }
    ofs_copy_struct(state, size, &whole, sizeof whole);
    return OFS_OK;
}
