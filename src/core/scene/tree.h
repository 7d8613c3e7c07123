// The tree: links (tree.c), the order of children (order.c) and the lifecycle hooks (lifecycle.c).
#ifndef OFS_SCENE_TREE_H
#define OFS_SCENE_TREE_H

#include "scene/store.h"

void ofs_append_child(ofs_world *world, node_id parent, node_id id);
void ofs_unlink_child(ofs_world *world, node_id id);
void ofs_remove_node(ofs_world *world, node_id id, bool cleanup);

// The node has just been attached, or given a z order.
void ofs_note_arrival(ofs_world *world, node_id id);
// The node has just become visible.
void ofs_note_shown(ofs_world *world, node_id id);
// The first child, in the order that hooks follow.
node_id ofs_first_child_in_order(ofs_world *world, node_id id);
// Does to the order of children what drawing the node would do.
void ofs_draw(ofs_world *world, node_id id);

// Whether hooks and updates come in the very order that the engines' own scripts see.
static inline bool follows_script_order(const ofs_world *world) {
    return world->def.lenient && !world->rules->balanced_hooks;
}

// These tell the host's listeners. After any of them, anything may have changed.
void ofs_call_hook(ofs_world *world, node_id id, ofs_hook hook);
void ofs_call_hook_after_children(ofs_world *world, node_id id, ofs_hook hook);
void ofs_call_scene_held(ofs_world *world, node_id id, bool held);

// Gives a hook to the node and its descendants, by the profile's rules.
void ofs_deliver_hook(ofs_world *world, node_id id, ofs_hook hook);
// Both hooks of entering, and both of exiting.
void ofs_enter_whole(ofs_world *world, node_id id);
void ofs_exit_whole(ofs_world *world, node_id id);
// Stops the node's actions, timers and update.
void ofs_drop_activity(ofs_world *world, node_id id);

#endif
