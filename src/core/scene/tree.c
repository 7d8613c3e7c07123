#include "scene/tree.h"

#include "scene/cascade.h"

void ofs_append_child(ofs_world *world, node_id parent, node_id id) {
    node *child = node_at(world, id);
    node_id first = node_at(world, parent)->first_child;
    node_forget_transform_cache(world, id);
    child->parent = parent;
    child->next = 0;
    if (first) {
        child->previous = node_at(world, first)->previous;
        node_at(world, child->previous)->next = id;
        node_at(world, first)->previous = id;
    } else {
        child->previous = node_at(world, parent)->first_child = id;
    }
}

void ofs_unlink_child(ofs_world *world, node_id id) {
    node *child = node_at(world, id);
    node *parent = node_at(world, child->parent);
    if (parent->first_child == id) {
        parent->first_child = child->next;
    } else {
        node_at(world, child->previous)->next = child->next;
    }
    if (parent->first_child) {
        node_at(world, child->next ? child->next : parent->first_child)->previous = child->previous;
    }
    node_forget_transform_cache(world, id);
    child->parent = child->next = child->previous = 0;
}

static uint32_t height_of(ofs_world *world, node_id id) {
    count_turns(world, 1);
    uint32_t below = 0;
    for (node_id child = node_at(world, id)->first_child; child; child = node_at(world, child)->next) {
        uint32_t height = height_of(world, child);
        below = height > below ? height : below;
    }
    return below + !node_at(world, id)->internal; // An actor's hidden child is no level.
}

static ofs_status check_attach(ofs_world *world, node_id id, node_id parent) {
    const node *child = node_at(world, id);
    if (extras_of(world, child)->director_refs && world->def.lenient) {
        return ofs_refuse(world, OFS_ERROR_STATE, "a scene that the director holds cannot be attached to a parent");
    }
    if (child->scene && !world->def.lenient) {
        return ofs_refuse(world, OFS_ERROR_STATE, "a scene cannot be attached to a parent");
    }
    if (child->parent || child->detaching) {
        return ofs_refuse(world, OFS_ERROR_STATE, "the node already has a parent: remove it first");
    }
    uint32_t levels = height_of(world, id);
    for (node_id above = parent; above; above = node_at(world, above)->parent, levels++) {
        if (above == id) {
            return ofs_refuse(world, OFS_ERROR_STATE,
                              "a node cannot be attached to itself or to one of its descendants");
        }
    }
    count_turns(world, levels);
    if (levels > OFS_MAX_TREE_DEPTH) {
        return ofs_refuse(world, OFS_ERROR_LIMIT, "a tree can be at most %d nodes deep", OFS_MAX_TREE_DEPTH);
    }
    return OFS_OK;
}

ofs_status ofs_node_attach(ofs_world *world, ofs_node handle, ofs_node parent_handle) {
    node_id id = node_to_change(world, handle);
    node_id parent_id = id ? node_to_change(world, parent_handle) : 0;
    if (!parent_id || check_attach(world, id, parent_id)) {
        return refusal(world);
    }
    ofs_append_child(world, parent_id, id);
    ofs_note_arrival(world, id);
    // A real game's enter handlers see the values from before the cascade.
    bool cascades_late = follows_script_order(world);
    if (!cascades_late) {
        ofs_cascade_after_attach(world, id);
    }
    node_touch(world, id);
    const node *parent = node_at(world, parent_id);
    if (parent->running) {
        ofs_deliver_hook(world, id, OFS_HOOK_ENTER);
        bool settled = parent->phase >= PHASE_SETTLED || world->rules->attach_always_finishes_entering;
        if (settled && node_at(world, id)->parent == parent_id) {
            ofs_deliver_hook(world, id, OFS_HOOK_ENTER_TRANSITION_DID_FINISH);
        }
    }
    if (cascades_late && node_at(world, id)->parent == parent_id) {
        ofs_cascade_after_attach(world, id);
    }
    return world->halted;
}

static void detach(ofs_world *world, node_id id, bool cleanup) {
    node *node = node_at(world, id);
    node->detaching = true;
    // Under `standard` each node knows which hooks it is owed. From inside a hook, that can be so of its children only.
    if (world->rules->balanced_hooks || node_at(world, node->parent)->running) {
        ofs_exit_whole(world, id);
    }
    if (cleanup) {
        ofs_deliver_hook(world, id, OFS_HOOK_CLEANUP);
    }
    node->detaching = false;
    if (node->parent) {
        ofs_unlink_child(world, id);
        node_touch(world, id);
    }
}

void ofs_remove_node(ofs_world *world, node_id id, bool cleanup) {
    const node *node = node_at(world, id);
    if (node->parent && !node->detaching) {
        detach(world, id, cleanup);
    }
}

ofs_status ofs_node_remove(ofs_world *world, ofs_node handle, bool cleanup) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    if (!node_at(world, id)->parent && world->rules->remove_needs_parent) {
        return ofs_refuse(world, OFS_ERROR_ENGINE_FAULT, "%s crashes when a node that has no parent is removed",
                          world->rules->name);
    }
    ofs_remove_node(world, id, cleanup);
    return world->halted;
}

ofs_status ofs_node_destroy(ofs_world *world, ofs_node handle) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    const node *node = node_at(world, id);
    if (extras_of(world, node)->director_refs) {
        return ofs_refuse(world, OFS_ERROR_STATE, "a scene cannot be destroyed while the director holds it");
    }
    if (!node->detaching) {
        detach(world, id, true);
    } else if (world->rules->balanced_hooks || node->running) {
        ofs_exit_whole(world, id);
    }
    // A hook may have destroyed it already.
    if (node->alive) {
        if (node->parent) {
            ofs_unlink_child(world, id);
        }
        ofs_kill_subtree(world, id);
    }
    return world->halted;
}

ofs_status ofs_node_children(ofs_world *world, ofs_node handle, ofs_node *children, size_t capacity, size_t *count) {
    node_id id = node_to_read(world, handle);
    if (!id) {
        return refusal(world);
    }
    if (!count || (capacity && !children)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    *count = 0;
    for (node_id child = ofs_first_child_in_order(world, id); child; child = node_at(world, child)->next) {
        if (!node_at(world, child)->internal && (*count)++ < capacity) {
            children[*count - 1] = node_handle(world, child);
        }
    }
    count_turns(world, *count);
    return OFS_OK;
}

// The first of the host's nodes among `id` and its later siblings.
static ofs_node skip_internal(const ofs_world *world, node_id id) {
    while (id && node_at(world, id)->internal) {
        id = node_at(world, id)->next;
    }
    return node_handle(world, id);
}

ofs_node ofs_node_parent(ofs_world *world, ofs_node handle) {
    node_id id = node_to_read(world, handle);
    return id ? node_handle(world, node_at(world, id)->parent) : (ofs_node){0};
}

ofs_node ofs_node_first_child(ofs_world *world, ofs_node handle) {
    node_id id = node_to_read(world, handle);
    return id ? skip_internal(world, ofs_first_child_in_order(world, id)) : (ofs_node){0};
}

ofs_node ofs_node_next_sibling(ofs_world *world, ofs_node handle) {
    node_id id = node_to_read(world, handle);
    return id && node_at(world, id)->parent ? skip_internal(world, node_at(world, id)->next) : (ofs_node){0};
}

size_t ofs_node_child_count(ofs_world *world, ofs_node handle) {
    size_t count = 0;
    ofs_node_children(world, handle, NULL, 0, &count);
    return count;
}
