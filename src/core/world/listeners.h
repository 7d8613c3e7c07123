// Telling the host's listeners. These do nothing in a world that has halted. After any of them, anything may have
// changed.
#ifndef OFS_WORLD_LISTENERS_H
#define OFS_WORLD_LISTENERS_H

#include "scene/node.h"

#include <offstage/callback.h>

void ofs_call_hook(ofs_world *world, node_id id, ofs_hook hook);
void ofs_call_hook_after_children(ofs_world *world, node_id id, ofs_hook hook);
void ofs_call_input(ofs_world *world);
void ofs_call_draw(ofs_world *world);
void ofs_call_node_destroyed(ofs_world *world, ofs_node handle);
void ofs_call_scene_held(ofs_world *world, node_id id, bool held);
void ofs_call_playback_ended(ofs_world *world, ofs_playback playback, uint64_t argument, bool finished);
void ofs_call_warning(ofs_world *world, const char *text);

// The engine asserts `when`, and its release build goes on. A lenient world warns, and the result is true.
bool ofs_survive_assertion(ofs_world *world, const char *when);

#endif
