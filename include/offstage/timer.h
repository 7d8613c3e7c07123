// Timers and per-tick updates. Those of a node wait while it is paused or not running.
#ifndef OFFSTAGE_TIMER_H
#define OFFSTAGE_TIMER_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

enum {
    OFS_REPEAT_FOREVER = -1,
};

typedef struct ofs_timer_def {
    size_t size;
    const char *name;     ///< Tells the node's timers apart. Required.
    const char *callback; ///< A registered callback (see callback.h). Required.
    uint64_t argument;
    double interval; ///< Seconds between firings. Default: 0, which is once a tick.
    double delay;    ///< Seconds to the first firing. Default: 0, which is one interval.
    int64_t repeat;  ///< Firings after the first, up to 2,147,483,647. Default: OFS_REPEAT_FOREVER.
} ofs_timer_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_timer_def_init(ofs_timer_def *def, size_t size);

/// Under `standard`, it replaces the node's timer of the same name. The engines keep parts of the old one.
OFS_API ofs_status ofs_node_schedule(ofs_world *world, ofs_node node, const ofs_timer_def *def);

/// Removes the node's timer of that name, if there is one.
OFS_API ofs_status ofs_node_unschedule(ofs_world *world, ofs_node node, const char *name);

/// Sets a timer that has no node, and replaces any of the same name. It outlives every scene. In the engines these are
/// the script timers: they come after the nodes' timers, the newest first, and fire at most once a tick.
OFS_API ofs_status ofs_world_schedule(ofs_world *world, const ofs_timer_def *def);

/// Removes the timer of that name that has no node, if there is one.
OFS_API ofs_status ofs_world_unschedule(ofs_world *world, const char *name);

/// Calls a registered callback once in every later tick, after the actions. Lower priorities come first, and equal ones
/// in the order of scheduling. A node has one update, so this replaces any other. In a lenient world of an engine
/// profile it starts in this very tick if its turn is still to come.
OFS_API ofs_status ofs_node_schedule_update(ofs_world *world, ofs_node node, const char *callback, uint64_t argument,
                                            int32_t priority);
/// Removes the node's update, if it has one.
OFS_API ofs_status ofs_node_unschedule_update(ofs_world *world, ofs_node node);

OFS_END_DECLS

#endif
