// The constant part of a keyframe animation, and the system that holds it.
#ifndef OFS_CLIP_KEYFRAMES_H
#define OFS_CLIP_KEYFRAMES_H

#include "scene/store.h"

#include <offstage/keyframes.h>

enum {
    FLICKS_PER_FRAME = OFS_FLICKS_PER_SECOND / OFS_FRAMES_PER_SECOND,
    TRACK_KIND_COUNT = OFS_TRACK_EVENT + 1,
    CURVE_SIZE = 8,
};

// What happens to the value between a key and the next.
typedef enum key_motion {
    MOTION_NONE,   // It is not tweened, or the next key is at the same frame or has the same value.
    MOTION_LINEAR, // A position, rotation or scale with no easing, as nearly all real keys are.
    MOTION_OTHER,
} key_motion;

typedef struct clip_key {
    int32_t frame;
    uint8_t tween, easing, mode;
    uint8_t motion; // A key_motion.
    float value[3];
    int32_t number;
    union {
        const float *curve; // In a track that can be tweened. NULL if all its numbers are 0.
        const char *text;   // In any other.
    };
} clip_key;

typedef struct clip_track {
    const clip_key *keys;
    uint32_t key_count, target;
    ofs_track_kind kind;
} clip_track;

// A key, in the order in which `standard` passes them: by frame, and within a frame values first and events last.
typedef struct scheduled_key {
    int32_t frame;
    uint32_t track, key;
    uint32_t rank;
} scheduled_key;

// One allocation, with the arrays after it.
typedef struct keyframes {
    size_t size;
    uint32_t slot, references;
    bool released; // Only players refer to it.
    int32_t duration;
    uint32_t track_count, target_count, clip_count, key_count;
    clip_track *tracks;
    ofs_frame_range *clips;
    scheduled_key *schedule; // `key_count` of them, under `standard`.
} keyframes;

typedef struct handle_slot {
    void *item; // NULL if it is vacant.
    uint32_t generation, next_vacant;
} handle_slot;

// Slots are numbered from 1.
typedef struct handle_table {
    ARRAY_OF(handle_slot) slots;
    uint32_t first_vacant;
} handle_table;

typedef struct node_links {
    struct binding *bindings; // The targets that are bound to the node.
    struct player *players;   // Those whose action was last run on it, oldest first.
} node_links;

typedef struct clip_system {
    handle_table keyframes, players;
    ARRAY_OF(node_links) nodes; // By node, as far as needed.
    uint32_t nesting;           // Nested keys that are being entered, one inside another.
} clip_system;

// Gives the world the system if it has none. False, with a refusal noted, if memory has run out.
bool ofs_clips_require(ofs_world *world);

// The item's slot; or 0, with a refusal noted.
uint32_t ofs_take_slot(ofs_world *world, handle_table *table, void *item);
void ofs_vacate_slot(handle_table *table, uint32_t slot);

static inline uint64_t slot_handle(const ofs_world *world, const handle_table *table, uint32_t slot) {
    return (uint64_t)(table->slots.items[slot - 1].generation + world->salt) << 32 | slot;
}

// NULL if the handle is stale.
static inline void *slot_find(const ofs_world *world, const handle_table *table, uint64_t handle) {
    uint32_t slot = (uint32_t)handle;
    bool known = slot - 1 < table->slots.count && slot_handle(world, table, slot) == handle;
    return known ? table->slots.items[slot - 1].item : NULL;
}

// Checks and copies a def. The result has no slot and no references. NULL, with a refusal noted.
keyframes *ofs_build_keyframes(ofs_world *world, const ofs_keyframes_def *def);
// NULL, with a refusal noted.
keyframes *ofs_find_keyframes(ofs_world *world, ofs_keyframes handle);
void ofs_drop_keyframes(ofs_world *world, keyframes *self);

// NULL if there is none of that name.
const ofs_frame_range *ofs_find_clip(const keyframes *self, const char *name);

static inline bool track_is_tweened(ofs_track_kind kind) {
    return kind <= OFS_TRACK_VALUE;
}

// The last key at or before the frame, or else the first. The track must have a key.
static inline uint32_t key_at_frame(const clip_track *track, int32_t frame) {
    uint32_t low = 0;
    uint32_t high = track->key_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(track->keys[middle].frame <= frame ? &low : &high) = middle;
    }
    return low;
}

static inline bool keys_differ(const clip_key *a, const clip_key *b) {
    return a->value[0] != b->value[0] || a->value[1] != b->value[1] || a->value[2] != b->value[2];
}

#endif
