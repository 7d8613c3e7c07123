// How the world calls you.
//
// A callback sees the world at its own instant. It may call anything but ofs_world_step(), _advance(), _settle(),
// _save(), _restore() and _destroy(): it may start, stop, remove and destroy whatever it likes, its own action and node
// included.
#ifndef OFFSTAGE_CALLBACK_H
#define OFFSTAGE_CALLBACK_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// Why a callback is called. It lasts until the callback returns, and may gain fields at its end.
typedef struct ofs_call {
    ofs_node node;     ///< The node that the action works on, or that has the timer or the update; or null.
    uint64_t argument; ///< As given to the action, timer or update.
    const char *timer; ///< The timer's name; otherwise NULL.
    double dt;         ///< Seconds, for a timer or an update; otherwise 0.
    const struct ofs_key_call *key; ///< For a keyframe player (see keyframes.h); otherwise NULL.
} ofs_call;

typedef void ofs_callback_fn(ofs_world *world, const ofs_call *call, void *context);

/// Names a function for CallFunc actions, timers and updates. Each name can be registered once.
OFS_API ofs_status ofs_world_register_callback(ofs_world *world, const char *name, ofs_callback_fn *function,
                                               void *context);

/// The last action, timer or update that had this argument is gone, so you may free what it stands for. It must not
/// call the world. An action lasts at least until the step in which it was built ends.
///
/// Destroying a world releases all its arguments, and a restore releases those that the snapshot lacks. A restore also
/// brings back those released since the save, so use numbers and not pointers in a world that you roll back.
typedef void ofs_release_fn(uint64_t argument, void *context);

/// As ofs_world_register_callback(), for a callback whose arguments you must free. `release` hears of every argument
/// that a builder or a scheduling call has accepted.
OFS_API ofs_status ofs_world_register_closure(ofs_world *world, const char *name, ofs_callback_fn *function,
                                              ofs_release_fn *release, void *context);

/// The lifecycle of a node, in order. A parent gets each hook before its children.
typedef enum ofs_hook {
    OFS_HOOK_ENTER = 0,
    OFS_HOOK_ENTER_TRANSITION_DID_FINISH = 1,
    OFS_HOOK_EXIT_TRANSITION_DID_START = 2,
    OFS_HOOK_EXIT = 3,
    OFS_HOOK_CLEANUP = 4,
} ofs_hook;

/// The name used in traces, such as "enter". NULL past the last hook.
OFS_API const char *ofs_hook_name(ofs_hook hook);

typedef void ofs_hook_fn(ofs_world *world, ofs_node node, ofs_hook hook, void *context);

/// Sets the one function that hears every hook of every node. NULL removes it.
OFS_API ofs_status ofs_world_on_hook(ofs_world *world, ofs_hook_fn *function, void *context);

typedef void ofs_input_fn(ofs_world *world, uint64_t tick, void *context);

/// Sets the one function that is called in every tick, tick 0 included, where a game would handle input: before the
/// update in the engines, and once the clock has reached the tick under `standard`. NULL removes it.
OFS_API ofs_status ofs_world_on_input(ofs_world *world, ofs_input_fn *function, void *context);

/// A set of functions that hear what happens in a world. Any of them may be NULL. They are callbacks like any other.
typedef struct ofs_listener_def {
    size_t size;
    void *context; ///< Passed to each function. It also names the listener for ofs_world_remove_listener().
    /// A node gets a hook, before its children do. For cleanup, its actions and timers have not stopped yet.
    ofs_hook_fn *hook;
    /// The node's children have had the hook too. The engine calls a Lua handler here, for all hooks but cleanup.
    ofs_hook_fn *hook_after_children;
    /// As ofs_world_on_input(), after that function.
    ofs_input_fn *input;
    /// The end of each tick, after the change of scene: where the engine draws.
    void (*draw)(ofs_world *world, void *context);
    /// The node has been destroyed, so its handle is stale. Children come before their parent.
    void (*node_destroyed)(ofs_world *world, ofs_node node, void *context);
    /// The director starts or stops holding a scene: on its stack, as the running scene or in a transition. It is in
    /// the middle of a change, so do not ask for another. You may destroy a scene that is no longer held.
    void (*scene_held)(ofs_world *world, ofs_node scene, bool held, void *context);
    /// The world went on from a likely mistake, such as an assertion that a lenient world survives. Only note it.
    void (*warning)(ofs_world *world, const char *text, void *context);
    /// An action from ofs_node_play() has finished or been stopped. If that happens inside one of the action's own
    /// callbacks, or under `standard` inside any callback, you hear of it afterwards.
    void (*playback_ended)(ofs_world *world, ofs_playback playback, uint64_t argument, bool finished, void *context);
    /// The engine would crash inside an action. A lenient world leaves that step out, where another world would halt.
    /// `node` is where the action was last started, or null. Only note it.
    void (*crash)(ofs_world *world, ofs_node node, const char *text, void *context);
    /// In a lenient world of an engine profile: a node that has no parent has had its turn in the update of actions,
    /// paused or not, and still has some. Here the engine frees a node that only its actions hold.
    void (*root_had_turn)(ofs_world *world, ofs_node node, void *context);
} ofs_listener_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_listener_def_init(ofs_listener_def *def, size_t size);

/// A world has any number of listeners, and calls them in the order in which they were added. A restore keeps them,
/// and tells them nothing.
OFS_API ofs_status ofs_world_add_listener(ofs_world *world, const ofs_listener_def *def);

/// Removes every listener that has this context.
OFS_API ofs_status ofs_world_remove_listener(ofs_world *world, void *context);

/// Gives a hook to the node and its descendants, as if the director had: for a node that you run outside the tree.
OFS_API ofs_status ofs_node_send_hook(ofs_world *world, ofs_node node, ofs_hook hook);

OFS_END_DECLS

#endif
