// Looking into actions, and action objects: for bindings that offer the engine's own API.
//
// An ordinary action is a constant. An action object is one running state, as an instance of the engine's Action class
// is. In the engine profiles an object that runs in two places at once shares that state, with the engine's results:
// given to two nodes, it moves the second at double speed. The reverse of a FadeIn or FadeOut object goes back to the
// opacity that the object last started from. Under `standard` each use of an object plays by itself.
//
// A world that has action objects cannot be saved.
#ifndef OFFSTAGE_ACTION_OBJECT_H
#define OFFSTAGE_ACTION_OBJECT_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// Makes an object of the action. Its parts become objects too, unless they are already. The handle is a kept one:
/// end it with ofs_action_release().
OFS_API ofs_action ofs_action_object(ofs_world *world, ofs_action action);

/// What the engine's clone() gives: an ordinary action that is like this one, in all its parts.
OFS_API ofs_action ofs_action_clone(ofs_world *world, ofs_action action);

/// A kept handle to one of the action's parts, counting from 0. A list is pairs of pairs.
OFS_API ofs_action ofs_action_part(ofs_world *world, ofs_action action, size_t index);

typedef struct ofs_action_state {
    const char *type;  ///< As in the catalogue: "MoveBy". For a host action, the name under which it is registered.
    double duration;   ///< Seconds. One that never ends has infinity under `standard`, and 0 in the engines.
    size_t part_count; ///< 0, 1 or 2.
    float parameter;   ///< An easing's rate or period, or a speed. For Follow, 1 if it has bounds.
    ofs_node node;     ///< The node that a Follow or a TargetedAction names.
    uint64_t argument; ///< Of a CallFunc or a host action.
    // The rest is for objects. Under `standard` it is kept only for one that ofs_node_play() started.
    double elapsed;
    bool done;
    ofs_node target;          ///< The node that it was started on, until it has finished.
    ofs_node original_target; ///< The same, also afterwards.
} ofs_action_state;

/// Fills `state` for any action. Pass `sizeof *state` as `size`.
OFS_API ofs_status ofs_action_read(ofs_world *world, ofs_action action, ofs_action_state *state, size_t size);

/// Changes an object's duration, but not that of what contains it. Under `standard` the object must be a leaf or a
/// delay that is not running and is not part of another action.
OFS_API ofs_status ofs_action_set_duration(ofs_world *world, ofs_action object, double duration);

/// Changes a speed, a rate or a period, which is one number, or the four of a Bézier easing. For Follow, 0 or 1 turns
/// its bounds off or on. Under `standard` an easing must not be running or part of another action, and a running Speed
/// needs ofs_playback_set_speed() too.
OFS_API ofs_status ofs_action_set_parameters(ofs_world *world, ofs_action object, const float *values, size_t count);

/// Gives every leaf of an object this label (see label.h), in place of any other.
OFS_API ofs_status ofs_action_set_label(ofs_world *world, ofs_action object, uint32_t label);

OFS_END_DECLS

#endif
