#include "director/stack.h"

#include "director/transition.h"

void ofs_stage_hold(ofs_world *world, node_id id) {
    if (id && ofs_extras_to_write(world, id)->stage_refs++ == 0) {
        ofs_call_scene_held(world, id, true);
    }
}

void ofs_stage_drop(ofs_world *world, node_id id) {
    if (!id || world->halted || --ofs_extras_to_write(world, id)->stage_refs > 0) {
        return;
    }
    if (!node_at(world, id)->internal) {
        ofs_call_scene_held(world, id, false);
        return;
    }
    const transition *ended = transition_of(world, id);
    ofs_kill_subtree(world, id);
    if (ended) {
        ofs_stage_drop(world, hosts_scene_of(&ended->def));
        ofs_stage_drop(world, ended->in);
        ofs_stage_drop(world, ended->out);
        pool_give(&world->heap, ofs_extras_to_write(world, id)->transition, sizeof *ended);
    }
}

void ofs_stage_assign(ofs_world *world, node_id *place, node_id id) {
    node_id old = *place;
    ofs_stage_hold(world, id);
    *place = id;
    ofs_stage_drop(world, old);
}

void ofs_stack_push(ofs_world *world, node_id id) {
    if (!ARRAY_PUSH(&world->def.allocator, world->director.stack, id)) {
        ofs_halt_for_memory(world);
        return;
    }
    ofs_stage_hold(world, id);
    ofs_extras_to_write(world, id)->stack_refs++;
}

void ofs_stack_pop(ofs_world *world) {
    node_id top = stack_top(world);
    if (top) {
        world->director.stack.count--;
        ofs_extras_to_write(world, top)->stack_refs--;
        ofs_stage_drop(world, top);
    }
}
