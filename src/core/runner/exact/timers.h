// The timers of `standard`.
#ifndef OFS_EXACT_TIMERS_H
#define OFS_EXACT_TIMERS_H

#include "runner/exact/state.h"
#include "runtime/archive.h"

ofs_status ofs_exact_schedule(ofs_world *world, node_id id, const ofs_timer_def *def, uint32_t callback);
void ofs_exact_unschedule(ofs_world *world, node_id id, const char *name);
void ofs_exact_unschedule_all(ofs_world *world, node_id id);
void ofs_pause_timers(ofs_world *world, node_id id, bool paused);
void ofs_fire_timer(ofs_world *world, pool_ref ref);

// Saves or loads a node's timers.
void ofs_archive_exact_timers(archive *archive, node_id id);

#endif
