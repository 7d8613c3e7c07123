#include "runner/exact/scene_switch.h"

#include "director/stack.h"
#include "director/transition.h"
#include "scene/orbit.h"
#include "scene/tree.h"

static const ofs_property posed[POSE_SIZE] = {OFS_PROPERTY_POSITION, OFS_PROPERTY_SCALE, OFS_PROPERTY_ROTATION,
                                              OFS_PROPERTY_ANCHOR};

static pose take_pose(ofs_world *world, node_id scene) {
    pose pose = {.visible = node_at(world, scene)->visible};
    node_refresh(world, scene);
    for (int i = 0; i < POSE_SIZE; i++) {
        pose.values[i] = ofs_property_get(world, scene, posed[i]);
    }
    return pose;
}

static void restore_pose(ofs_world *world, node_id scene, const pose *pose) {
    for (int i = 0; i < POSE_SIZE; i++) {
        if (pose->written & CHANNEL(posed[i])) {
            ofs_property_set(world, scene, posed[i], pose->values[i]);
        }
    }
    ofs_set_visible(world, scene, pose->visible);
    if (pose->written & CHANNEL_ORBIT) {
        ofs_clear_orbit(world, scene);
    }
}

static void add_step(ofs_world *world, scene_step step) {
    if (!ARRAY_PUSH(&world->def.allocator, world->exact->scene_steps, step)) {
        ofs_halt_for_memory(world);
    } else if (step.scene) {
        ofs_retain_scene(world, step.scene);
    }
}

// How many scenes of the stack the request leaves in place.
static uint32_t kept_by(const scene_request *request, uint32_t depth) {
    if (request->kind == REQUEST_POP_TO_DEPTH) {
        return request->depth < depth ? request->depth : depth;
    }
    return request->kind == REQUEST_PUSH || depth == 0 ? depth : depth - 1;
}

ofs_status ofs_exact_request_scene(ofs_world *world, const scene_request *request) {
    uint32_t depth = world->director->stack.count;
    uint32_t kept = kept_by(request, depth);
    if (!request->scene && depth == 0 && (request->kind == REQUEST_POP || request->depth > 0)) {
        return ofs_refuse(world, OFS_ERROR_STATE, "there is no scene to pop");
    }
    if (!request->scene && kept == depth) {
        return OFS_OK;
    }
    scene_step change = {.scene = request->scene, .has_transition = request->transition};
    if (!request->scene && kept > 0) {
        change.scene = world->director->stack.items[kept - 1];
    }
    if (request->transition && !change.scene) {
        return ofs_refuse(world, OFS_ERROR_STATE, "the last scene cannot be popped with a transition");
    }
    if (request->transition && change.scene == stack_top(world)) {
        return ofs_refuse_transition_to_self(world);
    }
    if (request->transition) {
        change.transition = *request->transition;
        ofs_retain_scene(world, hosts_scene_of(&change.transition));
    }
    add_step(world, change);
    while (world->director->stack.count > kept) {
        node_id leaving = stack_top(world);
        if (extras_of(world, node_at(world, leaving))->stack_refs == 1 && leaving != request->scene) {
            add_step(world, (scene_step){.scene = leaving, .is_cleanup = true});
        }
        ofs_stack_pop(world);
    }
    if (request->scene) {
        ofs_stack_push(world, request->scene);
    }
    return world->halted;
}

void ofs_exact_finish_transition(ofs_world *world, node_id transition_node) {
    const transition *running = transition_of(world, transition_node);
    world->runner->stop_all(world, transition_node);
    restore_pose(world, running->out, &running->out_pose);
    restore_pose(world, running->in, &running->in_pose);
    ofs_retain_scene(world, transition_node);
    ofs_assign_scene(world, &world->director->running, running->in);
    if (hosts_scene_of(&running->def)) {
        ofs_exit_whole(world, hosts_scene_of(&running->def));
        ofs_deliver_hook(world, hosts_scene_of(&running->def), OFS_HOOK_CLEANUP);
    }
    ofs_deliver_hook(world, running->out, OFS_HOOK_EXIT);
    ofs_deliver_hook(world, running->in, OFS_HOOK_ENTER_TRANSITION_DID_FINISH);
    if (running->cleans_out) {
        ofs_deliver_hook(world, running->out, OFS_HOOK_CLEANUP);
    }
    ofs_release_scene(world, transition_node);
}

// The next of the scenes that the change under way took off the stack, with its reference; or 0.
static node_id take_cleanup(ofs_world *world) {
    exact_state *exact = world->exact;
    bool any = exact->next_scene_step < exact->scene_steps.count &&
               exact->scene_steps.items[exact->next_scene_step].is_cleanup;
    return any ? exact->scene_steps.items[exact->next_scene_step++].scene : 0;
}

static void begin_transition(ofs_world *world, const scene_step *change) {
    node_id leaving = take_cleanup(world);
    node_id transition_node = ofs_new_transition(world, &change->transition, change->scene);
    if (!transition_node) {
        return;
    }
    transition *fresh = transition_of(world, transition_node);
    fresh->cleans_out = leaving;
    ofs_release_scene(world, leaving);
    ofs_assign_scene(world, &world->director->running, transition_node);
    ofs_enter_whole(world, transition_node);
    if (hosts_scene_of(&fresh->def)) {
        ofs_enter_whole(world, hosts_scene_of(&fresh->def));
    }
    ofs_deliver_hook(world, fresh->out, OFS_HOOK_EXIT_TRANSITION_DID_START);
    ofs_deliver_hook(world, fresh->in, OFS_HOOK_ENTER);
    fresh->out_pose = take_pose(world, fresh->out);
    fresh->in_pose = take_pose(world, fresh->in);
    ofs_play_recipe(world, transition_node);
}

static void cut_to(ofs_world *world, node_id scene) {
    if (world->director->running) {
        ofs_exit_whole(world, world->director->running);
    }
    for (node_id leaving = take_cleanup(world); leaving; leaving = take_cleanup(world)) {
        ofs_deliver_hook(world, leaving, OFS_HOOK_CLEANUP);
        ofs_release_scene(world, leaving);
    }
    ofs_assign_scene(world, &world->director->running, scene);
    if (scene) {
        ofs_enter_whole(world, scene);
    }
}

void ofs_change_scene(ofs_world *world) {
    exact_state *exact = world->exact;
    if (transition_of(world, world->director->running)) {
        ofs_exact_finish_transition(world, world->director->running);
    }
    const scene_step change = exact->scene_steps.items[exact->next_scene_step++];
    if (change.has_transition) {
        begin_transition(world, &change);
    } else {
        cut_to(world, change.scene);
    }
    ofs_release_scene(world, change.scene);
    ofs_release_scene(world, hosts_scene_of(&change.transition));
    if (exact->next_scene_step == exact->scene_steps.count) {
        exact->next_scene_step = exact->scene_steps.count = 0;
    }
}
