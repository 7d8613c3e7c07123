// Building and running actions. Durations are seconds; angles are degrees clockwise.
//
// Builders nest, as cocos2d-x's do:
//
//     ofs_action steps[] = {ofs_move_by(world, 1, 100, 0), ofs_call_func(world, "arrived", 0)};
//     ofs_status status = ofs_node_run(world, hero, ofs_sequence(world, steps, 2));
//
// A builder that fails returns the null handle, its parents pass that on, and ofs_node_run() reports the first cause.
//
// Ownership: a handle lasts until the next step ends, and is never freed by you. What is running, or is part of another
// action, lives on by itself. To use an action in later ticks, hold the handle that ofs_action_keep() returns.
#ifndef OFFSTAGE_ACTION_H
#define OFFSTAGE_ACTION_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

enum {
    OFS_MAX_FRAME_UNITS = 1000000, ///< How many delays one frame of an animation may last.
};

/// A frame of ofs_animate_timed(). It is passed in arrays, so it will never gain a field.
typedef struct ofs_animation_frame {
    uint64_t notification; ///< Unless it is 0, the callback gets it as its argument each time the frame comes up.
    const char *name;
    float units; ///< How many times the animation's delay the frame lasts.
} ofs_animation_frame;

/// Starts a playback of the action on the node. It makes progress while the node is running and not paused.
OFS_API ofs_status ofs_node_run(ofs_world *world, ofs_node node, ofs_action action);

/// Stops the oldest of the node's actions that has the tag, if there is one. Tags of an action's parts do not count.
OFS_API ofs_status ofs_node_stop_by_tag(ofs_world *world, ofs_node node, int32_t tag);
OFS_API ofs_status ofs_node_stop_all(ofs_world *world, ofs_node node);

/// Changes the speed of the node's running Speed action with the tag, if there is one.
OFS_API ofs_status ofs_node_set_speed(ofs_world *world, ofs_node node, int32_t tag, double speed);

/// Returns a second handle to the action, which lasts until it is released or the world is destroyed.
OFS_API ofs_action ofs_action_keep(ofs_world *world, ofs_action action);
OFS_API ofs_status ofs_action_release(ofs_world *world, ofs_action kept);

/// The same action, with a tag.
OFS_API ofs_action ofs_tagged(ofs_world *world, int32_t tag, ofs_action action);

// Position. Moves, jumps, Béziers and splines on one node add up.

/// Also brings z to 0, as the engines that have a z do.
OFS_API ofs_action ofs_move_to(ofs_world *world, double duration, float x, float y);
OFS_API ofs_action ofs_move_by(ofs_world *world, double duration, float x, float y);
OFS_API ofs_action ofs_move_to_3d(ofs_world *world, double duration, float x, float y, float z);
OFS_API ofs_action ofs_move_by_3d(ofs_world *world, double duration, float x, float y, float z);
OFS_API ofs_action ofs_jump_to(ofs_world *world, double duration, float x, float y, float height, uint32_t jumps);
OFS_API ofs_action ofs_jump_by(ofs_world *world, double duration, float x, float y, float height, uint32_t jumps);
OFS_API ofs_action ofs_bezier_to(ofs_world *world, double duration, ofs_point control1, ofs_point control2,
                                 ofs_point to);
OFS_API ofs_action ofs_bezier_by(ofs_world *world, double duration, ofs_point control1, ofs_point control2,
                                 ofs_point by);
/// A cardinal spline through the points. A tension of 0.5 is the engine's CatmullRomTo and CatmullRomBy.
OFS_API ofs_action ofs_spline_to(ofs_world *world, double duration, const ofs_point *points, size_t count,
                                 float tension);
OFS_API ofs_action ofs_spline_by(ofs_world *world, double duration, const ofs_point *points, size_t count,
                                 float tension);
/// Keeps `followed` in the middle of the window, which stays within `bounds` if they are not NULL. It ends when
/// `followed` is not running.
OFS_API ofs_action ofs_follow(ofs_world *world, ofs_node followed, const ofs_rect *bounds);

// Other properties. Of two that write the same one, the later wins.

/// Turns the short way round.
OFS_API ofs_action ofs_rotate_to(ofs_world *world, double duration, float degrees);
OFS_API ofs_action ofs_rotate_by(ofs_world *world, double duration, float degrees);
OFS_API ofs_action ofs_rotate_skew_to(ofs_world *world, double duration, float x, float y);
OFS_API ofs_action ofs_rotate_skew_by(ofs_world *world, double duration, float x, float y);
OFS_API ofs_action ofs_rotate_to_3d(ofs_world *world, double duration, float x, float y, float z);
OFS_API ofs_action ofs_rotate_by_3d(ofs_world *world, double duration, float x, float y, float z);
OFS_API ofs_action ofs_scale_to(ofs_world *world, double duration, float scale);
OFS_API ofs_action ofs_scale_by(ofs_world *world, double duration, float factor);
OFS_API ofs_action ofs_scale_to_xy(ofs_world *world, double duration, float x, float y);
OFS_API ofs_action ofs_scale_by_xy(ofs_world *world, double duration, float x, float y);
OFS_API ofs_action ofs_skew_to(ofs_world *world, double duration, float x, float y);
OFS_API ofs_action ofs_skew_by(ofs_world *world, double duration, float x, float y);
OFS_API ofs_action ofs_resize_to(ofs_world *world, double duration, float width, float height);
OFS_API ofs_action ofs_resize_by(ofs_world *world, double duration, float width, float height);
OFS_API ofs_action ofs_fade_in(ofs_world *world, double duration);
OFS_API ofs_action ofs_fade_out(ofs_world *world, double duration);
OFS_API ofs_action ofs_fade_to(ofs_world *world, double duration, uint8_t opacity);
OFS_API ofs_action ofs_tint_to(ofs_world *world, double duration, ofs_color color);
OFS_API ofs_action ofs_tint_by(ofs_world *world, double duration, int16_t red, int16_t green, int16_t blue);
OFS_API ofs_action ofs_blink(ofs_world *world, double duration, uint32_t times);
/// Shows each of the named frames for `delay` seconds. With `restore`, the frame from before comes back at the end.
OFS_API ofs_action ofs_animate(ofs_world *world, const char *const *frames, size_t count, double delay, uint32_t loops,
                               bool restore);
/// The same with a length and a notification for each frame. `callback` is registered already (see callback.h), or is
/// NULL if no frame notifies. Under `standard` a notification is a CallFunc at the instant at which its frame begins.
OFS_API ofs_action ofs_animate_timed(ofs_world *world, const ofs_animation_frame *frames, size_t count, double delay,
                                     uint32_t loops, bool restore, const char *callback);
/// Writes the node's `value`.
OFS_API ofs_action ofs_action_float(ofs_world *world, double duration, float from, float to);
OFS_API ofs_action ofs_orbit_camera(ofs_world *world, double duration, float radius, float delta_radius, float angle_z,
                                    float delta_angle_z, float angle_x, float delta_angle_x);
OFS_API ofs_action ofs_delay_time(ofs_world *world, double duration);

// Instants.

OFS_API ofs_action ofs_show(ofs_world *world);
OFS_API ofs_action ofs_hide(ofs_world *world);
OFS_API ofs_action ofs_toggle_visibility(ofs_world *world);
OFS_API ofs_action ofs_place(ofs_world *world, float x, float y);
OFS_API ofs_action ofs_flip_x(ofs_world *world, bool flip);
OFS_API ofs_action ofs_flip_y(ofs_world *world, bool flip);
OFS_API ofs_action ofs_remove_self(ofs_world *world, bool cleanup);
/// Calls a callback that is already registered (see callback.h), and hands it `argument`.
OFS_API ofs_action ofs_call_func(ofs_world *world, const char *callback, uint64_t argument);

// Composites. Easings are in easing.h.

OFS_API ofs_action ofs_sequence(ofs_world *world, const ofs_action *actions, size_t count);
OFS_API ofs_action ofs_spawn(ofs_world *world, const ofs_action *actions, size_t count);
OFS_API ofs_action ofs_repeat(ofs_world *world, uint32_t times, ofs_action action);
OFS_API ofs_action ofs_repeat_forever(ofs_world *world, ofs_action action);
OFS_API ofs_action ofs_speed(ofs_world *world, double speed, ofs_action action);
/// The action works on `node`, but belongs to the node that runs it, and pauses with that.
OFS_API ofs_action ofs_targeted(ofs_world *world, ofs_node node, ofs_action action);
/// Plays the action from its end to its start.
OFS_API ofs_action ofs_reverse_time(ofs_world *world, ofs_action action);
/// The action that undoes this one: MoveBy the other way, and so on. Most …To actions have none.
OFS_API ofs_action ofs_reverse(ofs_world *world, ofs_action action);

OFS_END_DECLS

#endif
