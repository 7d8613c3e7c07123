// The engines' director. A transition is a scene of its own here, which passes its hooks on to the two real ones.
#include "director/recipes.h"
#include "director/stack.h"
#include "director/transition.h"
#include "runner/cocos/cocos.h"
#include "scene/orbit.h"
#include "scene/tree.h"

static void give_hook(ofs_world *world, node_id id, ofs_hook hook) {
    if (!id || world->halted) {
        return;
    }
    ofs_retain_scene(world, id);
    ofs_deliver_hook(world, id, hook);
    const transition *passing = transition_of(world, id);
    give_hook(world, passing ? hosts_scene_of(&passing->def) : 0, hook);
    if (passing && hook == OFS_HOOK_ENTER) {
        give_hook(world, passing->out, OFS_HOOK_EXIT_TRANSITION_DID_START);
        give_hook(world, passing->in, OFS_HOOK_ENTER);
        ofs_play_recipe(world, id);
    } else if (passing && hook == OFS_HOOK_EXIT) {
        if (!ofs_recipe_outlasts_exit(passing->def.type)) {
            ofs_cocos_stop_all(world, id);
        }
        give_hook(world, passing->out, OFS_HOOK_EXIT);
        give_hook(world, passing->in, OFS_HOOK_ENTER_TRANSITION_DID_FINISH);
    } else if (passing && hook == OFS_HOOK_CLEANUP && passing->cleans_out) {
        give_hook(world, passing->out, OFS_HOOK_CLEANUP);
    }
    ofs_release_scene(world, id);
}

// For a scene that is dropped without a scene change.
static void dismiss(ofs_world *world, node_id id, bool starts_exit) {
    ofs_retain_scene(world, id);
    if (node_at(world, id)->running) {
        give_hook(world, starts_exit ? id : 0, OFS_HOOK_EXIT_TRANSITION_DID_START);
        give_hook(world, id, OFS_HOOK_EXIT);
    }
    give_hook(world, id, OFS_HOOK_CLEANUP);
    ofs_release_scene(world, id);
}

static void make_top_pending(ofs_world *world, bool cleans) {
    world->cocos->cleans = cleans;
    ofs_assign_scene(world, &world->cocos->pending, stack_top(world));
}

static void push(ofs_world *world, node_id id) {
    ofs_stack_push(world, id);
    make_top_pending(world, false);
}

static void replace(ofs_world *world, node_id id) {
    const profile_rules *rules = world->rules;
    if (!world->director->running && (rules->early_replace == EARLY_REPLACE_PUSHES || !stack_top(world))) {
        push(world, id);
        return;
    }
    if (rules->replace_cleans_pending && world->cocos->pending) {
        if (world->cocos->pending == id) {
            return;
        }
        dismiss(world, world->cocos->pending, false);
    }
    ofs_stack_pop(world);
    ofs_stack_push(world, id);
    make_top_pending(world, true);
}

static void pop(ofs_world *world) {
    ofs_stack_pop(world);
    if (stack_top(world)) {
        make_top_pending(world, true);
    } else {
        world->cocos->ending = true;
    }
}

static void pop_to_depth(ofs_world *world, uint32_t depth) {
    bool twice = world->rules->pop_to_root_exits_twice;
    world->cocos->ending |= depth == 0;
    if (depth == 0 || world->director->stack.count <= depth) {
        return;
    }
    if (!twice && stack_top(world) == world->director->running) {
        ofs_stack_pop(world);
    }
    while (world->director->stack.count > depth && spend_work(world, 1)) {
        dismiss(world, stack_top(world), twice);
        ofs_stack_pop(world);
    }
    make_top_pending(world, !twice);
}

static ofs_status check_request(ofs_world *world, const scene_request *request) {
    const profile_rules *rules = world->rules;
    node_id running = world->director->running;
    if (request->kind == REQUEST_POP_TO_DEPTH && request->depth == 0) {
        return OFS_OK;
    }
    bool is_pending = rules->replace_cleans_pending && !request->transition && request->scene == world->cocos->pending;
    bool needs_top = request->kind == REQUEST_POP || (request->kind == REQUEST_REPLACE && !is_pending);
    if (world->cocos->ending && !stack_top(world) && needs_top) {
        return ofs_refuse(world, OFS_ERROR_ENGINE_FAULT,
                          "%s crashes on this scene change after the last scene is popped", rules->name);
    }
    bool replaces_early = request->kind == REQUEST_REPLACE && rules->early_replace == EARLY_REPLACE_ASSERTS;
    if (!running && !request->scene && (request->kind == REQUEST_POP_TO_DEPTH || stack_top(world)) &&
        ofs_survive_assertion(world, "a scene is popped before the first scene is running")) {
        return OFS_OK;
    }
    if (!running && (!request->scene || replaces_early || (request->transition && rules->transition_needs_scene))) {
        return ofs_refuse(world, OFS_ERROR_ENGINE_FAULT,
                          "%s asserts or crashes on this scene change before the first scene is running", rules->name);
    }
    if (request->transition && request->scene == running) {
        return ofs_refuse_transition_to_self(world);
    }
    if (request->transition && transition_of(world, running) &&
        transition_of(world, running)->nesting >= MAX_NESTED_TRANSITIONS) {
        return ofs_refuse(world, OFS_ERROR_LIMIT, "at most %d transitions can interrupt one another",
                          MAX_NESTED_TRANSITIONS);
    }
    return OFS_OK;
}

ofs_status ofs_cocos_request_scene(ofs_world *world, const scene_request *request) {
    if (world->cocos->ended) {
        return OFS_OK; // No tick will carry it out.
    }
    if (check_request(world, request)) {
        return refusal(world);
    }
    node_id id = request->transition ? ofs_new_transition(world, request->transition, request->scene) : request->scene;
    if (id) {
        ofs_retain_scene(world, id);
        (request->kind == REQUEST_PUSH ? push : replace)(world, id);
        ofs_release_scene(world, id);
    } else if (request->kind == REQUEST_POP) {
        pop(world);
    } else if (request->kind == REQUEST_POP_TO_DEPTH) {
        pop_to_depth(world, request->depth);
    }
    return world->halted;
}

static void on_transition_timer(ofs_world *world, const ofs_call *call, void *context) {
    (void)context;
    node_id transition_node = ofs_node_index(call->node);
    transition *ending = transition_of(world, transition_node);
    if (!ending || !call->timer || world->rules->exact_time) {
        return; // Only a forged snapshot can arrange that.
    }
    ofs_retain_scene(world, transition_node);
    ofs_cocos_unschedule(world, transition_node, call->timer);
    ending->cleans_out = world->cocos->cleans;
    replace(world, ending->in);
    ofs_set_visible(world, ending->out, true);
    ofs_release_scene(world, transition_node);
}

bool ofs_cocos_register_callbacks(ofs_world *world) {
    world->registry.on_transition_timer = ofs_register_internal(world, "transition timer", on_transition_timer);
    return world->registry.on_transition_timer;
}

static void put_back(ofs_world *world, node_id scene, bool visible) {
    ofs_set_visible(world, scene, visible);
    ofs_set_position(world, scene, 0, 0);
    ofs_set_scale(world, scene, 1);
    ofs_set_rotation(world, scene, 0);
    ofs_clear_orbit(world, scene);
}

void ofs_cocos_finish_transition(ofs_world *world, node_id transition_node) {
    put_back(world, transition_of(world, transition_node)->in, true);
    put_back(world, transition_of(world, transition_node)->out, false);
    ofs_cocos_schedule(world, transition_node, &(ofs_timer_def){.name = "", .repeat = OFS_REPEAT_FOREVER},
                       world->registry.on_transition_timer);
}

static void change_scene(ofs_world *world) {
    director *director = world->director;
    bool from_transition = transition_of(world, director->running);
    if (!transition_of(world, world->cocos->pending)) {
        give_hook(world, director->running, OFS_HOOK_EXIT_TRANSITION_DID_START);
        give_hook(world, director->running, OFS_HOOK_EXIT);
        give_hook(world, world->cocos->cleans ? director->running : 0, OFS_HOOK_CLEANUP);
    }
    ofs_assign_scene(world, &director->running, world->cocos->pending);
    ofs_assign_scene(world, &world->cocos->pending, 0);
    if (!from_transition) {
        give_hook(world, director->running, OFS_HOOK_ENTER);
        give_hook(world, director->running, OFS_HOOK_ENTER_TRANSITION_DID_FINISH);
    }
}

static void draw(ofs_world *world, node_id id) {
    const transition *passing = transition_of(world, id);
    if (!passing) {
        ofs_draw(world, id);
        return;
    }
    drawing drawing = passing->drawing;
    if (drawing != DRAWS_NEITHER && drawing != DRAWS_IN) {
        draw(world, passing->out);
    }
    if (drawing == DRAWS_BOTH || drawing == DRAWS_IN ||
        (drawing == DRAWS_IN_ONCE_SHOWN && node_at(world, id)->visible)) {
        draw(world, passing->in);
    }
}

static void draw_running_scene(ofs_world *world) {
    if (node_at(world, world->director->running)->running || !world->rules->drawing_needs_enter) {
        draw(world, world->director->running);
    }
}

void ofs_cocos_change_and_draw(ofs_world *world) {
    if (world->cocos->pending && !world->halted) {
        change_scene(world);
    }
    draw_running_scene(world);
    if (world->registry.listeners.count) {
        ofs_call_draw(world);
        draw_running_scene(world); // What the listeners have added.
    }
}

void ofs_cocos_end_director(ofs_world *world) {
    node_id running = world->director->running;
    give_hook(world, world->rules->end_starts_exit ? running : 0, OFS_HOOK_EXIT_TRANSITION_DID_START);
    give_hook(world, running, OFS_HOOK_EXIT);
    give_hook(world, running, OFS_HOOK_CLEANUP);
    ofs_assign_scene(world, &world->director->running, 0);
    ofs_assign_scene(world, &world->cocos->pending, 0);
    world->cocos->ended = true;
}
