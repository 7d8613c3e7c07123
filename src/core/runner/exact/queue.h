// Wakeups, in order of time and then of `order`.
//
// Things that start together come due together, and are queued again in the order in which they woke. So the heap holds
// chains of wakeups, each of one time and in order: most operations touch only an end of a chain, and a chain tells in
// advance what memory its wakeups will need.
#ifndef OFS_EXACT_QUEUE_H
#define OFS_EXACT_QUEUE_H

#include "director/state.h"
#include "runner/exact/state.h"
#include "scene/store.h"

typedef enum wakeup_kind {
    WAKEUP_INSTANCE,
    WAKEUP_SAMPLER,
    WAKEUP_TIMER,
    WAKEUP_PLAYER,
} wakeup_kind;

// The first member of whatever it wakes.
typedef struct wakeup {
    pool_ref chain; // 0 if it is not set.
    uint8_t index;  // In the chain.
    uint8_t kind;
    uint8_t flags; // The owner's.
    uint64_t order;
} wakeup;

typedef struct chain {
    int64_t time;
    uint64_t last_order;
    wakeup_queue *queue;
    uint32_t position; // In the heap.
    uint8_t first, count, capacity;
    bool fetched;       // Its wakeups have been prefetched.
    pool_ref wakeups[]; // 0 where one was cancelled, which the first never is.
} chain;

enum {
    PLACE_BITS = 18, // An order is a serial number, then a place in the action's tree.
};
_Static_assert(OFS_MAX_ACTION_PARTS < 1 << PLACE_BITS, "a place must fit its bits");

// `after` is the chain that is full, if that is why a new one is needed.
void ofs_start_chain(ofs_world *world, wakeup_queue *queue, pool_ref ref, int64_t time, const chain *after);
void ofs_unlink_wakeup(ofs_world *world, pool_ref ref);

static inline wakeup *wakeup_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline pool_ref *recent_chain(wakeup_queue *queue, int64_t time) {
    return &queue->recent[((uint64_t)time * 0x9E3779B97F4A7C15U) >> (64 - RECENT_CHAIN_BITS)];
}

// The wakeup must not be set already.
static inline void set_wakeup(ofs_world *world, wakeup_queue *queue, pool_ref ref, int64_t time) {
    wakeup *wakeup = wakeup_at(world, ref);
    pool_ref recent = *recent_chain(queue, time);
    chain *chain = recent ? pool_at(&world->pool, recent) : NULL;
    bool follows = chain && chain->time == time && chain->last_order <= wakeup->order;
    if (!follows || chain->count == chain->capacity) {
        ofs_start_chain(world, queue, ref, time, follows ? chain : NULL);
        return;
    }
    wakeup->chain = recent;
    wakeup->index = chain->count;
    chain->wakeups[chain->count++] = ref;
    chain->last_order = wakeup->order;
}

static inline void cancel_wakeup(ofs_world *world, pool_ref ref) {
    if (wakeup_at(world, ref)->chain) {
        ofs_unlink_wakeup(world, ref);
    }
}

static inline void set_wakeup_for_next_tick(ofs_world *world, pool_ref ref) {
    set_wakeup(world, &world->exact->next_ticks, ref, (int64_t)world->tick + 1);
}

// For what samples every tick: if the clock has yet to reach this one, it counts.
static inline void set_wakeup_for_coming_tick(ofs_world *world, pool_ref ref) {
    set_wakeup(world, &world->exact->next_ticks, ref, (int64_t)world->tick + !world->exact->between_ticks);
}

static inline int64_t queue_first_time(const wakeup_queue *queue) {
    return queue->heap.count ? queue->heap.items[0].time : INT64_MAX;
}

static inline bool entry_is_earlier(const queue_entry *a, const queue_entry *b) {
    return a->time != b->time ? a->time < b->time : a->order < b->order;
}

// Unsets the first wakeup, of which there must be one, and returns it.
static inline pool_ref take_first_wakeup(ofs_world *world, wakeup_queue *queue) {
    queue_entry *heap = queue->heap.items;
    chain *chain = heap[0].chain;
    pool_ref ref = chain->wakeups[chain->first];
    pool_ref next = chain->first + 1 < chain->count ? chain->wakeups[chain->first + 1] : 0;
    const queue_entry last = {chain->time, chain->last_order, chain};
    bool stays_first = next && (queue->heap.count < 2 || entry_is_earlier(&last, &heap[1])) &&
                       (queue->heap.count < 3 || entry_is_earlier(&last, &heap[2]));
    if (stays_first) {
        chain->first++;
        wakeup_at(world, ref)->chain = 0;
        heap[0].order = wakeup_at(world, next)->order;
    } else {
        ofs_unlink_wakeup(world, ref);
    }
    return ref;
}

static inline uint64_t next_order(ofs_world *world) {
    return ++world->exact->serial << PLACE_BITS;
}

#endif
