// The two walks over a game's scenes: the engine's, which draws them, and the one that a trace makes.
#include "game/camera.h"
#include "game/scene.h"

// The engine looks again only after a change of size, which a new node has had too. Another parent is not enough.
static bool needs_placing(const cc_node *node, cc_size size) {
    if (isnan(node->placed_in.width) || node->parent->ref.serial > node->drawn_at) {
        return true;
    }
    return node->parent->ref.serial == node->placed_under &&
           (size.width != node->placed_in.width || size.height != node->placed_in.height);
}

static void place_by_parent_size(cc_node *node) {
    ofs_point now = ofs_cc_node_position(node);
    if (now.x != node->placed.x || now.y != node->placed.y) {
        node->normalized = false;
        ofs_cc_node_count_visits(node, -1);
    } else if (node->parent) {
        cc_size size = ofs_cc_node_size(node->parent);
        ofs_point place = {node->normalized_position.x * size.width, node->normalized_position.y * size.height};
        if (needs_placing(node, size)) {
            SET_NODE(node, ofs_node_set_position, place.x, place.y);
            node->placed = place;
        }
        node->placed_in = size;
        node->placed_under = node->parent->ref.serial;
        node->drawn_at = node->ref.game->pool.created;
    }
}

void ofs_cc_node_visit(cc_node *node) {
    if (!node || !node->visit_count) {
        return;
    }
    bool visible = ofs_cc_node_state(node).visible;
    if (visible || node->ref.kind->visits_when_hidden) {
        CLASS_FUNCTION(node->ref.kind, visit)(node);
    }
    if (!visible) {
        return;
    }
    if (node->normalized) {
        place_by_parent_size(node);
    }
    for (cc_node *part = ofs_cc_node_first_part(node); part && part->parent == node;) {
        cc_node *next = ofs_cc_node_next_part(part);
        ofs_cc_node_visit(part);
        part = next;
    }
}

void ofs_game_draw(game *game) {
    shown_scenes shown = ofs_shown_scenes(game);
    ofs_cc_node_visit(shown.outgoing);
    ofs_cc_node_visit(shown.current);
}

static void walk(cc_node *node, cc_node *parent, node_walk_fn *function, void *context) {
    bool traced = !ofs_is_a(node, &ofs_camera_class);
    if (traced) {
        function(node, parent, context);
    }
    FOR_EACH_CHILD(child, node) {
        walk(child, traced ? node : parent, function, context);
    }
}

void ofs_game_walk(game *game, node_walk_fn *function, void *context) {
    uint64_t work = game->work; // Looking at a game must not change it.
    shown_scenes shown = ofs_shown_scenes(game);
    if (shown.outgoing) {
        walk(shown.outgoing, NULL, function, context);
    }
    if (shown.current) {
        walk(shown.current, NULL, function, context);
    }
    game->work = work;
}
