// The parts of the engines' runner: the action list (actions.c), timers (timers.c) and scene changes (scene_switch.c).
#ifndef OFS_COCOS_COCOS_H
#define OFS_COCOS_COCOS_H

#include "runner/cocos/target_list.h"
#include "snapshot/archive.h"

void ofs_cocos_run(ofs_world *world, node_id id, pool_ref action);
void ofs_cocos_stop(ofs_world *world, node_id id, int32_t tag);
void ofs_cocos_stop_all(ofs_world *world, node_id id);
void ofs_cocos_set_speed(ofs_world *world, node_id id, int32_t tag, double speed);
uint32_t ofs_cocos_count_tagged(ofs_world *world, node_id id, int32_t tag);
void ofs_cocos_play(ofs_world *world, node_id id, pool_ref action, pool_ref *run_ref);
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

// Every world needs it, as a restore can change the profile. False if memory has run out.
bool ofs_cocos_stage_init(ofs_world *world);
ofs_status ofs_cocos_request_scene(ofs_world *world, const scene_request *request);
void ofs_cocos_finish_transition(ofs_world *world, node_id transition_node);
// The end of a tick: the pending scene change, then drawing.
void ofs_cocos_show_stage(ofs_world *world);
// What happens in place of the update once the last scene is popped.
void ofs_cocos_end_stage(ofs_world *world);

#endif
