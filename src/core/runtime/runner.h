// A runner decides when actions, timers and scene changes happen. A world picks its runner once: runner/exact/ for
// `standard`, or runner/cocos/ for the engines. Arguments are checked before they get here. A function that returns no
// status halts the world if it fails.
#ifndef OFS_RUNTIME_RUNNER_H
#define OFS_RUNTIME_RUNNER_H

#include "runtime/system.h"

#include <offstage/action_object.h>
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

typedef enum object_change {
    OBJECT_CREATED,
    OBJECT_DURATION_SET,
    OBJECT_PARAMETERS_SET,
} object_change;

typedef struct runner {
    system_class system;

    void (*play_first_tick)(ofs_world *world);
    // `end` is where the world's clock is to be afterwards.
    void (*play_tick)(ofs_world *world, int64_t end, double seconds);
    void (*set_pace)(ofs_world *world, double time_scale, bool paused);

    ofs_status (*request_scene)(ofs_world *world, const scene_request *request);
    void (*finish_transition)(ofs_world *world, node_id transition_node);

    // A run is an action that is running on a node. `record` has its handle, or is 0: see runner/playbacks.h.
    void (*start_run)(ofs_world *world, node_id id, pool_ref action, pool_ref record);
    void (*stop_run)(ofs_world *world, pool_ref run);
    void (*set_run_speed)(ofs_world *world, pool_ref run, double speed);
    void (*read_run)(ofs_world *world, pool_ref run, double *elapsed, bool *paused);
    void (*stop_all)(ofs_world *world, node_id id);
    void (*set_tagged_speed)(ofs_world *world, node_id id, int32_t tag, double speed);
    void (*pause_actions)(ofs_world *world, node_id id, bool paused);

    // The state of an action object is zeros at first: see runner/objects.h.
    size_t object_size;
    void (*read_object)(ofs_world *world, pool_ref object, ofs_action_state *state);

    // Node 0 stands for the world.
    ofs_status (*schedule)(ofs_world *world, node_id id, const ofs_timer_def *def, uint32_t callback);
    void (*unschedule)(ofs_world *world, node_id id, const char *name);

    // The rest may be NULL.

    // The object is new; or the host has set its duration or its parameters.
    void (*update_object)(ofs_world *world, pool_ref object, object_change change);
    // Carries out what is due at the present instant.
    void (*settle)(ofs_world *world);
    // Tells the listener for labelled actions of those that wrote without being played one by one.
    void (*report_writers)(ofs_world *world);
    // Saves or loads what a snapshot has of the runner in the middle of a node, and at the start of its extras.
    void (*archive_node)(struct archive *archive, node_id id);
    void (*archive_node_extras)(struct archive *archive, node_id id);
} runner;

#endif
