// What `standard` keeps for the handles of running actions, and for action objects.
#ifndef OFS_EXACT_PLAYBACKS_H
#define OFS_EXACT_PLAYBACKS_H

#include "runner/playbacks.h"

typedef struct exact_object {
    node_id node;
    pool_ref record; // Of its latest run, while that lasts.
    float elapsed;   // When that ended.
    bool bound, done;
} exact_object;

// Each of these takes the record of a run, and does nothing if that is 0 or has no handle.
void ofs_start_run_clock(ofs_world *world, pool_ref record_ref, bool paused);
void ofs_pause_run_clock(ofs_world *world, pool_ref record_ref, bool paused);
void ofs_stop_run_clock(ofs_world *world, pool_ref record_ref, bool finished);

void ofs_exact_read_run(ofs_world *world, pool_ref run, double *elapsed, bool *paused);
void ofs_exact_read_object(ofs_world *world, pool_ref object, ofs_action_state *state);

#endif
