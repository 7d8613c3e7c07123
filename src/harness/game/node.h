// The engine's Node: a node of the world, with a name, a tag and a class.
//
// Change the tree, the position, the size and the anchor through these functions, since classes override them. For
// other properties call the world with `node->handle`.
#ifndef OFS_GAME_NODE_H
#define OFS_GAME_NODE_H

#include "game/game.h"

#include <offstage/node.h>
#include <offstage/transform.h>

enum {
    NO_TAG = -1,
    DEFAULT_CAMERA_FLAG = 1,
};

typedef struct cc_size {
    float width, height;
} cc_size;

typedef struct cc_vec3 {
    float x, y, z;
} cc_vec3;

typedef struct cc_color4 {
    ofs_color rgb;
    uint8_t alpha;
} cc_color4;

typedef VECTOR_OF(struct cc_listener *) listener_list;

struct cc_node {
    cc_ref ref;
    ofs_node handle;
    cc_node *parent;
    char *name; // NULL if it has none.
    int tag;
    float global_z;
    uint16_t camera_mask;
    bool inner;      // One of a widget's own parts, which getChildren() and traces leave out.
    bool normalized; // Its position follows `normalized_position`.
    ofs_point normalized_position;
    ofs_point placed;        // Where it last was while `normalized`. If it is elsewhere, an action has moved it.
    cc_size placed_in;       // Its parent's size then. The width is NaN if it has yet to be placed.
    uint64_t placed_under;   // That parent's serial.
    uint64_t drawn_at;       // How many objects the game had made when it was last drawn while `normalized`.
    uint32_t visit_count;    // How many nodes of its subtree have something to do when they are drawn.
    uint32_t touch_priority; // For the dispatcher's sorting.
    script_handler handler;  // Hears its hooks.
    listener_list listeners;
    VECTOR_OF(cc_ref *) attachments;
};

extern const cc_class ofs_node_class;

// Makes an autoreleased node of any class, all zeros beyond its cc_node. NULL if the game has halted for it.
void *ofs_cc_node_create(game *game, const cc_class *kind, size_t size);

// The same for a node that the world has made already.
void *ofs_cc_node_wrap(game *game, const cc_class *kind, size_t size, ofs_node handle);

// NULL for a node that the game did not make.
cc_node *ofs_cc_node_of(const game *game, ofs_node handle);

static inline ofs_world *world_of(const cc_node *node) {
    return node->ref.game->world;
}

// Calls a setter of the world: SET_NODE(node, ofs_node_set_visible, false).
#define SET_NODE(node, setter, ...)                                                                                    \
    ofs_game_check((node)->ref.game, setter(world_of(node), (node)->handle, __VA_ARGS__))

// All zeros for a node that has been destroyed.
ofs_node_state ofs_cc_node_state(const cc_node *node);
cc_size ofs_cc_node_size(const cc_node *node);
ofs_point ofs_cc_node_position(const cc_node *node);

void ofs_cc_node_set_position(cc_node *node, ofs_point position);
void ofs_cc_node_set_size(cc_node *node, cc_size size);
void ofs_cc_node_set_anchor(cc_node *node, ofs_point anchor);
void ofs_cc_node_set_normalized_position(cc_node *node, ofs_point position);
void ofs_cc_node_set_cascade(cc_node *node, bool cascade); // Of both the colour and the opacity.
void ofs_cc_node_set_z_order(cc_node *node, int z_order);
void ofs_cc_node_reorder(cc_node *node, int z_order); // Puts it after its equals even if its z order stays.
void ofs_cc_node_set_global_z(cc_node *node, float z);
void ofs_cc_node_set_camera_mask(cc_node *node, uint16_t mask, bool with_children);

// These cover its actions, timers, update and listeners.
void ofs_cc_node_pause(cc_node *node);
void ofs_cc_node_resume(cc_node *node);

const char *ofs_cc_node_text(cc_node *node);
const char *ofs_cc_node_frame(cc_node *node);

// Objects that a node holds until it is destroyed: components, and what other modules keep for each node.
void ofs_cc_node_attach(cc_node *node, void *object);
void ofs_cc_node_detach(cc_node *node, void *object);
void *ofs_cc_node_attachment(const cc_node *node, const cc_class *kind); // The first of that class, or NULL.

// The tree (node_tree.c). A parent holds its children. Set a child's z order, tag and name before adding it.

void ofs_cc_node_add_child(cc_node *node, cc_node *child);
void ofs_cc_node_remove_child(cc_node *node, cc_node *child, bool cleanup);
void ofs_cc_node_remove_all_children(cc_node *node, bool cleanup);
void ofs_cc_node_remove_from_parent(cc_node *node, bool cleanup);

// Node's own versions, which no class overrides. They also add and remove inner parts.
void ofs_cc_node_insert_child(cc_node *node, cc_node *child);
void ofs_cc_node_erase_child(cc_node *node, cc_node *child, bool cleanup);
void ofs_cc_node_erase_all_children(cc_node *node, bool cleanup);
void ofs_cc_node_add_inner(cc_node *node, cc_node *child, int z_order);

// Walks what getChildren() lists, in its present order. The loop must not remove `child`.
cc_node *ofs_cc_node_first_child(cc_node *node);
cc_node *ofs_cc_node_next_child(const cc_node *child);
#define FOR_EACH_CHILD(child, node)                                                                                    \
    for (cc_node * (child) = ofs_cc_node_first_child(node); (child); (child) = ofs_cc_node_next_child(child))

// Walks the node's real children, with its inner parts.
cc_node *ofs_cc_node_first_part(const cc_node *node);
cc_node *ofs_cc_node_next_part(const cc_node *part);
#define FOR_EACH_PART(part, node)                                                                                      \
    for (cc_node * (part) = ofs_cc_node_first_part(node); (part); (part) = ofs_cc_node_next_part(part))

// A copy of getChildren(), for loops that call handlers. Free its items.
typedef VECTOR_OF(cc_node *) node_list;
node_list ofs_cc_node_children(cc_node *node);

size_t ofs_cc_node_child_count(cc_node *node);
cc_node *ofs_cc_node_child_by_tag(cc_node *node, int tag);
cc_node *ofs_cc_node_child_by_name(cc_node *node, const char *name);

// Whether the node and all its ancestors are visible.
bool ofs_cc_node_is_shown(const cc_node *node);

// Spaces (node_space.c).

ofs_affine ofs_cc_node_transform(const cc_node *node); // To its parent's space.
ofs_affine ofs_cc_node_world_transform(const cc_node *node);
ofs_affine ofs_affine_inverse(ofs_affine transform); // One that has no inverse stays as it is, as in the engine.
ofs_rect ofs_transform_rect(ofs_affine transform, ofs_rect rect);
ofs_point ofs_cc_node_to_world(const cc_node *node, ofs_point local);
ofs_point ofs_cc_node_from_world(const cc_node *node, ofs_point point);
ofs_rect ofs_cc_node_bounding_box(cc_node *node);
bool ofs_rect_contains(ofs_rect rect, ofs_point point);

// Drawing and tracing (visit.c).

// Does what the engine does when it draws the node and its subtree.
void ofs_cc_node_visit(cc_node *node);
void ofs_game_draw(game *game);

// Calls `function` for each node that a trace holds, in the order in which they get their names. `parent` is the
// parent that a trace shows, and NULL for a scene.
typedef void node_walk_fn(cc_node *node, cc_node *parent, void *context);
void ofs_game_walk(game *game, node_walk_fn *function, void *context);

// For the other files of this folder.
void ofs_cc_node_begin_hook(cc_node *node, ofs_hook hook);
void ofs_cc_node_end_hook(cc_node *node, ofs_hook hook);
void ofs_cc_node_count_visits(cc_node *node, int64_t change);

#endif
