#include "director/transition.h"

#include "director/stack.h"
#include "scene/tree.h"

// The transition node that a recipe's callback is for. In the engines its actions can outlive it.
static node_id transition_node_of(ofs_world *world, const ofs_call *call) {
    node_id id = node_find(world, (ofs_node){call->argument});
    if (!transition_of(world, id)) {
        ofs_engine_crashes(world, (ofs_node){0}, "a transition that was replaced", "comes to its end");
        return 0;
    }
    return id;
}

static void on_finish(ofs_world *world, const ofs_call *call, void *context) {
    (void)context;
    node_id id = transition_node_of(world, call);
    if (id) {
        world->runner->finish_transition(world, id);
    }
}

static void on_swap(ofs_world *world, const ofs_call *call, void *context) {
    (void)context;
    const transition *running = transition_of(world, transition_node_of(world, call));
    if (running) {
        ofs_set_visible(world, running->in, true);
        ofs_set_visible(world, running->out, false);
    }
}

static void on_switch(ofs_world *world, const ofs_call *call, void *context) {
    (void)context;
    transition *running = transition_of(world, transition_node_of(world, call));
    if (running) {
        running->drawing = DRAWS_IN;
    }
}

bool ofs_register_transition_callbacks(ofs_world *world) {
    world->registry.on_finish = ofs_register_internal(world, "transition finish", on_finish);
    world->registry.on_swap = ofs_register_internal(world, "transition swap", on_swap);
    world->registry.on_switch = ofs_register_internal(world, "transition switch", on_switch);
    return world->registry.on_finish && world->registry.on_swap && world->registry.on_switch;
}

static node_id new_internal_node(ofs_world *world) {
    node_id id = ofs_new_node(world);
    if (!id) {
        ofs_halt_for_memory(world);
        return 0;
    }
    node_at(world, id)->internal = true;
    return id;
}

node_id ofs_new_transition(ofs_world *world, const ofs_transition_def *def, node_id in) {
    node_id out = world->director->running ? world->director->running : new_internal_node(world);
    node_id transition_node = new_internal_node(world);
    pool_ref ref = take_or_halt(world, sizeof(transition));
    if (world->halted) {
        return 0;
    }
    const transition *inner = transition_of(world, out);
    *(transition *)pool_at(&world->pool, ref) =
        (transition){.def = *def, .in = in, .out = out, .nesting = inner ? inner->nesting + 1 : 0};
    ofs_extras_to_write(world, transition_node)->transition = ref;
    ofs_retain_scene(world, in);
    ofs_retain_scene(world, out);
    ofs_retain_scene(world, hosts_scene_of(def));
    if (!world->director->running && world->rules->stand_in_scene_enters) {
        ofs_deliver_hook(world, out, OFS_HOOK_ENTER);
    }
    return world->halted ? 0 : transition_node;
}

ofs_status ofs_refuse_transition_to_self(ofs_world *world) {
    return ofs_refuse(world, OFS_ERROR_STATE, "a transition cannot lead from a scene to the same scene");
}
