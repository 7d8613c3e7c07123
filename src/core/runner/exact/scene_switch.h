// Scene changes under `standard`. A request changes the stack at once; what it means for the scenes is queued.
#ifndef OFS_EXACT_SCENE_SWITCH_H
#define OFS_EXACT_SCENE_SWITCH_H

#include "runner/exact/state.h"

ofs_status ofs_exact_request_scene(ofs_world *world, const scene_request *request);
void ofs_exact_finish_transition(ofs_world *world, node_id transition_node);

// Carries out the oldest request, of which there must be one.
void ofs_change_scene(ofs_world *world);

#endif
