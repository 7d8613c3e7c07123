// What decides when things happen. A world picks its runner once: exact/ for `standard`, cocos/ for the engines.
// Arguments are checked before they get here; what can still go wrong halts the world, unless a status is returned.
#ifndef OFS_WORLD_RUNNER_H
#define OFS_WORLD_RUNNER_H

#include "scene/node.h"

#include <offstage/director.h>
#include <offstage/timer.h>

typedef enum request_kind {
    REQUEST_PUSH,
    REQUEST_REPLACE,
    REQUEST_POP,
    REQUEST_POP_TO_DEPTH,
} request_kind;

typedef struct scene_request {
    request_kind kind;
    node_id scene;
    const ofs_transition_def *transition; // Or NULL.
    uint32_t depth;                       // To pop to.
} scene_request;

typedef struct runner {
    void (*play_first_tick)(ofs_world *world);
    // `end` is where the world's clock is to be afterwards.
    void (*play_tick)(ofs_world *world, int64_t end, double seconds);
    void (*set_pace)(ofs_world *world, double time_scale, bool paused);
    ofs_status (*request_scene)(ofs_world *world, const scene_request *request);
    void (*finish_transition)(ofs_world *world, node_id transition_node);

    void (*run)(ofs_world *world, node_id id, pool_ref action);
    void (*stop)(ofs_world *world, node_id id, int32_t tag);
    void (*stop_all)(ofs_world *world, node_id id);
    void (*set_speed)(ofs_world *world, node_id id, int32_t tag, double speed);
    uint32_t (*count_tagged)(ofs_world *world, node_id id, int32_t tag);
    void (*hold_actions)(ofs_world *world, node_id id, bool held);
    // Runs an action that has a handle. It sets `*run` before any callback.
    void (*play)(ofs_world *world, node_id id, pool_ref action, pool_ref *run);
    void (*stop_run)(ofs_world *world, pool_ref run);
    void (*set_run_speed)(ofs_world *world, pool_ref run, double speed);
    // For timers, node 0 is the world.
    ofs_status (*schedule)(ofs_world *world, node_id id, const ofs_timer_def *def, uint32_t callback);
    void (*unschedule)(ofs_world *world, node_id id, const char *name);
    void (*unschedule_all)(ofs_world *world, node_id id);
    // The node was paused or has exited; or it was resumed or has entered.
    void (*hold)(ofs_world *world, node_id id, bool held);

    // The rest may be NULL.

    // For a runner whose runs count their own time.
    void (*read_run)(ofs_world *world, pool_ref run, double *elapsed, bool *paused);
    // Carries out what is due at the present instant.
    void (*settle)(ofs_world *world);
    // Brings the node's values up to the present instant, while the world's `values_lag`.
    void (*refresh)(ofs_world *world, node_id id);
    // Something other than a running leaf has written these channels.
    void (*overwritten)(ofs_world *world, node_id id, channel_mask channels);
    // Tells the listener for labelled actions of those that wrote without being played one by one.
    void (*report_writers)(ofs_world *world);
    void (*destroy)(ofs_world *world);
} runner;

const runner *ofs_exact_runner(void);
const runner *ofs_cocos_runner(void);

#endif
