// Actions that you define with start, update and stop, as a subclass of the engine's Action would.
//
// Unlike the leaves of custom.h, their functions are callbacks (see callback.h): they may keep state and call the
// world. They follow the ticks, so under `standard` what they do can depend on the frame rate.
#ifndef OFFSTAGE_HOST_ACTION_H
#define OFFSTAGE_HOST_ACTION_H

#include <offstage/callback.h>

OFS_BEGIN_DECLS

/// Any function may be NULL. The call has the action's node and argument. In the engines the node is null if a parent
/// uses the action after stopping it.
typedef struct ofs_host_action_def {
    size_t size;
    void *context;
    /// It begins, or begins another lap.
    ofs_callback_fn *start;
    /// In each tick, and at its end. `progress` runs from 0 to 1, and an easing may take it outside. An endless action
    /// gets 0, and the seconds since its last update in the call's `dt`.
    void (*update)(ofs_world *world, const ofs_call *call, double progress, void *context);
    /// It has reached its end. As in the engine, an action that is stopped before then hears nothing.
    ofs_callback_fn *stop;
    /// Makes the argument for a new action object (see action_object.h), so that each has state of its own. If
    /// `reversed`, it is for the reverse, whose progress then runs forward. Return 0 if you cannot. It must not call
    /// the world.
    uint64_t (*copy)(uint64_t argument, bool reversed, void *context);
    ofs_release_fn *release;
    uint64_t writes; ///< What it writes, for label.h.
} ofs_host_action_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_host_action_def_init(ofs_host_action_def *def, size_t size);

/// Names a kind of action. Each name can be registered once.
OFS_API ofs_status ofs_world_register_action(ofs_world *world, const char *name, const ofs_host_action_def *def);

/// An action of a registered kind. The progress of its reverse runs from 1 to 0.
OFS_API ofs_action ofs_host_action(ofs_world *world, const char *name, double duration, uint64_t argument);

/// The same, for one that runs until it is stopped. It can be used wherever Follow can.
OFS_API ofs_action ofs_endless_action(ofs_world *world, const char *name, uint64_t argument);

OFS_END_DECLS

#endif
