#include "exact/tracks.h"

#include "exact/formulas.h"
#include "exact/leaves.h"

// Every block of a bucket is full, but for its newest.
typedef struct block {
    track_group groups[BATCH_SIZE / GROUP_SIZE];
    heap_ref leaves[BATCH_SIZE]; // 0 for a crowd.
    heap_ref older;              // In the bucket.
    uint32_t place;              // Among the store's blocks.
    uint32_t count;
    uint32_t bucket;
} block;

enum {
    VECTOR_BYTES = 32,
    BLOCK_BYTES = sizeof(block) + VECTOR_BYTES,
};

// A block has a slab to itself, so its reference ends in zeros. A track's number is that plus its index in the block.
_Static_assert(sizeof(block) > HEAP_LARGEST_SMALL, "a block must begin its slab");

static block *block_of(const ofs_world *world, uint32_t track) {
    char *slab = world->heap.slabs.items[track >> HEAP_OFFSET_BITS].memory;
    return (block *)(void *)(slab + -(uintptr_t)slab % VECTOR_BYTES);
}

static uint32_t bucket_of(unsigned sink, unsigned family, unsigned mode) {
    return (sink * EASE_BATCHED_COUNT + family) * EASE_MODE_COUNT + mode;
}

OUT_OF_LINE static bool add_block(ofs_world *world, uint32_t bucket) {
    track_store *store = &world->exact.tracks;
    if (store->blocks_in_use == store->blocks.count) {
        heap_ref added = take_or_halt(world, BLOCK_BYTES);
        if (!added || !ARRAY_PUSH(&world->def.allocator, store->blocks, added)) {
            ofs_halt_for_memory(world);
            return false;
        }
        memset(block_of(world, added), 0, sizeof(block)); // Kernels read the unused lanes of the last group.
    }
    heap_ref ref = store->blocks.items[store->blocks_in_use];
    block *fresh = block_of(world, ref);
    fresh->place = store->blocks_in_use++;
    fresh->older = store->buckets[bucket];
    fresh->bucket = bucket;
    store->buckets[bucket] = ref;
    return true;
}

// 0 if the world has halted for memory.
static inline uint32_t add_track(ofs_world *world, uint32_t bucket, heap_ref leaf_ref, node_id id) {
    track_store *store = &world->exact.tracks;
    bool full = !store->buckets[bucket] || block_of(world, store->buckets[bucket])->count == BATCH_SIZE;
    if (UNLIKELY(full) && !add_block(world, bucket)) {
        return 0;
    }
    block *block = block_of(world, store->buckets[bucket]);
    uint32_t index = block->count++;
    block->leaves[index] = leaf_ref;
    block->groups[index / GROUP_SIZE].node[index % GROUP_SIZE] = id;

    return store->buckets[bucket] + index;
}

void ofs_track_leaf(ofs_world *world, heap_ref leaf_ref, node_id id, window window) {
    leaf *leaf = leaf_at(world, leaf_ref);
    const op *op = leaf->op;
    double from[2] = {0, 0};
    double delta[2] = {0, 0};
    unsigned sink = SINK_LEAF;
    if (op->is_line && (!moves_node(op->action) || line_change(leaf, 2) == 0)) {
        for (int i = 0; i < 2; i++) {
            from[i] = moves_node(op->action) ? node_at(world, id)->base[i] : leaf->from[i];
            delta[i] = line_change(leaf, i);
        }
        // No batched easing leaves -2..2, so within this bound the kernel need not look for overflow.
        if (fabs(from[0]) + fabs(from[1]) + 2 * (fabs(delta[0]) + fabs(delta[1])) < FLT_MAX) {
            sink = op->action->property;
        }
    }
    leaf->track = add_track(world, bucket_of(sink, op->family, op->mode), leaf_ref, id);
    if (!leaf->track) {
        return;
    }
    track_group *group = &block_of(world, leaf->track)->groups[leaf->track % BATCH_SIZE / GROUP_SIZE];
    uint32_t lane = leaf->track % GROUP_SIZE;
    group->start[lane] = window.start;
    group->span[lane] = window.span;
    group->from_x[lane] = from[0];
    group->from_y[lane] = from[1];
    group->delta_x[lane] = delta[0];
    group->delta_y[lane] = delta[1];
    group->parameter[lane] = op->parameter;
}

void ofs_track_crowd(ofs_world *world, node_id id) {
    node_extras *extras = ofs_extras_to_write(world, id);
    if (!extras->crowd_track && !world->halted) {
        extras->crowd_track = add_track(world, bucket_of(SINK_CROWD, EASE_LINEAR, EASE_IN), 0, id);
    }
}

static void move_track(ofs_world *world, const block *from_block, uint32_t from_index, uint32_t to_track) {
    block *to_block = block_of(world, to_track);
    const track_group *from = &from_block->groups[from_index / GROUP_SIZE];
    track_group *to = &to_block->groups[to_track % BATCH_SIZE / GROUP_SIZE];
    uint32_t i = from_index % GROUP_SIZE;
    uint32_t k = to_track % GROUP_SIZE;
    to->start[k] = from->start[i];
    to->span[k] = from->span[i];
    to->from_x[k] = from->from_x[i];
    to->from_y[k] = from->from_y[i];
    to->delta_x[k] = from->delta_x[i];
    to->delta_y[k] = from->delta_y[i];
    to->parameter[k] = from->parameter[i];
    to->node[k] = from->node[i];
    heap_ref leaf_ref = to_block->leaves[to_track % BATCH_SIZE] = from_block->leaves[from_index];
    if (leaf_ref) {
        leaf_at(world, leaf_ref)->track = to_track;
    } else {
        ofs_extras_to_write(world, to->node[k])->crowd_track = to_track;
    }
}

void ofs_drop_track(ofs_world *world, uint32_t track) {
    track_store *store = &world->exact.tracks;
    heap_ref *bucket = &store->buckets[block_of(world, track)->bucket];
    heap_ref newest_ref = *bucket;
    block *newest = block_of(world, newest_ref);

    if (track != newest_ref + --newest->count) {
        move_track(world, newest, newest->count, track);
    }
    if (newest->count == 0) {
        *bucket = newest->older;
        heap_ref last = store->blocks.items[--store->blocks_in_use];
        block_of(world, last)->place = newest->place;
        store->blocks.items[newest->place] = last;
        store->blocks.items[store->blocks_in_use] = newest_ref;
    }
}

void ofs_prefetch_track(const ofs_world *world, uint32_t track) {
    const block *block = block_of(world, track);
    prefetch_range(&block->groups[track % BATCH_SIZE / GROUP_SIZE], sizeof(track_group));
    __builtin_prefetch(&block->leaves[track % BATCH_SIZE], 1);
    __builtin_prefetch(&block->bucket);
}

static node_id node_of(const block *block, uint32_t index) {
    return block->groups[index / GROUP_SIZE].node[index % GROUP_SIZE];
}

static void play_block(ofs_world *world, const block *block, const struct block *upcoming) {
    __builtin_prefetch(&upcoming->count);
    unsigned sink = block->bucket / (EASE_BATCHED_COUNT * EASE_MODE_COUNT);
    if (sink == SINK_CROWD) {
        for (uint32_t i = 0; i < block->count; i++) {
            ofs_show_leaves(world, node_of(block, i));
        }
        return;
    }
    double progress[BATCH_SIZE];
    const batch batch = {
        .groups = block->groups,
        .upcoming = upcoming->groups,
        .count = block->count,
        .family = (ease_family)(block->bucket / EASE_MODE_COUNT % EASE_BATCHED_COUNT),
        .mode = (ease_mode)(block->bucket % EASE_MODE_COUNT),
        .now = (double)world->exact.now,
    };
    world->kernels->ease(&batch, progress);
    if (sink == SINK_LEAF) {
        for (uint32_t i = 0; i < block->count; i++) {
            ofs_show_lone_leaf(world, leaf_at(world, block->leaves[i]), node_of(block, i), progress[i]);
        }
        return;
    }
    world->kernels->blend(&batch, progress, world->nodes.columns[sink].items);
    for (uint32_t i = 0; i < block->count && world->nodes.tracks_changes; i++) {
        node_touch(world, node_of(block, i));
    }
}

// Ticks go through the blocks forwards and backwards in turn: those played last are the ones still in the cache.
static const block *block_in_turn(const ofs_world *world, uint32_t turn) {
    const track_store *store = &world->exact.tracks;
    return block_of(world, store->blocks.items[world->tick % 2 ? turn : store->blocks_in_use - 1 - turn]);
}

void ofs_play_tracks(ofs_world *world) {
    uint32_t count = world->exact.tracks.blocks_in_use;
    for (uint32_t turn = 0; turn < count; turn++) {
        play_block(world, block_in_turn(world, turn), block_in_turn(world, turn + (turn + 1 < count)));
    }
}
