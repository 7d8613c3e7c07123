// The parts of the engines' runner: the action list (actions.c), timers (timers.c) and scene changes (scene_switch.c).
#ifndef OFS_COCOS_COCOS_H
#define OFS_COCOS_COCOS_H

#include "runner/cocos/target_list.h"
#include "runtime/archive.h"

const runner *ofs_cocos_runner(void);

void ofs_cocos_start_run(ofs_world *world, node_id id, pool_ref action, pool_ref record);
void ofs_cocos_stop_all(ofs_world *world, node_id id);
void ofs_cocos_set_tagged_speed(ofs_world *world, node_id id, int32_t tag, double speed);
void ofs_cocos_read_object(ofs_world *world, pool_ref object, ofs_action_state *state);
void ofs_cocos_update_object(ofs_world *world, pool_ref ref, object_change change);
void ofs_cocos_stop_run(ofs_world *world, pool_ref ref);
void ofs_cocos_set_run_speed(ofs_world *world, pool_ref ref, double speed);
void ofs_cocos_read_run(ofs_world *world, pool_ref ref, double *elapsed, bool *paused);
void ofs_cocos_update_actions(ofs_world *world, float dt);

ofs_status ofs_cocos_schedule(ofs_world *world, node_id id, const ofs_timer_def *def, uint32_t callback);
void ofs_cocos_unschedule(ofs_world *world, node_id id, const char *name);
void ofs_cocos_unschedule_all(ofs_world *world, node_id id);
void ofs_cocos_update_timers(ofs_world *world, float dt);
// Saves a timer of the node, or loads and lists one. Returns it, or 0 after a failure.
pool_ref ofs_archive_engine_timer(archive *archive, node_id id, pool_ref ref);

void ofs_cocos_archive(archive *archive);

bool ofs_cocos_register_callbacks(ofs_world *world);
ofs_status ofs_cocos_request_scene(ofs_world *world, const scene_request *request);
void ofs_cocos_finish_transition(ofs_world *world, node_id transition_node);
// The end of a tick: the pending scene change, then drawing.
void ofs_cocos_change_and_draw(ofs_world *world);
// What happens in place of the update once the last scene is popped.
void ofs_cocos_end_director(ofs_world *world);

#endif
