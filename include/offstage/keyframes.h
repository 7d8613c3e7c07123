// Keyframe animation, as Cocos Studio makes it.
//
// An `ofs_keyframes` is constant: tracks of keys, and clips, which are named ranges of frames. An `ofs_player` is one
// playback of it. Bind the player's targets to nodes, run its action on a node, and play a clip:
//
//     ofs_player player = ofs_player_create(world, keyframes);
//     ofs_player_bind(world, player, 0, door);
//     ofs_node_run(world, room, ofs_player_action(world, player));
//     ofs_player_play_clip(world, player, "open", false);
//
// The engine profiles step a player as cocos2d-x 3.17.2 steps an ActionTimeline. docs/studio.md says what `standard`
// does differently.
#ifndef OFFSTAGE_KEYFRAMES_H
#define OFFSTAGE_KEYFRAMES_H

#include <offstage/base.h>
#include <offstage/easing.h>

OFS_BEGIN_DECLS

enum {
    OFS_FRAMES_PER_SECOND = 60, ///< At speed 1.
    OFS_MAX_FRAME = 100000000,  ///< The last frame that a key, a clip or a duration can have.
    OFS_MAX_KEYS = 4000000,     ///< Keys of one `ofs_keyframes`. Tracks, targets and clips have the same limit.
};

/// Tracks and clips, which any number of players share. Zero is null.
typedef struct ofs_keyframes {
    uint64_t id;
} ofs_keyframes;

/// One playback of an `ofs_keyframes`. Zero is null.
typedef struct ofs_player {
    uint64_t id;
} ofs_player;

/// What a track's keys do. Those up to OFS_TRACK_VALUE can be tweened.
typedef enum ofs_track_kind {
    OFS_TRACK_POSITION = 0, ///< Two values, as for the next four.
    OFS_TRACK_ROTATION = 1, ///< The two angles of ofs_node_set_rotation_skew().
    OFS_TRACK_SCALE = 2,
    OFS_TRACK_SKEW = 3,
    OFS_TRACK_ANCHOR = 4,
    OFS_TRACK_OPACITY = 5, ///< One value, from 0 to 255.
    OFS_TRACK_COLOR = 6,   ///< Three values, from 0 to 255.
    OFS_TRACK_VALUE = 7,   ///< One value, for ofs_node_set_value().
    OFS_TRACK_VISIBLE = 8, ///< The node is visible if `number` is not 0.
    OFS_TRACK_Z_ORDER = 9, ///< `number`.
    OFS_TRACK_FRAME = 10,  ///< `text` names a sprite frame. A name that no frame has changes nothing.
    OFS_TRACK_CUSTOM = 11, ///< The player's callback gives the key its effect.
    OFS_TRACK_NESTED = 12, ///< Controls the first player that runs on the target. See ofs_nested_mode.
    OFS_TRACK_EVENT = 13,  ///< The player's callback hears each key that is passed. `text` is the event's name.
} ofs_track_kind;

/// How a value gets from a key to the next.
typedef enum ofs_tween {
    OFS_TWEEN_LINEAR = 0,
    OFS_TWEEN_NONE = 1,   ///< It stays until the next key.
    OFS_TWEEN_EASED = 2,  ///< By `easing`, which must not be one that needs a rate. `curve[0]` is an elastic's period.
    OFS_TWEEN_BEZIER = 3, ///< `curve` has x and y of four points, from (0, 0) to (1, 1).
} ofs_tween;

typedef enum ofs_nested_mode {
    OFS_NESTED_LOOP = 0,  ///< Loops the clip that `text` names, or all frames if that is NULL.
    OFS_NESTED_ONCE = 1,  ///< Plays it once.
    OFS_NESTED_PAUSE = 2, ///< Pauses at the frame `number`.
} ofs_nested_mode;

/// Set what the track does not use to zero.
typedef struct ofs_key {
    int32_t frame;
    ofs_tween tween;
    ofs_easing easing;
    ofs_nested_mode mode;
    int32_t number;
    float value[3];
    float curve[8];
    const char *text;
} ofs_key;

typedef struct ofs_track {
    ofs_track_kind kind;
    uint32_t target;     ///< A number from 0, which ofs_player_bind() gives a node. Tracks may share one.
    const ofs_key *keys; ///< In order of their frames.
    size_t key_count;
} ofs_track;

/// A clip: a range of frames with a name.
typedef struct ofs_frame_range {
    const char *name;
    int32_t start, end; ///< Both are played. The end may lie past the duration.
} ofs_frame_range;

typedef struct ofs_keyframes_def {
    size_t size;
    const ofs_track *tracks; ///< They act in this order.
    size_t track_count;
    const ofs_frame_range *clips; ///< Of two with one name the first counts.
    size_t clip_count;
    int64_t duration; ///< The last frame.
} ofs_keyframes_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_keyframes_def_init(ofs_keyframes_def *def, size_t size);

/// Copies the def. The result is null if the def is refused.
OFS_API ofs_keyframes ofs_keyframes_create(ofs_world *world, const ofs_keyframes_def *def);

/// Ends the handle. Players of the keyframes go on, and the memory is freed with the last of them.
OFS_API ofs_status ofs_keyframes_release(ofs_world *world, ofs_keyframes keyframes);

/// A new player is paused at frame 0, at speed 1. It lasts until it is destroyed.
OFS_API ofs_player ofs_player_create(ofs_world *world, ofs_keyframes keyframes);

/// Its action, if that still runs, does nothing from then on.
OFS_API ofs_status ofs_player_destroy(ofs_world *world, ofs_player player);

/// Gives the tracks of a target their node, which may be null. A node that is destroyed is unbound. Scale keys
/// are negated on an axis that ofs_node_set_scale_mirrored() has marked.
OFS_API ofs_status ofs_player_bind(ofs_world *world, ofs_player player, uint32_t target, ofs_node node);

/// The action that gives the player its time. It never ends, and cannot be a part of another action. A player changes
/// no node until its action has been run.
OFS_API ofs_action ofs_player_action(ofs_world *world, ofs_player player);

/// Plays the frames from `start` to `end`, beginning at `from`.
OFS_API ofs_status ofs_player_play(ofs_world *world, ofs_player player, int32_t start, int32_t end, int32_t from,
                                   bool loop);

/// Plays a clip from its start. NULL plays all frames.
OFS_API ofs_status ofs_player_play_clip(ofs_world *world, ofs_player player, const char *clip, bool loop);

/// Shows a frame and pauses there. The frame becomes the start of the range: gotoFrameAndPause.
OFS_API ofs_status ofs_player_pause_at(ofs_world *world, ofs_player player, int32_t frame);

/// Goes to a frame of the range, and ignores any other: setCurrentFrame. The engines show it only with the next frame.
OFS_API ofs_status ofs_player_seek(ofs_world *world, ofs_player player, int32_t frame);

/// Pauses the player, or lets it go on.
OFS_API ofs_status ofs_player_set_playing(ofs_world *world, ofs_player player, bool playing);

/// `standard` refuses a negative speed.
OFS_API ofs_status ofs_player_set_speed(ofs_world *world, ofs_player player, double speed);

typedef struct ofs_player_state {
    ofs_node node; ///< What its action was last run on; or null.
    double speed;
    int32_t frame, start, end, duration;
    bool playing, loop;
} ofs_player_state;

/// Fills `state`. Pass `sizeof *state` as `size`.
OFS_API ofs_status ofs_player_read(ofs_world *world, ofs_player player, ofs_player_state *state, size_t size);

typedef enum ofs_key_call_kind {
    OFS_KEY_EVENT = 0,      ///< A key of an event track was passed.
    OFS_KEY_CUSTOM = 1,     ///< A key of a custom track takes effect.
    OFS_KEY_LAST_FRAME = 2, ///< The end of the range was reached. There is no track, key or target.
} ofs_key_call_kind;

/// The `key` of an `ofs_call`. It may gain fields at its end.
typedef struct ofs_key_call {
    ofs_key_call_kind kind;
    ofs_player player;
    ofs_node target;     ///< The track's node, or null.
    uint32_t track, key; ///< Places in the def, from 0.
    int32_t frame, number;
    const char *text; ///< Never NULL. It lasts as long as the world.
} ofs_key_call;

/// Sets the registered callback that hears the player's events, custom keys and last frames. NULL removes it.
OFS_API ofs_status ofs_player_set_callback(ofs_world *world, ofs_player player, const char *callback,
                                           uint64_t argument);

OFS_END_DECLS

#endif
