// One playback of keyframes, and the two ways to move it: engine_stepping.c and exact_stepping.c.
#ifndef OFS_CLIP_PLAYER_H
#define OFS_CLIP_PLAYER_H

#include "action/access.h"
#include "clip/keyframes.h"
#include "runner/exact/state.h"
#include "scene/properties.h"
#include "scene/saving.h"

#define NO_KEY UINT32_MAX

typedef struct binding {
    struct binding *next; // Of the same node.
    struct player *player;
    node_id node;
} binding;

// What the engine's Timeline keeps beside its current key.
typedef struct engine_cursor {
    uint32_t tween_to;   // The key that the current one was entered with.
    uint32_t upcoming;   // Where the next search starts.
    uint32_t from, span; // The frames in which the current key needs no search.
} engine_cursor;

// A record in the world's pool. After it come a current key for each track (or NO_KEY), a binding for each target and,
// in the engines, a cursor for each track.
typedef struct player {
    wakeup wakeup;
    const keyframes *keyframes;
    scaled_clock clock; // Under `standard`, from director time to flicks since frame 0.
    int64_t shown_at;   // Under `standard`, the director time at which tweened values were last written.
    int64_t due;        // Under `standard`, the clock's reading at the next key or end; it cannot read more.
    int32_t start, end;
    uint32_t next_key; // Under `standard`, the place in the schedule.
    bool playing, loop;
    bool placed;    // It has been played or paused at a frame.
    bool has_run;   // Its action has been run.
    bool paused;    // Under `standard`, its node is paused or not running.
    bool ended;     // Under `standard`, the last frame of this lap has been reported.
    bool unshown;   // Under `standard`, it was placed before it was run, and has yet to show that frame.
    bool destroyed; // It is freed when no call uses it any more.
    uint16_t users;
    uint32_t moves; // Counts jumps to a frame, so that a caller can tell that a callback made one.
    uint32_t runs;  // How many of its actions are running.
    int32_t frame;  // In the engines, with the next.
    double time;
    double speed;
    uint64_t argument;
    uint32_t callback, slot;
    pool_ref ref;
    node_id node;
    struct player *next_on_node;
    uint32_t keys[];
} player;

static inline size_t bindings_offset(const keyframes *keyframes) {
    return pool_grains(sizeof(player) + keyframes->track_count * sizeof(uint32_t)) * POOL_GRAIN;
}

static inline binding *bindings_of(const player *self) {
    return (binding *)(void *)((char *)self + bindings_offset(self->keyframes));
}

static inline engine_cursor *engine_cursors_of(const player *self) {
    return (engine_cursor *)(void *)(bindings_of(self) + self->keyframes->target_count);
}

#define ENGINE_FRAME_SECONDS (1 / 60.0F)

static inline void engine_set_frame(player *self, int32_t frame) {
    self->frame = frame;
    self->time = (float)frame * ENGINE_FRAME_SECONDS;
}

// In player.c.

// It has no slot yet. NULL, with a refusal noted.
player *ofs_new_player(ofs_world *world, keyframes *keyframes);
// These are false, with a refusal noted, if memory has run out.
bool ofs_bind_target(ofs_world *world, binding *target, node_id id);
bool ofs_put_player_on_node(ofs_world *world, player *self, node_id id);
// Ends a use that began with `users++`.
void ofs_finish_using_player(ofs_world *world, player *self);
// The public functions, without their checks.
void ofs_play_range(ofs_world *world, player *self, int32_t start, int32_t end, int32_t from, bool loop);
void ofs_pause_at_frame(ofs_world *world, player *self, int32_t frame);

// In keys.c.

// Writes a value of a track that can be tweened. Opacity and colour must be whole numbers from 0 to 255.
void ofs_write_track(ofs_world *world, ofs_track_kind kind, const binding *target, property_value value);
// The same for a position, a rotation or a scale, which are the nodes' columns. It is quick unless an action of
// `standard` writes that too.
static inline void write_pair(ofs_world *world, ofs_track_kind kind, const binding *target, float x, float y) {
    exact_node *exact = world->rules->exact_time ? exact_node_at(world, target->node) : NULL;
    bool may_be_mirrored = world->nodes->has_mirrored && kind == OFS_TRACK_SCALE;
    if (UNLIKELY(may_be_mirrored || (exact && (exact->animated & 1U << kind)))) {
        ofs_write_track(world, kind, target, pair_value(x, y));
        return;
    }
    *column_at(world, (ofs_property)kind, target->node) = (float_pair){x, y};
    if (exact && kind == OFS_TRACK_POSITION) {
        exact->base[0] = (double)x + 0;
        exact->base[1] = (double)y + 0;
    }
    node_touch(world, target->node);
}
_Static_assert((int)OFS_TRACK_POSITION == (int)OFS_PROPERTY_POSITION &&
                   (int)OFS_TRACK_ROTATION == (int)OFS_PROPERTY_ROTATION &&
                   (int)OFS_TRACK_SCALE == (int)OFS_PROPERTY_SCALE,
               "a track's kind is its column");

// Gives a key its effect. Anything may change meanwhile, but the player must be in use.
void ofs_enter_key(ofs_world *world, player *self, uint32_t track_number, uint32_t key_number);
void ofs_report_last_frame(ofs_world *world, player *self);

// In engine_stepping.c and exact_stepping.c. Both go to a frame, and show it if the player has run.
void ofs_engine_jump(ofs_world *world, player *self, int32_t frame);
void ofs_exact_jump(ofs_world *world, player *self, int32_t frame);

// In exact_stepping.c.

// Call it after any change to whether or how fast the player's time runs.
void ofs_exact_repace_player(ofs_world *world, player *self);
// In flicks since frame 0.
int64_t ofs_exact_player_time(const ofs_world *world, const player *self);

// The system's functions.
// In the engines: that action's step.
void ofs_clips_step(ofs_world *world, uint64_t handle, float dt);

// Under `standard`: a player's wakeup is due.
void ofs_clips_wake(ofs_world *world, pool_ref ref);
// Under `standard`: writes the tweened values of the present instant, of one node or of all.
void ofs_clips_refresh(ofs_world *world, node_id id);
void ofs_clips_refresh_all(ofs_world *world);

// Adds nothing unless a player's action is running.
void ofs_clips_hash(archive *archive);

// Saves or loads the system. Nodes and actions are loaded before it.
void ofs_clips_archive(archive *archive);

#endif
