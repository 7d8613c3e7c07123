// Alarms, in order of time and then of `order`.
//
// Things that start together come due together, and are queued again in the order in which they woke. So the heap holds
// chains of alarms, each of one time and in order: most operations touch only an end of a chain, and a chain tells in
// advance what memory its alarms will need.
#ifndef OFS_EXACT_QUEUE_H
#define OFS_EXACT_QUEUE_H

#include "world/world.h"

typedef enum alarm_kind {
    ALARM_STRAND,
    ALARM_SAMPLER,
    ALARM_TIMER,
} alarm_kind;

// The first member of whatever it wakes.
typedef struct alarm {
    heap_ref chain; // 0 if it is not set.
    uint8_t index;  // In the chain.
    uint8_t kind;
    uint8_t flags; // The owner's.
    uint64_t order;
} alarm;

typedef struct chain {
    int64_t time;
    uint64_t last_order;
    alarm_queue *queue;
    uint32_t position; // In the heap.
    uint8_t first, count, capacity;
    bool fetched;      // Its alarms have been prefetched.
    heap_ref alarms[]; // 0 where one was cancelled, which the first never is.
} chain;

enum {
    PLACE_BITS = 18, // An order is a serial number, then a place in the action's tree.
};
_Static_assert(OFS_MAX_ACTION_PARTS < 1 << PLACE_BITS, "a place must fit its bits");

// `after` is the chain that is full, if that is why a new one is needed.
void ofs_start_chain(ofs_world *world, alarm_queue *queue, heap_ref ref, int64_t time, const chain *after);
void ofs_unlink_alarm(ofs_world *world, heap_ref ref);

static inline alarm *alarm_at(const ofs_world *world, heap_ref ref) {
    return heap_at(&world->heap, ref);
}

static inline heap_ref *recent_chain(alarm_queue *queue, int64_t time) {
    return &queue->recent[((uint64_t)time * 0x9E3779B97F4A7C15U) >> (64 - RECENT_CHAIN_BITS)];
}

// The alarm must not be set already.
static inline void set_alarm(ofs_world *world, alarm_queue *queue, heap_ref ref, int64_t time) {
    alarm *alarm = alarm_at(world, ref);
    heap_ref recent = *recent_chain(queue, time);
    chain *chain = recent ? heap_at(&world->heap, recent) : NULL;
    bool follows = chain && chain->time == time && chain->last_order <= alarm->order;
    if (!follows || chain->count == chain->capacity) {
        ofs_start_chain(world, queue, ref, time, follows ? chain : NULL);
        return;
    }
    alarm->chain = recent;
    alarm->index = chain->count;
    chain->alarms[chain->count++] = ref;
    chain->last_order = alarm->order;
}

static inline void cancel_alarm(ofs_world *world, heap_ref ref) {
    if (alarm_at(world, ref)->chain) {
        ofs_unlink_alarm(world, ref);
    }
}

static inline void set_alarm_for_next_tick(ofs_world *world, heap_ref ref) {
    set_alarm(world, &world->exact.next_ticks, ref, (int64_t)world->tick + 1);
}

// For what samples every tick: if the clock has yet to reach this one, it counts.
static inline void set_alarm_for_coming_tick(ofs_world *world, heap_ref ref) {
    set_alarm(world, &world->exact.next_ticks, ref, (int64_t)world->tick + !world->exact.between_ticks);
}

static inline int64_t queue_first_time(const alarm_queue *queue) {
    return queue->heap.count ? queue->heap.items[0].time : INT64_MAX;
}

static inline bool entry_is_earlier(const queue_entry *a, const queue_entry *b) {
    return a->time != b->time ? a->time < b->time : a->order < b->order;
}

// Unsets the first alarm, of which there must be one, and returns it.
static inline heap_ref take_first_alarm(ofs_world *world, alarm_queue *queue) {
    queue_entry *heap = queue->heap.items;
    chain *chain = heap[0].chain;
    heap_ref ref = chain->alarms[chain->first];
    heap_ref next = chain->first + 1 < chain->count ? chain->alarms[chain->first + 1] : 0;
    const queue_entry last = {chain->time, chain->last_order, chain};
    bool stays_first = next && (queue->heap.count < 2 || entry_is_earlier(&last, &heap[1])) &&
                       (queue->heap.count < 3 || entry_is_earlier(&last, &heap[2]));
    if (stays_first) {
        chain->first++;
        alarm_at(world, ref)->chain = 0;
        heap[0].order = alarm_at(world, next)->order;
    } else {
        ofs_unlink_alarm(world, ref);
    }
    return ref;
}

static inline uint64_t next_order(ofs_world *world) {
    return ++world->exact.serial << PLACE_BITS;
}

#endif
