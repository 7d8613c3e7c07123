// What the rest of the core calls of the keyframe system. All but the last two need a world whose `clips` is not NULL.
#ifndef OFS_CLIP_CLIPS_H
#define OFS_CLIP_CLIPS_H

#include "scene/node.h"

struct archive;

// The action of a player has been run on a node, or has left it. `handle` is the action's argument, and may be stale.
void ofs_clips_action_started(ofs_world *world, uint64_t handle, node_id id);
void ofs_clips_action_stopped(ofs_world *world, uint64_t handle);

// In the engines: that action's step.
void ofs_clips_step(ofs_world *world, uint64_t handle, float dt);

// Under `standard`: a player's wakeup is due.
void ofs_clips_wake(ofs_world *world, pool_ref ref);
// Under `standard`: the node's actions are held, or let go.
void ofs_clips_hold(ofs_world *world, node_id id, bool held);
// Under `standard`: writes the tweened values of the present instant, of one node or of all.
void ofs_clips_refresh(ofs_world *world, node_id id);
void ofs_clips_refresh_all(ofs_world *world);

// The node is being destroyed, and has lost its actions.
void ofs_clips_forget_node(ofs_world *world, node_id id);

// Adds nothing unless a player's action is running.
void ofs_clips_hash(struct archive *archive);

// Saves or loads the system. Nodes and actions are loaded before it.
void ofs_clips_archive(struct archive *archive);
void ofs_clips_destroy(ofs_world *world);

#endif
