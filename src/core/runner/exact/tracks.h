// A track is a running leaf's entry in a batch. Tracks are packed by formula and easing, with all the numbers that they
// need, so that a tick evaluates them with vector instructions and follows no pointers.
#ifndef OFS_EXACT_TRACKS_H
#define OFS_EXACT_TRACKS_H

#include "action/program.h"
#include "math/kernels.h"
#include "runtime/world.h"

// What a track computes and where the result goes. Its target is a node unless another is named.
typedef enum track_formula {
    TRACK_POSITION = OFS_PROPERTY_POSITION, // These three are straight lines.
    TRACK_ROTATION = OFS_PROPERTY_ROTATION,
    TRACK_SCALE = OFS_PROPERTY_SCALE,
    TRACK_BEZIER,
    TRACK_JUMP,
    TRACK_SPLINE,
    TRACK_MOVE_OFFSET, // These four are of moves that add up. The target is an offset of a `move_sum`.
    TRACK_BEZIER_OFFSET,
    TRACK_JUMP_OFFSET,
    TRACK_SPLINE_OFFSET,
    TRACK_OPACITY,
    TRACK_COLOR,
    TRACK_SIZE,
    TRACK_SKEW, // The target of these four is the node's extras.
    TRACK_ROTATION_3D,
    TRACK_VALUE,
    TRACK_PERCENT,
    TRACK_PROPERTY, // A move in depth, or a straight line that may overflow.
    TRACK_STEPS,    // An Animate or a Blink, which is evaluated only when it comes to its next step.
    TRACK_LEAF,     // The batch gives the progress, and the leaf is evaluated singly.
    TRACK_NODE,     // All the node's leaves are evaluated singly.
    TRACK_MOVE_SUM, // The target is a `move_sum`. It is played after all the others.
    TRACK_FORMULA_COUNT,
} track_formula;

// The numbers of the formulas that have no kernel. See math/kernels.h for the others.
enum {
    PROPERTY_FROM = 0, // Three parts.
    PROPERTY_CHANGE = 3,
    PROPERTY_WHICH = 6,
    PROPERTY_NUMBERS,

    STEPS_TOTAL = 0,
    STEPS_SHOWN, // The step that the node shows; -1 if that is not known.
    STEPS_NUMBERS,

    MAX_TRACK_NUMBERS = SPLINE_NUMBERS,
};

enum {
    FAMILY_OF_REWIND_LEAVES = EASE_BATCHED_COUNT, // In place of an easing: each leaf is asked for its progress.
    TRACK_FAMILY_COUNT,
};

// What the tracks of one block have in common.
typedef struct track_kind {
    uint8_t formula, family, mode;
    bool wide;
} track_kind;

typedef struct track_block {
    pool_ref owners[BATCH_SIZE]; // Records that begin with their track's number; 0 in a gap.
    pool_ref older;              // The next block of its kind, or the next spare one.
    uint32_t place;              // Among its formula's blocks.
    uint32_t count;
    track_kind kind;
    _Alignas(CACHE_LINE) track_batch tracks;
} track_block;

// The blocks of one kind are all full, but for the newest.
typedef struct track_bucket {
    pool_ref newest;
    uint32_t first_gap; // A track that was dropped. Its `target` is the next.
} track_bucket;

enum {
    TRACK_BUCKET_COUNT = TRACK_FORMULA_COUNT * TRACK_FAMILY_COUNT * EASE_MODE_COUNT * 2,
};

typedef struct track_store {
    track_bucket buckets[TRACK_BUCKET_COUNT];
    index_array blocks[TRACK_FORMULA_COUNT]; // Playing one formula's together keeps its column in the cache.
    index_array buckets_with_gaps;
    pool_ref spare_blocks[2 * MAX_TRACK_NUMBERS + 2]; // By the 32-bit words that follow for each track.
    uint32_t formulas_in_use;                         // A bit for each that has blocks.
    uint32_t spare_count, block_count;
} track_store;

// A leaf's stretch of director time.
typedef struct time_window {
    double start, span;
} time_window;

typedef struct track_def {
    track_kind kind; // `wide` follows from the numbers.
    uint32_t target;
    float parameter;
    time_window window;
    double numbers[MAX_TRACK_NUMBERS];
} track_def;

// The track's number, which the store keeps up to date in the first 32 bits of `owner`. 0 if memory has run out.
uint32_t ofs_add_track(ofs_world *world, track_store *store, pool_ref owner, const track_def *def);
void ofs_drop_track(ofs_world *world, track_store *store, uint32_t track);
// Call before playing the blocks. Until then a new track takes the place of a dropped one, and nothing is moved.
void ofs_close_track_gaps(ofs_world *world, track_store *store);
void ofs_free_tracks(ofs_world *world, track_store *store);

static inline uint32_t numbers_of_formula(track_formula formula) {
    static const uint8_t counts[TRACK_FORMULA_COUNT] = {
        [TRACK_POSITION] = LINE_NUMBERS,    [TRACK_ROTATION] = LINE_NUMBERS,
        [TRACK_SCALE] = LINE_NUMBERS,       [TRACK_BEZIER] = BEZIER_NUMBERS,
        [TRACK_JUMP] = JUMP_NUMBERS,        [TRACK_SPLINE] = SPLINE_NUMBERS,
        [TRACK_MOVE_OFFSET] = LINE_NUMBERS, [TRACK_BEZIER_OFFSET] = BEZIER_NUMBERS,
        [TRACK_JUMP_OFFSET] = JUMP_NUMBERS, [TRACK_SPLINE_OFFSET] = SPLINE_NUMBERS,
        [TRACK_OPACITY] = LEVEL_NUMBERS,    [TRACK_COLOR] = 3 * LEVEL_NUMBERS,
        [TRACK_SIZE] = LINE_NUMBERS,        [TRACK_SKEW] = LINE_NUMBERS,
        [TRACK_ROTATION_3D] = LINE_NUMBERS, [TRACK_VALUE] = LINE_NUMBERS,
        [TRACK_PERCENT] = LINE_NUMBERS,     [TRACK_PROPERTY] = PROPERTY_NUMBERS,
        [TRACK_STEPS] = STEPS_NUMBERS,
    };
    return counts[formula];
}

static inline bool targets_offset(track_formula formula) {
    return formula >= TRACK_MOVE_OFFSET && formula <= TRACK_SPLINE_OFFSET;
}

static inline bool targets_extras(track_formula formula) {
    return formula >= TRACK_SKEW && formula <= TRACK_PERCENT;
}

_Static_assert(offsetof(track_block, tracks) + sizeof(track_batch) == sizeof(track_block), "the numbers follow both");

// Those of all its tracks, as math/kernels.h lays them out.
static inline void *numbers_in(const track_block *block) {
    return (void *)(block + 1);
}

// In bytes from the batch. The easings' rates or periods follow the numbers, if the tracks have any.
static inline size_t parameters_at(track_kind kind) {
    return sizeof(track_batch) + ((size_t)numbers_of_formula(kind.formula) << kind.wide) * BATCH_SIZE * sizeof(float);
}

static inline float *parameters_of(track_block *block) {
    return (void *)((char *)block + offsetof(track_block, tracks) + parameters_at(block->kind));
}

// A block has a slab to itself, so its reference ends in zeros. A track's number is that plus its index in the block.
static inline track_block *block_of(const ofs_world *world, uint32_t track) {
    char *slab = world->pool.slabs.items[track >> POOL_OFFSET_BITS].memory;
    return (track_block *)(void *)(slab + -(uintptr_t)slab % CACHE_LINE);
}

static inline double track_number(const track_block *block, uint32_t index, uint32_t which) {
    size_t at = track_number_index(numbers_of_formula(block->kind.formula), index, which);
    const void *numbers = numbers_in(block);
    return block->kind.wide ? ((const double *)numbers)[at] : ((const float *)numbers)[at];
}

// `count` is how many numbers its formula has.
static inline void read_track_numbers(const track_block *block, uint32_t index, double *numbers, uint32_t count) {
    const size_t first = track_number_index(count, index, 0);
    const void *stored = numbers_in(block);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = block->kind.wide ? ((const double *)stored)[first + i * GROUP_SIZE]
                                      : ((const float *)stored)[first + i * GROUP_SIZE];
    }
}

static inline void set_track_number(track_block *block, uint32_t index, uint32_t which, double value) {
    size_t at = track_number_index(numbers_of_formula(block->kind.formula), index, which);
    void *numbers = numbers_in(block);
    if (block->kind.wide) {
        ((double *)numbers)[at] = value;
    } else {
        ((float *)numbers)[at] = (float)value;
    }
}

// What dropping the track will touch, and what the one that takes its place will probably write.
PREFETCHING void prefetch_track(const ofs_world *world, uint32_t track) {
    const track_block *block = block_of(world, track);
    uint32_t index = track % BATCH_SIZE;
    prefetch(&block->kind);
    prefetch(&block->owners[index]);
    prefetch(&block->tracks.target[index]);
    prefetch(&block->tracks.times[index / GROUP_SIZE]);
    prefetch((const float *)numbers_in(block) + track_number_index(LINE_NUMBERS, index, 0));
}

#endif
