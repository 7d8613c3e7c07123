#include "director/stack.h"

#include "director/transition.h"
#include "scene/tree.h"

void ofs_retain_scene(ofs_world *world, node_id id) {
    if (id && ofs_extras_to_write(world, id)->director_refs++ == 0) {
        ofs_call_scene_held(world, id, true);
    }
}

void ofs_release_scene(ofs_world *world, node_id id) {
    if (!id || world->halted || --ofs_extras_to_write(world, id)->director_refs > 0) {
        return;
    }
    if (!node_at(world, id)->internal) {
        ofs_call_scene_held(world, id, false);
        return;
    }
    const transition *ended = transition_of(world, id);
    ofs_kill_subtree(world, id);
    if (ended) {
        ofs_release_scene(world, hosts_scene_of(&ended->def));
        ofs_release_scene(world, ended->in);
        ofs_release_scene(world, ended->out);
        pool_give(&world->pool, ofs_extras_to_write(world, id)->transition, sizeof *ended);
    }
}

void ofs_assign_scene(ofs_world *world, node_id *place, node_id id) {
    node_id old = *place;
    ofs_retain_scene(world, id);
    *place = id;
    ofs_release_scene(world, old);
}

void ofs_stack_push(ofs_world *world, node_id id) {
    if (!ARRAY_PUSH(&world->def.allocator, world->director->stack, id)) {
        ofs_halt_for_memory(world);
        return;
    }
    ofs_retain_scene(world, id);
    ofs_extras_to_write(world, id)->stack_refs++;
}

void ofs_stack_pop(ofs_world *world) {
    node_id top = stack_top(world);
    if (top) {
        world->director->stack.count--;
        ofs_extras_to_write(world, top)->stack_refs--;
        ofs_release_scene(world, top);
    }
}
