#include "game/node.h"

#include "game/event.h"

#include <stdlib.h>

static void destroy_node(cc_ref *object) {
    cc_node *node = (cc_node *)object;
    game *game = object->game;
    if (!game->closing) {
        ofs_dispatcher_remove_for_node(node, false);
        game->nodes.items[ofs_node_index(node->handle)] = NULL;
        for (cc_node *part = NULL; (part = ofs_cc_node_first_part(node));) {
            if (ofs_node_remove(game->world, part->handle, false) != OFS_OK) {
                break;
            }
            part->parent = NULL;
            ofs_ref_release(part);
        }
        ofs_node_destroy(game->world, node->handle);
    }
    for (size_t i = 0; i < node->attachments.count; i++) {
        ofs_ref_release(node->attachments.items[i]);
    }
    ofs_handler_drop(game, &node->handler);
    ofs_store_text(game, &node->name, NULL);
    VECTOR_FREE(node->attachments);
    VECTOR_FREE(node->listeners);
}

static cc_node *own_container(cc_node *node) {
    return node;
}

static void set_normalized(cc_node *node, bool normalized) {
    if (node->normalized != normalized) {
        node->normalized = normalized;
        ofs_cc_node_count_visits(node, normalized ? 1 : -1);
    }
}

static void set_position(cc_node *node, ofs_point position) {
    if (node->normalized && (position.x != node->placed.x || position.y != node->placed.y)) {
        set_normalized(node, false);
    }
    SET_NODE(node, ofs_node_set_position, position.x, position.y);
}

static void set_size(cc_node *node, float width, float height) {
    SET_NODE(node, ofs_node_set_size, width, height);
}

static void set_anchor(cc_node *node, ofs_point anchor) {
    SET_NODE(node, ofs_node_set_anchor, anchor.x, anchor.y);
}

static ofs_rect bounding_box(cc_node *node) {
    cc_size size = ofs_cc_node_size(node);
    return ofs_transform_rect(ofs_cc_node_transform(node), (ofs_rect){0, 0, size.width, size.height});
}

static void visit_nothing(cc_node *node) {
    (void)node;
}

static const char *no_text(cc_node *node) {
    (void)node;
    return "";
}

static void refuse_text(cc_node *node, const char *string) {
    (void)string;
    ofs_game_crash(node->ref.game, "a %s has no text to set", node->ref.kind->name);
}

static const char *no_frame(cc_node *node) {
    (void)node;
    return NULL;
}

const cc_class ofs_node_class = {
    .name = "cc.Node",
    .base = &ofs_ref_class,
    .destroy = destroy_node,
    .add_child = ofs_cc_node_insert_child,
    .remove_child = ofs_cc_node_erase_child,
    .remove_all_children = ofs_cc_node_erase_all_children,
    .container = own_container,
    .set_position = set_position,
    .set_size = set_size,
    .set_anchor = set_anchor,
    .bounding_box = bounding_box,
    .visit = visit_nothing,
    .text = no_text,
    .set_text = refuse_text,
    .frame = no_frame,
};

void *ofs_cc_node_wrap(game *game, const cc_class *kind, size_t size, ofs_node handle) {
    if (!handle.id) {
        ofs_game_halt(game, ofs_world_error_status(game->world), "%s", ofs_world_error(game->world));
        return NULL;
    }
    size_t index = ofs_node_index(handle);
    while (game->nodes.count <= index) {
        if (!ofs_game_allocated(game, VECTOR_ADD(game->nodes, NULL))) {
            return NULL;
        }
    }
    cc_node *node = ofs_ref_create(game, kind, size);
    if (!node) {
        return NULL;
    }
    game->nodes.items[index] = node;
    node->handle = handle;
    node->tag = NO_TAG;
    node->camera_mask = DEFAULT_CAMERA_FLAG;
    node->visit_count = CLASS_FUNCTION(kind, visit) != visit_nothing;
    if (game->def.on_call) {
        game->def.on_call(node, "create", game->def.context);
    }
    return node;
}

void *ofs_cc_node_create(game *game, const cc_class *kind, size_t size) {
    return ofs_cc_node_wrap(game, kind, size, ofs_node_create(game->world));
}

cc_node *ofs_cc_node_of(const game *game, ofs_node handle) {
    size_t index = ofs_node_index(handle);
    cc_node *node = index < game->nodes.count ? game->nodes.items[index] : NULL;
    return node && node->handle.id == handle.id ? node : NULL;
}

ofs_node_state ofs_cc_node_state(const cc_node *node) {
    ofs_node_state state;
    return ofs_node_read(world_of(node), node->handle, &state, sizeof state) == OFS_OK ? state : (ofs_node_state){0};
}

cc_size ofs_cc_node_size(const cc_node *node) {
    float size[2] = {0};
    ofs_nodes_read(world_of(node), &node->handle, 1, OFS_PROPERTY_SIZE, size);
    return (cc_size){size[0], size[1]};
}

ofs_point ofs_cc_node_position(const cc_node *node) {
    float position[3] = {0};
    ofs_nodes_read(world_of(node), &node->handle, 1, OFS_PROPERTY_POSITION, position);
    return (ofs_point){position[0], position[1]};
}

void ofs_cc_node_set_position(cc_node *node, ofs_point position) {
    CLASS_FUNCTION(node->ref.kind, set_position)(node, position);
}

void ofs_cc_node_set_size(cc_node *node, cc_size size) {
    CLASS_FUNCTION(node->ref.kind, set_size)(node, size.width, size.height);
}

void ofs_cc_node_set_anchor(cc_node *node, ofs_point anchor) {
    CLASS_FUNCTION(node->ref.kind, set_anchor)(node, anchor);
}

void ofs_cc_node_set_normalized_position(cc_node *node, ofs_point position) {
    if (position.x != node->normalized_position.x || position.y != node->normalized_position.y) {
        node->normalized_position = position;
        node->placed = ofs_cc_node_position(node);
        node->placed_in.width = NAN;
        set_normalized(node, true);
    }
}

void ofs_cc_node_set_cascade(cc_node *node, bool cascade) {
    SET_NODE(node, ofs_node_set_cascade_color, cascade);
    SET_NODE(node, ofs_node_set_cascade_opacity, cascade);
}

void ofs_cc_node_set_z_order(cc_node *node, int z_order) {
    if (ofs_cc_node_state(node).z_order != z_order) {
        SET_NODE(node, ofs_node_set_z_order, z_order);
        ofs_dispatcher_note_order(node);
    }
}

void ofs_cc_node_reorder(cc_node *node, int z_order) {
    SET_NODE(node, ofs_node_reorder, z_order);
    ofs_dispatcher_note_order(node);
}

void ofs_cc_node_set_global_z(cc_node *node, float z) {
    if (node->global_z != z) {
        node->global_z = z;
        ofs_dispatcher_note_order(node);
    }
}

void ofs_cc_node_set_camera_mask(cc_node *node, uint16_t mask, bool with_children) {
    node->camera_mask = mask;
    if (with_children) {
        FOR_EACH_PART(part, node) {
            ofs_cc_node_set_camera_mask(part, mask, true);
        }
    }
}

void ofs_cc_node_pause(cc_node *node) {
    ofs_game_check(node->ref.game, ofs_node_pause(world_of(node), node->handle));
    ofs_dispatcher_pause_node(node, true, false);
}

void ofs_cc_node_resume(cc_node *node) {
    ofs_game_check(node->ref.game, ofs_node_resume(world_of(node), node->handle));
    ofs_dispatcher_pause_node(node, false, false);
}

const char *ofs_cc_node_text(cc_node *node) {
    return CLASS_FUNCTION(node->ref.kind, text)(node);
}

const char *ofs_cc_node_frame(cc_node *node) {
    return CLASS_FUNCTION(node->ref.kind, frame)(node);
}

void ofs_cc_node_attach(cc_node *node, void *object) {
    if (object && !node->ref.destroyed && ofs_game_allocated(node->ref.game, VECTOR_ADD(node->attachments, object))) {
        ofs_ref_retain(object);
    }
}

void ofs_cc_node_detach(cc_node *node, void *object) {
    for (size_t i = 0; i < node->attachments.count; i++) {
        if (node->attachments.items[i] == object) {
            VECTOR_REMOVE(node->attachments, i);
            ofs_ref_release(object);
            return;
        }
    }
}

void *ofs_cc_node_attachment(const cc_node *node, const cc_class *kind) {
    for (size_t i = 0; i < node->attachments.count; i++) {
        if (ofs_is_a(node->attachments.items[i], kind)) {
            return node->attachments.items[i];
        }
    }
    return NULL;
}

static void tell_script(cc_node *node, ofs_hook hook) {
    static const char names[][24] = {"enter", "enterTransitionFinish", "exitTransitionStart", "exit", "cleanup"};
    if (node->handler.id) {
        CALL_HANDLER(node->ref.game, node->handler, TEXT_VALUE(names[hook]));
    }
}

void ofs_cc_node_begin_hook(cc_node *node, ofs_hook hook) {
    if (!node) {
        return;
    }
    for (const cc_class *kind = node->ref.kind; kind && !node->ref.destroyed; kind = kind->base) {
        if (kind->before_hook) {
            kind->before_hook(node, hook);
        }
    }
    if (hook == OFS_HOOK_EXIT) {
        ofs_dispatcher_pause_node(node, true, false);
    } else if (hook == OFS_HOOK_CLEANUP) {
        tell_script(node, hook);
    }
}

void ofs_cc_node_end_hook(cc_node *node, ofs_hook hook) {
    if (!node) {
        return;
    }
    if (hook == OFS_HOOK_ENTER) {
        ofs_dispatcher_pause_node(node, false, false);
    }
    if (hook != OFS_HOOK_CLEANUP) {
        tell_script(node, hook);
    }
    for (const cc_class *kind = node->ref.kind; kind && !node->ref.destroyed; kind = kind->base) {
        if (kind->after_hook) {
            kind->after_hook(node, hook);
        }
    }
}
