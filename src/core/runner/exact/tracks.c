// Storing tracks. track_making.c says what a leaf's track is, and track_playing.c evaluates them.
#include "runner/exact/tracks.h"

enum {
    MIN_SPARE_BLOCKS = 32,
    MOVES_AHEAD = 8,
};

static uint32_t bucket_index(track_kind kind) {
    return ((kind.formula * TRACK_FAMILY_COUNT + kind.family) * EASE_MODE_COUNT + kind.mode) * 2U + kind.wide;
}

static uint32_t words_of(track_kind kind) {
    return (numbers_of_formula(kind.formula) << kind.wide) + family_has_parameter(kind.family);
}

// With room to align it, and too large to share a slab.
static size_t block_size(track_kind kind) {
    size_t size = CACHE_LINE + sizeof(track_block) + (size_t)words_of(kind) * BATCH_SIZE * sizeof(float);
    return size > POOL_LARGEST_SMALL ? size : POOL_LARGEST_SMALL + 1;
}

OUT_OF_LINE static bool add_block(ofs_world *world, track_store *store, track_kind kind) {
    index_array *blocks = &store->blocks[kind.formula];
    pool_ref *spare = &store->spare_blocks[words_of(kind)];
    pool_ref ref = *spare ? *spare : take_or_halt(world, block_size(kind));
    if (!ref || !reserved_or_halt(world, ARRAY_PUSH(&world->def.allocator, *blocks, ref))) {
        return false;
    }
    track_block *fresh = block_of(world, ref);
    if (*spare) {
        *spare = fresh->older;
        store->spare_count--;
    } else {
        memset(fresh, 0, block_size(kind) - CACHE_LINE); // Kernels read the unused lanes of the last group.
    }
    track_bucket *bucket = &store->buckets[bucket_index(kind)];
    fresh->place = blocks->count - 1;
    fresh->older = bucket->newest;
    fresh->kind = kind;
    bucket->newest = ref;
    store->block_count++;
    store->formulas_in_use |= 1U << kind.formula;
    return true;
}

// A bucket stays in `buckets_with_gaps` when its last gap is filled, and this value says so.
#define NO_GAPS_LEFT 1U

// 0 if the world has halted for memory.
static inline uint32_t find_room(ofs_world *world, track_store *store, track_kind kind) {
    track_bucket *bucket = &store->buckets[bucket_index(kind)];
    uint32_t gap = bucket->first_gap;
    if (gap > NO_GAPS_LEFT) {
        bucket->first_gap = block_of(world, gap)->tracks.target[gap % BATCH_SIZE];
        return gap;
    }
    bool full = !bucket->newest || block_of(world, bucket->newest)->count == BATCH_SIZE;
    if (UNLIKELY(full) && !add_block(world, store, kind)) {
        return 0;
    }
    return bucket->newest + block_of(world, bucket->newest)->count++;
}

// `count` is how many numbers the formula has.
LANES_INLINE uint32_t add_track(ofs_world *world, track_store *store, pool_ref owner, const track_def *def,
                                uint32_t count) {
    track_kind kind = def->kind;
    for (uint32_t i = 0; i < count; i++) {
        kind.wide |= def->numbers[i] != (float)def->numbers[i];
    }
    uint32_t track = find_room(world, store, kind);
    if (!track) {
        return 0;
    }
    track_block *block = block_of(world, track);
    uint32_t index = track % BATCH_SIZE;
    block->owners[index] = owner;
    block->tracks.target[index] = def->target;
    block->tracks.times[index / GROUP_SIZE].start[index % GROUP_SIZE] = def->window.start;
    block->tracks.times[index / GROUP_SIZE].span[index % GROUP_SIZE] = def->window.span;
    if (family_has_parameter(kind.family)) {
        parameters_of(block)[index] = def->parameter;
    }
    const size_t first = track_number_index(count, index, 0);
    void *numbers = numbers_in(block);
    for (size_t i = 0; i < count && kind.wide; i++) {
        ((double *)numbers)[first + i * GROUP_SIZE] = def->numbers[i];
    }
    for (size_t i = 0; i < count && !kind.wide; i++) {
        ((float *)numbers)[first + i * GROUP_SIZE] = (float)def->numbers[i];
    }
    return track;
}

uint32_t ofs_add_track(ofs_world *world, track_store *store, pool_ref owner, const track_def *def) {
    const uint32_t count = numbers_of_formula(def->kind.formula);
    // Most tracks are lines, so those get a copy of the code without loops.
    return count == LINE_NUMBERS ? add_track(world, store, owner, def, LINE_NUMBERS)
                                 : add_track(world, store, owner, def, count);
}

void ofs_drop_track(ofs_world *world, track_store *store, uint32_t track) {
    track_block *block = block_of(world, track);
    uint32_t index = bucket_index(block->kind);
    track_bucket *bucket = &store->buckets[index];
    if (!bucket->first_gap) {
        reserved_or_halt(world, ARRAY_PUSH(&world->def.allocator, store->buckets_with_gaps, index));
        bucket->first_gap = NO_GAPS_LEFT;
    }
    block->owners[track % BATCH_SIZE] = 0;
    block->tracks.target[track % BATCH_SIZE] = bucket->first_gap;
    bucket->first_gap = track;
}

// `count` and `size` are how many numbers the track has, and the bytes of each.
LANES_INLINE void move_numbers(const track_block *from, uint32_t i, track_block *to, uint32_t k, uint32_t count,
                               size_t size) {
    const char *source = (const char *)numbers_in(from) + track_number_index(count, i, 0) * size;
    char *target = (char *)numbers_in(to) + track_number_index(count, k, 0) * size;
    for (size_t which = 0; which < count; which++) {
        memcpy(target + which * GROUP_SIZE * size, source + which * GROUP_SIZE * size, size);
    }
}

static void move_track(const ofs_world *world, track_block *from, uint32_t i, uint32_t track) {
    track_block *to = block_of(world, track);
    uint32_t k = track % BATCH_SIZE;
    to->tracks.times[k / GROUP_SIZE].start[k % GROUP_SIZE] = from->tracks.times[i / GROUP_SIZE].start[i % GROUP_SIZE];
    to->tracks.times[k / GROUP_SIZE].span[k % GROUP_SIZE] = from->tracks.times[i / GROUP_SIZE].span[i % GROUP_SIZE];
    if (family_has_parameter(to->kind.family)) {
        parameters_of(to)[k] = parameters_of(from)[i];
    }
    to->tracks.target[k] = from->tracks.target[i];
    const uint32_t count = numbers_of_formula(from->kind.formula);
    if (from->kind.wide) {
        move_numbers(from, i, to, k, count, sizeof(double));
    } else {
        move_numbers(from, i, to, k, count, sizeof(float));
    }
    to->owners[k] = from->owners[i];
    memcpy(pool_at(&world->pool, to->owners[k]), &track, sizeof track);
}

OUT_OF_LINE static void retire_newest_block(const ofs_world *world, track_store *store, track_bucket *bucket) {
    pool_ref ref = bucket->newest;
    track_block *empty = block_of(world, ref);
    index_array *blocks = &store->blocks[empty->kind.formula];
    pool_ref last = blocks->items[empty->place] = blocks->items[--blocks->count];
    block_of(world, last)->place = empty->place;
    bucket->newest = empty->older;
    empty->older = store->spare_blocks[words_of(empty->kind)];
    store->spare_blocks[words_of(empty->kind)] = ref;
    store->spare_count++;
    store->block_count--;
    store->formulas_in_use &= ~((uint32_t)!blocks->count << empty->kind.formula);
}

// Returns the newest block, whose last track is then no gap; or NULL if the bucket is empty.
static inline track_block *trim_gaps(const ofs_world *world, track_store *store, track_bucket *bucket) {
    while (bucket->newest) {
        track_block *newest = block_of(world, bucket->newest);
        while (newest->count && !newest->owners[newest->count - 1]) {
            newest->count--;
        }
        if (newest->count) {
            return newest;
        }
        retire_newest_block(world, store, bucket);
    }
    return NULL;
}

// The tracks at the end of a bucket are the next to be moved, and their owners must then be told.
PREFETCHING void prefetch_moves(const ofs_world *world, const track_block *newest) {
    pool_ref owner = newest->count > MOVES_AHEAD ? newest->owners[newest->count - MOVES_AHEAD] : 0;
    if (owner) {
        prefetch(pool_at(&world->pool, owner));
    } else if (newest->count == MOVES_AHEAD && newest->older) {
        prefetch_range(block_of(world, newest->older), block_size(newest->kind) - CACHE_LINE);
    }
}

static void close_gaps_of(const ofs_world *world, track_store *store, track_bucket *bucket) {
    for (uint32_t gap = bucket->first_gap, next; gap > NO_GAPS_LEFT; gap = next) {
        next = block_of(world, gap)->tracks.target[gap % BATCH_SIZE];
        track_block *newest = trim_gaps(world, store, bucket);
        if (newest && gap % BATCH_SIZE < block_of(world, gap)->count) {
            prefetch_moves(world, newest);
            move_track(world, newest, --newest->count, gap);
        }
    }
    trim_gaps(world, store, bucket);
    bucket->first_gap = 0;
}

// Spare blocks save a steady world from allocating. Too many would only add to its memory.
static void free_surplus_blocks(ofs_world *world, track_store *store) {
    for (size_t words = 0; words < COUNT_OF(store->spare_blocks); words++) {
        while (store->spare_blocks[words] && store->spare_count > MIN_SPARE_BLOCKS + store->block_count / 8) {
            pool_ref ref = store->spare_blocks[words];
            store->spare_blocks[words] = block_of(world, ref)->older;
            store->spare_count--;
            ofs_pool_give_large(&world->pool, ref);
        }
    }
}

void ofs_close_track_gaps(ofs_world *world, track_store *store) {
    if (!store->buckets_with_gaps.count) {
        return;
    }
    while (store->buckets_with_gaps.count) {
        close_gaps_of(world, store, &store->buckets[store->buckets_with_gaps.items[--store->buckets_with_gaps.count]]);
    }
    free_surplus_blocks(world, store);
}

void ofs_free_tracks(ofs_world *world, track_store *store) {
    for (int formula = 0; formula < TRACK_FORMULA_COUNT; formula++) {
        ARRAY_FREE(&world->def.allocator, store->blocks[formula]);
    }
    ARRAY_FREE(&world->def.allocator, store->buckets_with_gaps);
}
