// The engine's ActionTimeline: a player of the core, and what binds its tracks to a game's nodes.
//
// The timelines of one file share its keyframes. One that a script edits gets tracks and keys of its own, from which
// new keyframes are made.
#ifndef OFS_HARNESS_STUDIO_TIMELINE_H
#define OFS_HARNESS_STUDIO_TIMELINE_H

#include "game/actions/action.h"
#include "studio/loader.h"

#define NO_SOURCE UINT32_MAX

typedef struct keyframes_target {
    int32_t action_tag;
    uint32_t number; // The core's.
} keyframes_target;

typedef struct track_origin {
    uint32_t source; // Its place among the timeline's tracks, or NO_SOURCE for the frames that call a script.
    uint32_t target;
} track_origin;

// Under `standard`, nodes that share an action tag each have a target, with copies of the tracks.
typedef struct cc_keyframes {
    cc_ref ref;
    ofs_keyframes handle;
    VECTOR_OF(keyframes_target) targets; // In order of their tags.
    VECTOR_OF(track_origin) origins;     // By the core's track.
} cc_keyframes;

// The engine's Frame.
typedef struct cc_key {
    cc_ref ref;
    struct cc_track *track; // Or NULL.
    int frame, number, mode;
    int easing; // The editor's number.
    bool tweens;
    float value[3];
    float points[8];
    size_t point_values;
    char *text;
} cc_key;

// The engine's Timeline.
typedef struct cc_track {
    cc_ref ref;
    struct cc_timeline *timeline; // Or NULL.
    int action_tag;
    VECTOR_OF(cc_key *) keys;
} cc_track;

typedef struct frame_call {
    int frame;
    char *name;
    script_handler handler;
} frame_call;

typedef struct cc_timeline {
    cc_action action;
    loaded_file *file; // NULL for one that a script has made.
    cc_keyframes *keyframes;
    ofs_player player;
    VECTOR_OF(ofs_node) nodes; // By target.
    bool reports;              // Its events go to the trace.
    script_handler on_event, on_last_frame;
    VECTOR_OF(frame_call) frame_calls;

    VECTOR_OF(cc_track *) tracks; // Each is NULL until a script sees it, or edits the timeline.
    bool is_edited;               // With that, the next three replace what the file has.
    bool is_stale;                // Its keyframes lack an edit.
    int duration;
    VECTOR_OF(ofs_frame_range) clips; // It owns the names.
} cc_timeline;

typedef enum key_class {
    KEY_INNER_ACTION, // These are in the order of studio_property.
    KEY_ALPHA,
    KEY_ANCHOR,
    KEY_BLEND,
    KEY_COLOR,
    KEY_PICTURE,
    KEY_EVENT,
    KEY_POSITION,
    KEY_ROTATION_SKEW,
    KEY_SCALE,
    KEY_VISIBLE,
    KEY_Z_ORDER,
    KEY_SKEW,
    KEY_ROTATION,
    KEY_CLASS_COUNT,
} key_class;

extern const cc_class ofs_timeline_class, ofs_track_class, ofs_key_class, ofs_key_classes[KEY_CLASS_COUNT];

// timeline.c

// A new one, autoreleased. `file` may be NULL. NULL after a crash.
cc_timeline *ofs_timeline_of_file(game *game, loaded_file *file);

// Its player, once that has every edit.
ofs_player ofs_timeline_player(cc_timeline *timeline);
ofs_player_state ofs_timeline_state(cc_timeline *timeline);

void ofs_timeline_run(cc_timeline *timeline, cc_node *node);

// These bring what `standard` would refuse into its range.
void ofs_timeline_set_speed(cc_timeline *timeline, float speed);
void ofs_timeline_play(cc_timeline *timeline, int start, int end, int from, bool loop);
void ofs_timeline_pause_at(cc_timeline *timeline, int frame);

// Its duration and clips, with no tracks.
studio_animation ofs_timeline_outline(const cc_timeline *timeline);

// Call the first before a change to its duration, clips, tracks or keys, and the second after. NULL is fine.
void ofs_timeline_begin_edit(cc_timeline *timeline);
void ofs_timeline_end_edit(cc_timeline *timeline);

// keyframes.c

// For the file, or for what an edited timeline has. Autoreleased; NULL after a crash.
cc_keyframes *ofs_keyframes_of_file(game *game, const loaded_file *file);
cc_keyframes *ofs_keyframes_of_edits(const cc_timeline *timeline);

// Gives a key of a custom track, which is a picture or a blend function, its effect.
void ofs_apply_custom_key(cc_node *node, const ofs_key_call *key);

// What a picture key sets: a frame's name, a file's full path, or "" if that is missing.
const char *ofs_picture_key_name(game *game, const studio_resource *picture, bool is_source);

// tracks.c

cc_key *ofs_key_create(game *game, key_class kind);
cc_key *ofs_key_clone(const cc_key *key);
cc_track *ofs_track_clone(const cc_track *track);

static inline key_class class_of_key(const cc_key *key) {
    return (key_class)(key->ref.kind - ofs_key_classes);
}

// The node that a track is bound to, or NULL.
cc_node *ofs_track_node(const cc_track *track);

// NULL if the game has halted.
cc_track *ofs_timeline_track(cc_timeline *timeline, size_t index);

// Each of these is a whole edit.
void ofs_track_insert_key(cc_track *track, cc_key *key, size_t index);
void ofs_track_remove_key(cc_track *track, cc_key *key);
void ofs_timeline_add_track(cc_timeline *timeline, cc_track *track);
void ofs_timeline_remove_track(cc_timeline *timeline, cc_track *track);
void ofs_timeline_add_clip(cc_timeline *timeline, ofs_frame_range clip);
void ofs_timeline_remove_clip(cc_timeline *timeline, const char *name);

// Under `standard`: calls the handler, which it takes over, whenever the frame is passed.
void ofs_timeline_add_frame_call(cc_timeline *timeline, int frame, const char *name, script_handler handler);
// A frame of -1 stands for every frame, and a NULL name for every name.
void ofs_timeline_remove_frame_calls(cc_timeline *timeline, int frame, const char *name);

#endif
