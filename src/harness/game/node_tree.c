#include "game/node.h"

#include <stdlib.h>

void ofs_cc_node_count_visits(cc_node *node, int64_t change) {
    for (; node && change; node = node->parent) {
        node->visit_count = (uint32_t)(node->visit_count + change);
    }
}

static void set_parent(cc_node *child, cc_node *parent) {
    ofs_cc_node_count_visits(child->parent, -(int64_t)child->visit_count);
    child->parent = parent;
    ofs_cc_node_count_visits(parent, child->visit_count);
    child->ref.game->tree_changes++;
}

static bool can_adopt(const cc_node *node, const cc_node *child) {
    game *game = node->ref.game;
    if (!child) {
        ofs_game_crash(game, "the child is nil, which crashes the engine");
        return false;
    }
    for (const cc_node *above = node; above; above = above->parent) {
        if (above == child) {
            ofs_game_crash(game, "a node cannot be its own descendant");
            return false;
        }
    }
    return !node->ref.destroyed && !child->ref.destroyed;
}

void ofs_cc_node_insert_child(cc_node *node, cc_node *child) {
    if (!can_adopt(node, child)) {
        return;
    }
    ofs_ref_retain(child);
    if (child->parent) {
        // A release build goes on with a node that has two parents, which a tree cannot have.
        ofs_game_warn(node->ref.game, "the child already has a parent, which the engine asserts against; it is moved");
        ofs_cc_node_erase_child(child->parent, child, false);
    }
    if (child->parent) {
        ofs_ref_release(child);
        return;
    }
    set_parent(child, node);
    if (!SET_NODE(child, ofs_node_attach, node->handle) && child->parent == node) {
        set_parent(child, NULL);
        ofs_ref_release(child);
    }
}

void ofs_cc_node_add_inner(cc_node *node, cc_node *child, int z_order) {
    if (child) {
        child->inner = true;
        ofs_cc_node_set_z_order(child, z_order);
        ofs_cc_node_insert_child(node, child);
    }
}

void ofs_cc_node_erase_child(cc_node *node, cc_node *child, bool cleanup) {
    if (!child || child->parent != node) {
        return;
    }
    // The child's handlers may remove it again, or add it elsewhere.
    ofs_ref_retain(child);
    SET_NODE(child, ofs_node_remove, cleanup);
    if (child->parent == node && ofs_node_parent(world_of(node), child->handle).id != node->handle.id) {
        set_parent(child, NULL);
        for (const cc_class *kind = node->ref.kind; kind; kind = kind->base) {
            if (kind->lose_child) {
                kind->lose_child(node, child);
            }
        }
        ofs_ref_release(child);
    }
    ofs_ref_release(child);
}

static cc_node *skip_inner(cc_node *part) {
    while (part && part->inner) {
        part = ofs_cc_node_next_part(part);
    }
    return part;
}

static node_list list_from(game *game, cc_node *first) {
    node_list list = {0};
    for (cc_node *child = first; child; child = ofs_cc_node_next_child(child)) {
        if (!ofs_game_allocated(game, VECTOR_ADD(list, child))) {
            break;
        }
    }
    return list;
}

void ofs_cc_node_erase_all_children(cc_node *node, bool cleanup) {
    node_list children = list_from(node->ref.game, skip_inner(ofs_cc_node_first_part(node)));
    // The engine frees them only when all have left.
    for (size_t i = 0; i < children.count; i++) {
        ofs_ref_retain(children.items[i]);
    }
    for (size_t i = 0; i < children.count; i++) {
        ofs_cc_node_erase_child(node, children.items[i], cleanup);
    }
    for (size_t i = 0; i < children.count; i++) {
        ofs_ref_release(children.items[i]);
    }
    VECTOR_FREE(children);
}

void ofs_cc_node_add_child(cc_node *node, cc_node *child) {
    if (can_adopt(node, child)) {
        CLASS_FUNCTION(node->ref.kind, add_child)(node, child);
    }
}

void ofs_cc_node_remove_child(cc_node *node, cc_node *child, bool cleanup) {
    if (child) {
        CLASS_FUNCTION(node->ref.kind, remove_child)(node, child, cleanup);
    }
}

void ofs_cc_node_remove_all_children(cc_node *node, bool cleanup) {
    CLASS_FUNCTION(node->ref.kind, remove_all_children)(node, cleanup);
}

void ofs_cc_node_remove_from_parent(cc_node *node, bool cleanup) {
    // The engine looks only among the ordinary children, so an inner part stays.
    if (node->parent && !node->inner) {
        ofs_cc_node_remove_child(node->parent, node, cleanup);
    }
}

cc_node *ofs_cc_node_first_part(const cc_node *node) {
    return ofs_cc_node_of(node->ref.game, ofs_node_first_child(world_of(node), node->handle));
}

cc_node *ofs_cc_node_next_part(const cc_node *part) {
    part->ref.game->work++;
    return ofs_cc_node_of(part->ref.game, ofs_node_next_sibling(world_of(part), part->handle));
}

cc_node *ofs_cc_node_first_child(cc_node *node) {
    return skip_inner(ofs_cc_node_first_part(CLASS_FUNCTION(node->ref.kind, container)(node)));
}

cc_node *ofs_cc_node_next_child(const cc_node *child) {
    return skip_inner(ofs_cc_node_next_part(child));
}

node_list ofs_cc_node_children(cc_node *node) {
    return list_from(node->ref.game, ofs_cc_node_first_child(node));
}

size_t ofs_cc_node_child_count(cc_node *node) {
    size_t count = 0;
    FOR_EACH_CHILD(child, node) {
        count++;
    }
    return count;
}

cc_node *ofs_cc_node_child_by_tag(cc_node *node, int tag) {
    FOR_EACH_CHILD(child, node) {
        if (child->tag == tag) {
            return child;
        }
    }
    return NULL;
}

cc_node *ofs_cc_node_child_by_name(cc_node *node, const char *name) {
    FOR_EACH_CHILD(child, node) {
        if (child->name && strcmp(child->name, name) == 0) {
            return child;
        }
    }
    return NULL;
}

bool ofs_cc_node_is_shown(const cc_node *node) {
    while (node && ofs_cc_node_state(node).visible) {
        node = node->parent;
    }
    return !node;
}
