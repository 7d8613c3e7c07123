// The lifecycle hooks, and pausing. A hook may rearrange the tree, so nothing is assumed to be as it was before one.
#include "scene/tree.h"

static bool is_hosts(const ofs_world *world, node_id id) {
    return node_at(world, id)->alive && !node_at(world, id)->internal;
}

void ofs_call_hook(ofs_world *world, node_id id, ofs_hook hook) {
    if (world->registry.on_hook && is_hosts(world, id) && ofs_begin_callback(world)) {
        world->registry.on_hook(world, node_handle(world, id), hook, world->registry.hook_context);
        world->callback_depth--;
    }
    CALL_LISTENERS(is_hosts(world, id), hook, world, node_handle(world, id), hook)
}

void ofs_call_hook_after_children(ofs_world *world, node_id id, ofs_hook hook) {
    CALL_LISTENERS(is_hosts(world, id), hook_after_children, world, node_handle(world, id), hook)
}

void ofs_call_scene_held(ofs_world *world, node_id id, bool held) {
    CALL_LISTENERS(is_hosts(world, id), scene_held, world, node_handle(world, id), held)
}

void ofs_drop_activity(ofs_world *world, node_id id) {
    CALL_SYSTEMS(world, node_cleaned_up, world, id)
    ofs_drop_update(world, id);
}

static void set_running(ofs_world *world, node_id id, bool running) {
    node *node = node_at(world, id);
    node->running = running && node->alive;
    if (running && !world->rules->balanced_hooks) {
        node->paused = false;
    }
    CALL_SYSTEMS(world, node_paused, world, id, !running)
    node_touch(world, id);
}

// Under `standard` a node skips a hook that it has had, and first gets any that it has missed. False if it skips it.
static bool give_balanced(ofs_world *world, node_id id, ofs_hook hook) {
    node *node = node_at(world, id);
    if (hook == OFS_HOOK_ENTER) {
        bool due = node->phase == PHASE_OUT && !node->detaching;
        if (due) {
            node->phase = PHASE_ENTERED;
            set_running(world, id, true);
            ofs_call_hook(world, id, hook);
        }
        return due;
    }
    bool given = false;
    // A phase has the number of the hook that comes next.
    while (node->phase != PHASE_OUT && node->phase <= (unsigned)hook) {
        ofs_hook next = (ofs_hook)node->phase;
        node->phase = next == OFS_HOOK_EXIT ? PHASE_OUT : (next + 1U) & 3U;
        if (next == OFS_HOOK_EXIT) {
            set_running(world, id, false);
        }
        ofs_call_hook(world, id, next);
        given |= next == hook;
        if (next != hook) {
            ofs_call_hook_after_children(world, id, next);
        }
    }
    return given;
}

// The engines give every hook that is asked for, and act on it afterwards.
static void give_plain(ofs_world *world, node_id id, ofs_hook hook) {
    ofs_call_hook(world, id, hook);
    if (hook == OFS_HOOK_EXIT || (hook == OFS_HOOK_ENTER && !follows_script_order(world))) {
        set_running(world, id, hook == OFS_HOOK_ENTER);
    }
    if (hook == OFS_HOOK_ENTER || hook == OFS_HOOK_ENTER_TRANSITION_DID_FINISH) {
        node_at(world, id)->phase = hook == OFS_HOOK_ENTER ? PHASE_ENTERED : PHASE_SETTLED;
    }
}

static bool reaches_child(const ofs_world *world, node_id parent_id, node_id id, ofs_hook hook) {
    const node *parent = node_at(world, parent_id);
    const node *child = node_at(world, id);
    if (child->parent != parent_id) {
        return false;
    }
    if (hook == OFS_HOOK_ENTER) {
        return (parent->running || follows_script_order(world)) &&
               !(child->running && world->rules->enter_skips_running_children);
    }
    return hook != OFS_HOOK_EXIT || !parent->running;
}

// False if the node skips it.
static bool give(ofs_world *world, node_id id, ofs_hook hook) {
    if (hook == OFS_HOOK_CLEANUP) {
        ofs_call_hook(world, id, hook);
        ofs_drop_activity(world, id);
        CALL_SYSTEMS(world, deliver_news, world)
    } else if (world->rules->balanced_hooks) {
        return give_balanced(world, id, hook);
    } else {
        give_plain(world, id, hook);
    }
    return true;
}

static void finish_hook(ofs_world *world, node_id id, ofs_hook hook) {
    if (hook == OFS_HOOK_ENTER && follows_script_order(world)) {
        set_running(world, id, true);
    }
    ofs_call_hook_after_children(world, id, hook);
}

// The last child first, so that they come off the stack in order.
static void push_children(ofs_world *world, node_id parent) {
    node_id first = ofs_first_child_in_order(world, parent);
    for (node_id child = first; child; child = child == first ? 0 : child) {
        child = node_at(world, child)->previous;
        if (!ARRAY_PUSH(&world->def.allocator, world->nodes->walk, ((family_link){parent, child}))) {
            ofs_halt_for_memory(world);
            return;
        }
    }
}

static void visit(ofs_world *world, node_id id, ofs_hook hook) {
    count_turns(world, TURNS_PER_UNIT_OF_WORK);
    bool needs_finish = give(world, id, hook) && (world->registry.listeners.count || world->def.lenient);
    if (needs_finish && !ARRAY_PUSH(&world->def.allocator, world->nodes->walk, ((family_link){id, 0}))) {
        ofs_halt_for_memory(world);
    }
    push_children(world, id);
}

// Not by recursion: hooks nest, and each could walk the deepest tree.
void ofs_deliver_hook(ofs_world *world, node_id id, ofs_hook hook) {
    if (hook == OFS_HOOK_EXIT_TRANSITION_DID_START && !profile_has(world->rules, FEATURE_EXIT_START_HOOK)) {
        return;
    }
    uint32_t bottom = world->nodes->walk.count;
    visit(world, id, hook);
    while (world->nodes->walk.count > bottom) {
        family_link next = world->nodes->walk.items[--world->nodes->walk.count];
        if (!world->halted && !next.child) {
            finish_hook(world, next.parent, hook);
        } else if (!world->halted && reaches_child(world, next.parent, next.child, hook)) {
            visit(world, next.child, hook);
        }
    }
}

ofs_status ofs_node_send_hook(ofs_world *world, ofs_node handle, ofs_hook hook) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    if (!ofs_hook_name(hook)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "there is no hook %d", (int)hook);
    }
    ofs_deliver_hook(world, id, hook);
    return world->halted;
}

ofs_status ofs_node_cleanup(ofs_world *world, ofs_node handle) {
    return ofs_node_send_hook(world, handle, OFS_HOOK_CLEANUP);
}

void ofs_enter_whole(ofs_world *world, node_id id) {
    ofs_deliver_hook(world, id, OFS_HOOK_ENTER);
    ofs_deliver_hook(world, id, OFS_HOOK_ENTER_TRANSITION_DID_FINISH);
}

void ofs_exit_whole(ofs_world *world, node_id id) {
    ofs_deliver_hook(world, id, OFS_HOOK_EXIT_TRANSITION_DID_START);
    ofs_deliver_hook(world, id, OFS_HOOK_EXIT);
}

static ofs_status set_paused(ofs_world *world, ofs_node handle, bool paused) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    node_at(world, id)->paused = paused;
    CALL_SYSTEMS(world, node_paused, world, id, paused)
    node_touch(world, id);
    return world->halted;
}

ofs_status ofs_node_pause(ofs_world *world, ofs_node handle) {
    return set_paused(world, handle, true);
}

ofs_status ofs_node_resume(ofs_world *world, ofs_node handle) {
    return set_paused(world, handle, false);
}
