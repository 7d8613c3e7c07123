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
/// Stops every action of the node, leaving its values as they are.
OFS_API ofs_status ofs_node_stop_all(ofs_world *world, ofs_node node);

/// Changes the speed of the node's running Speed action with the tag, if there is one.
OFS_API ofs_status ofs_node_set_speed(ofs_world *world, ofs_node node, int32_t tag, double speed);

/// Returns a second handle to the action, which lasts until it is released or the world is destroyed.
OFS_API ofs_action ofs_action_keep(ofs_world *world, ofs_action action);
/// Ends a handle from ofs_action_keep(). What is running plays on.
OFS_API ofs_status ofs_action_release(ofs_world *world, ofs_action kept);

/// The same action, with a tag.
OFS_API ofs_action ofs_tagged(ofs_world *world, int32_t tag, ofs_action action);

// Position. Moves, jumps, Béziers and splines on one node add up.

/// Also brings z to 0, as the engines that have a z do.
OFS_API ofs_action ofs_move_to(ofs_world *world, double duration, float x, float y);
/// Moves in a line by an offset.
OFS_API ofs_action ofs_move_by(ofs_world *world, double duration, float x, float y);
/// Moves in a line to a position with a z.
OFS_API ofs_action ofs_move_to_3d(ofs_world *world, double duration, float x, float y, float z);
/// Moves in a line by an offset with a z.
OFS_API ofs_action ofs_move_by_3d(ofs_world *world, double duration, float x, float y, float z);
/// Goes to a position in `jumps` hops, each `height` high.
OFS_API ofs_action ofs_jump_to(ofs_world *world, double duration, float x, float y, float height, uint32_t jumps);
/// The same, by an offset.
OFS_API ofs_action ofs_jump_by(ofs_world *world, double duration, float x, float y, float height, uint32_t jumps);
/// Follows a cubic Bézier curve. The three points are positions.
OFS_API ofs_action ofs_bezier_to(ofs_world *world, double duration, ofs_point control1, ofs_point control2,
                                 ofs_point to);
/// The same, with points that are offsets from the start.
OFS_API ofs_action ofs_bezier_by(ofs_world *world, double duration, ofs_point control1, ofs_point control2,
                                 ofs_point by);
/// A cardinal spline through the points. A tension of 0.5 is the engine's CatmullRomTo and CatmullRomBy.
OFS_API ofs_action ofs_spline_to(ofs_world *world, double duration, const ofs_point *points, size_t count,
                                 float tension);
/// The same, with points that are offsets from the start.
OFS_API ofs_action ofs_spline_by(ofs_world *world, double duration, const ofs_point *points, size_t count,
                                 float tension);
/// Keeps `followed` in the middle of the window, which stays within `bounds` if they are not NULL. It ends when
/// `followed` is not running.
OFS_API ofs_action ofs_follow(ofs_world *world, ofs_node followed, const ofs_rect *bounds);
/// The same, with `followed` that far from the middle.
OFS_API ofs_action ofs_follow_with_offset(ofs_world *world, ofs_node followed, ofs_point offset,
                                          const ofs_rect *bounds);

// Other properties. Of two that write the same one, the later wins.

/// Turns the short way round.
OFS_API ofs_action ofs_rotate_to(ofs_world *world, double duration, float degrees);
/// Turns by an angle, which may be many circles.
OFS_API ofs_action ofs_rotate_by(ofs_world *world, double duration, float degrees);
/// Turns the two axes, each to its own angle. See ofs_node_set_rotation_skew().
OFS_API ofs_action ofs_rotate_skew_to(ofs_world *world, double duration, float x, float y);
/// The same, by two angles.
OFS_API ofs_action ofs_rotate_skew_by(ofs_world *world, double duration, float x, float y);
/// Turns to angles about x, y and z.
OFS_API ofs_action ofs_rotate_to_3d(ofs_world *world, double duration, float x, float y, float z);
/// The same, by three angles.
OFS_API ofs_action ofs_rotate_by_3d(ofs_world *world, double duration, float x, float y, float z);
/// Takes both axes to one scale.
OFS_API ofs_action ofs_scale_to(ofs_world *world, double duration, float scale);
/// Multiplies the scale of both axes.
OFS_API ofs_action ofs_scale_by(ofs_world *world, double duration, float factor);
/// Takes each axis to its own scale.
OFS_API ofs_action ofs_scale_to_xy(ofs_world *world, double duration, float x, float y);
/// Multiplies each axis by its own factor.
OFS_API ofs_action ofs_scale_by_xy(ofs_world *world, double duration, float x, float y);
/// Takes x, y and z each to its own scale. Under `standard` no action writes the z scale.
OFS_API ofs_action ofs_scale_to_3d(ofs_world *world, double duration, float x, float y, float z);
/// The same, by three factors.
OFS_API ofs_action ofs_scale_by_3d(ofs_world *world, double duration, float x, float y, float z);
/// Skews to two angles.
OFS_API ofs_action ofs_skew_to(ofs_world *world, double duration, float x, float y);
/// Adds to the skew.
OFS_API ofs_action ofs_skew_by(ofs_world *world, double duration, float x, float y);
/// Changes to a size.
OFS_API ofs_action ofs_resize_to(ofs_world *world, double duration, float width, float height);
/// Adds to the size.
OFS_API ofs_action ofs_resize_by(ofs_world *world, double duration, float width, float height);
/// Fades to opacity 255.
OFS_API ofs_action ofs_fade_in(ofs_world *world, double duration);
/// Fades to opacity 0.
OFS_API ofs_action ofs_fade_out(ofs_world *world, double duration);
/// Fades to an opacity.
OFS_API ofs_action ofs_fade_to(ofs_world *world, double duration, uint8_t opacity);
/// Changes to a colour.
OFS_API ofs_action ofs_tint_to(ofs_world *world, double duration, ofs_color color);
/// Adds to each part of the colour.
OFS_API ofs_action ofs_tint_by(ofs_world *world, double duration, int16_t red, int16_t green, int16_t blue);
/// Hides and shows the node, `times` times.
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
/// Takes the node's `percent` to a number. What it writes is clamped to 0..100.
OFS_API ofs_action ofs_progress_to(ofs_world *world, double duration, float percent);
/// Runs the node's `percent` between two numbers.
OFS_API ofs_action ofs_progress_from_to(ofs_world *world, double duration, float from, float to);
/// Swings a camera round the node, which shows in its transforms. Each delta is added over the duration.
OFS_API ofs_action ofs_orbit_camera(ofs_world *world, double duration, float radius, float delta_radius, float angle_z,
                                    float delta_angle_z, float angle_x, float delta_angle_x);
/// Does nothing for so long.
OFS_API ofs_action ofs_delay_time(ofs_world *world, double duration);

// Instants.

/// Makes the node visible.
OFS_API ofs_action ofs_show(ofs_world *world);
/// Makes the node invisible.
OFS_API ofs_action ofs_hide(ofs_world *world);
/// Shows a hidden node, or hides a visible one.
OFS_API ofs_action ofs_toggle_visibility(ofs_world *world);
/// Sets x and y.
OFS_API ofs_action ofs_place(ofs_world *world, float x, float y);
/// Sets a sprite's `flip_x`.
OFS_API ofs_action ofs_flip_x(ofs_world *world, bool flip);
/// Sets a sprite's `flip_y`.
OFS_API ofs_action ofs_flip_y(ofs_world *world, bool flip);
/// Does what ofs_node_remove() does.
OFS_API ofs_action ofs_remove_self(ofs_world *world, bool cleanup);
/// Calls a callback that is already registered (see callback.h), and hands it `argument`.
OFS_API ofs_action ofs_call_func(ofs_world *world, const char *callback, uint64_t argument);

// Composites. Easings are in easing.h.

/// Plays one or more actions, one after another.
OFS_API ofs_action ofs_sequence(ofs_world *world, const ofs_action *actions, size_t count);
/// Plays one or more actions side by side, until the longest ends.
OFS_API ofs_action ofs_spawn(ofs_world *world, const ofs_action *actions, size_t count);
/// Plays the action so many times.
OFS_API ofs_action ofs_repeat(ofs_world *world, uint32_t times, ofs_action action);
/// Plays the action until it is stopped.
OFS_API ofs_action ofs_repeat_forever(ofs_world *world, ofs_action action);
/// Plays the action `speed` times as fast. With a tag, ofs_node_set_speed() can change that.
OFS_API ofs_action ofs_speed(ofs_world *world, double speed, ofs_action action);
/// The action works on `node`, but belongs to the node that runs it, and pauses with that.
OFS_API ofs_action ofs_targeted(ofs_world *world, ofs_node node, ofs_action action);
/// Plays the action from its end to its start.
OFS_API ofs_action ofs_reverse_time(ofs_world *world, ofs_action action);
/// The action that undoes this one: MoveBy the other way, and so on. Most …To actions have none.
OFS_API ofs_action ofs_reverse(ofs_world *world, ofs_action action);

OFS_END_DECLS

#endif
