#include "runner/exact/tracks.h"

#include "runner/exact/formulas.h"
#include "runner/exact/leaves.h"

// What the tracks of one bucket have in common.
typedef struct track_kind {
    uint8_t sink, family, mode;
    bool wide;
} track_kind;

// Every block of a bucket is full, but for its newest.
typedef struct block {
    pool_ref leaves[BATCH_SIZE]; // 0 for a crowd.
    pool_ref older;              // In the bucket, or among the spares.
    uint32_t place;              // Among its sink's blocks.
    uint32_t count;
    track_kind kind;
    _Alignas(CACHE_LINE) track_batch tracks; // Last, as a narrow block has no room for the wide lines.
} block;

enum {
    BLOCKS_AHEAD = 3, // Of the one that is being played, for prefetching.
    NARROW_BYTES = offsetof(block, tracks) + SIZE_THROUGH(track_batch, narrow),
};

// A block has a slab to itself, so its reference ends in zeros. A track's number is that plus its index in the block.
_Static_assert((int)NARROW_BYTES > (int)POOL_LARGEST_SMALL, "a block must begin its slab");

static block *block_of(const ofs_world *world, uint32_t track) {
    char *slab = world->pool.slabs.items[track >> POOL_OFFSET_BITS].memory;
    return (block *)(void *)(slab + -(uintptr_t)slab % CACHE_LINE);
}

static pool_ref *bucket_of(ofs_world *world, track_kind kind) {
    return &world->exact->tracks
                .buckets[((kind.sink * EASE_BATCHED_COUNT + kind.family) * EASE_MODE_COUNT + kind.mode) * 2 +
                         kind.wide];
}

OUT_OF_LINE static bool add_block(ofs_world *world, track_kind kind) {
    track_store *store = &world->exact->tracks;
    index_array *blocks = &store->blocks[kind.sink];
    size_t size = kind.wide ? sizeof(block) : NARROW_BYTES;
    pool_ref spare = store->spare_blocks[kind.wide];
    pool_ref ref = spare ? spare : take_or_halt(world, size + CACHE_LINE);
    if (!ref || !ARRAY_PUSH(&world->def.allocator, *blocks, ref)) {
        ofs_halt_for_memory(world);
        return false;
    }
    block *fresh = block_of(world, ref);
    if (spare) {
        store->spare_blocks[kind.wide] = fresh->older;
    } else {
        memset(fresh, 0, size); // Kernels read the unused lanes of the last group.
    }
    fresh->place = blocks->count - 1;
    fresh->older = *bucket_of(world, kind);
    fresh->kind = kind;
    *bucket_of(world, kind) = ref;
    return true;
}

// 0 if the world has halted for memory.
static inline uint32_t find_room(ofs_world *world, track_kind kind) {
    uint32_t hole = world->exact->tracks.hole;
    const pool_ref *bucket = bucket_of(world, kind);
    if (hole && bucket_of(world, block_of(world, hole)->kind) == bucket) {
        world->exact->tracks.hole = 0;
        return hole;
    }
    if (UNLIKELY(!*bucket || block_of(world, *bucket)->count == BATCH_SIZE) && !add_block(world, kind)) {
        return 0;
    }
    return *bucket + block_of(world, *bucket)->count++;
}

static inline uint32_t add_track(ofs_world *world, track_kind kind, pool_ref leaf_ref, node_id id) {
    uint32_t track = find_room(world, kind);
    if (track) {
        block *block = block_of(world, track);
        block->leaves[track % BATCH_SIZE] = leaf_ref;
        block->tracks.node[track % BATCH_SIZE] = id;
    }
    return track;
}

static bool fits_float(double value) {
    return value == (float)value;
}

// Fills in a leaf's line, and where it goes, if it is a straight one in a column.
static inline void find_line(const ofs_world *world, const leaf *leaf, node_id id, double line[LINE_PARTS],
                             track_kind *kind) {
    const program *action = leaf->op->action;
    bool moves = moves_node(action);
    if (!leaf->op->is_line || (moves && action->to && leaf->from[2] != 0)) {
        return;
    }
    const double *base = node_at(world, id)->base;
    line[FROM_X] = moves ? base[0] : leaf->from[0];
    line[FROM_Y] = moves ? base[1] : leaf->from[1];
    line[DELTA_X] = line_change(leaf, 0);
    line[DELTA_Y] = line_change(leaf, 1);
    // No batched easing leaves -2..2, so within this bound the kernel need not look for overflow.
    if (fabs(line[FROM_X]) + fabs(line[FROM_Y]) + 2 * (fabs(line[DELTA_X]) + fabs(line[DELTA_Y])) < FLT_MAX) {
        kind->sink = action->property;
        kind->wide = !fits_float(line[FROM_X]) || !fits_float(line[FROM_Y]) || !fits_float(line[DELTA_X]) ||
                     !fits_float(line[DELTA_Y]);
    }
}

void ofs_track_leaf(ofs_world *world, pool_ref leaf_ref, node_id id, window window) {
    leaf *leaf = leaf_at(world, leaf_ref);
    const op *op = leaf->op;
    track_kind kind = {SINK_LEAF, op->family, op->mode, false};
    double line[LINE_PARTS] = {0};
    find_line(world, leaf, id, line, &kind);
    uint32_t track = leaf->track = add_track(world, kind, leaf_ref, id);
    if (!track) {
        return;
    }
    track_batch *tracks = &block_of(world, track)->tracks;
    uint32_t group = track % BATCH_SIZE / GROUP_SIZE;
    uint32_t lane = track % GROUP_SIZE;
    tracks->times[group].start[lane] = window.start;
    tracks->times[group].span[lane] = window.span;
    tracks->parameter[track % BATCH_SIZE] = op->parameter;
    if (kind.wide) {
        for (int part = 0; part < LINE_PARTS; part++) {
            tracks->wide[group][part][lane] = line[part];
        }
    } else {
        for (int part = 0; part < LINE_PARTS; part++) {
            tracks->narrow[group][part][lane] = (float)line[part];
        }
    }
}

void ofs_track_crowd(ofs_world *world, node_id id) {
    node_extras *extras = ofs_extras_to_write(world, id);
    if (!extras->crowd_track && !world->halted) {
        extras->crowd_track = add_track(world, (track_kind){.sink = SINK_CROWD}, 0, id);
    }
}

static void move_track(ofs_world *world, const block *from_block, uint32_t i, uint32_t to_track) {
    block *to_block = block_of(world, to_track);
    const track_batch *from = &from_block->tracks;
    track_batch *to = &to_block->tracks;
    uint32_t k = to_track % BATCH_SIZE;
    to->times[k / GROUP_SIZE].start[k % GROUP_SIZE] = from->times[i / GROUP_SIZE].start[i % GROUP_SIZE];
    to->times[k / GROUP_SIZE].span[k % GROUP_SIZE] = from->times[i / GROUP_SIZE].span[i % GROUP_SIZE];
    to->parameter[k] = from->parameter[i];
    to->node[k] = from->node[i];
    for (int part = 0; part < LINE_PARTS; part++) {
        if (from_block->kind.wide) {
            to->wide[k / GROUP_SIZE][part][k % GROUP_SIZE] = from->wide[i / GROUP_SIZE][part][i % GROUP_SIZE];
        } else {
            to->narrow[k / GROUP_SIZE][part][k % GROUP_SIZE] = from->narrow[i / GROUP_SIZE][part][i % GROUP_SIZE];
        }
    }
    pool_ref leaf_ref = to_block->leaves[k] = from_block->leaves[i];
    if (leaf_ref) {
        leaf_at(world, leaf_ref)->track = to_track;
    } else {
        ofs_extras_to_write(world, to->node[k])->crowd_track = to_track;
    }
}

static void fill_hole(ofs_world *world, uint32_t track) {
    track_store *store = &world->exact->tracks;
    pool_ref *bucket = bucket_of(world, block_of(world, track)->kind);
    pool_ref newest_ref = *bucket;
    block *newest = block_of(world, newest_ref);
    if (track != newest_ref + --newest->count) {
        move_track(world, newest, newest->count, track);
    }
    if (newest->count == 0) {
        *bucket = newest->older;
        index_array *blocks = &store->blocks[newest->kind.sink];
        pool_ref last = blocks->items[newest->place] = blocks->items[--blocks->count];
        block_of(world, last)->place = newest->place;
        newest->older = store->spare_blocks[newest->kind.wide];
        store->spare_blocks[newest->kind.wide] = newest_ref;
    }
}

void ofs_drop_track(ofs_world *world, uint32_t track) {
    track_store *store = &world->exact->tracks;
    uint32_t hole = store->hole;
    store->hole = track;
    if (!hole) {
        return;
    }
    // Filling a hole moves the last track of its bucket, which may be this one.
    pool_ref newest = *bucket_of(world, block_of(world, hole)->kind);
    if (track == newest + block_of(world, newest)->count - 1) {
        fill_hole(world, track);
        store->hole = hole;
    } else {
        fill_hole(world, hole);
    }
}

void ofs_prefetch_track(const ofs_world *world, uint32_t track) {
    const block *block = block_of(world, track);
    uint32_t index = track % BATCH_SIZE;
    prefetch(&block->tracks.times[index / GROUP_SIZE]);
    prefetch(&block->tracks.narrow[index / GROUP_SIZE]);
    prefetch(&block->tracks.node[index]);
    prefetch(&block->tracks.parameter[index]);
    prefetch(&block->leaves[index]);
    prefetch(&block->kind);
}

static void play_block(ofs_world *world, const block *block, const struct block *upcoming) {
    const uint32_t *nodes = block->tracks.node;
    const track_kind kind = block->kind;

    if (kind.sink == SINK_CROWD) {
        for (uint32_t i = 0; i < block->count; i++) {
            ofs_show_leaves(world, nodes[i]);
        }
        return;
    }
    double progress[BATCH_SIZE];
    const batch_job job = {&block->tracks, &upcoming->tracks,        block->count, kind.family, kind.mode,
                           kind.wide,      (double)world->exact->now};
    world->kernels->ease(&job, progress);
    if (kind.sink == SINK_LEAF) {
        for (uint32_t i = 0; i < block->count; i++) {
            ofs_show_lone_leaf(world, leaf_at(world, block->leaves[i]), nodes[i], progress[i]);
        }
        return;
    }
    world->kernels->blend(&job, progress, world->nodes->columns[kind.sink].items);
    for (uint32_t i = 0; i < block->count && world->nodes->tracks_changes; i++) {
        node_touch(world, nodes[i]);
    }
}

// Ticks go through the blocks forwards and backwards in turn: those played last are the ones still in the cache.
static uint32_t in_turn(const ofs_world *world, uint32_t turn, uint32_t count) {
    turn = turn < count ? turn : count - 1;
    return world->tick % 2 ? turn : count - 1 - turn;
}

static void play_sink(ofs_world *world, const index_array *blocks) {
    for (uint32_t turn = 0; turn < blocks->count; turn++) {
        const block *later = block_of(world, blocks->items[in_turn(world, turn + BLOCKS_AHEAD, blocks->count)]);
        prefetch(&later->count);
        play_block(world, block_of(world, blocks->items[in_turn(world, turn, blocks->count)]), later);
    }
}

void ofs_play_tracks(ofs_world *world) {
    if (world->exact->tracks.hole) {
        fill_hole(world, world->exact->tracks.hole);
        world->exact->tracks.hole = 0;
    }
    for (uint32_t turn = 0; turn < SINK_COUNT; turn++) {
        play_sink(world, &world->exact->tracks.blocks[in_turn(world, turn, SINK_COUNT)]);
    }
}
