// The queue of wakeups, in order of time and then of `order`.
//
// Time is cut into buckets of a few milliseconds. A wakeup for a later bucket is only appended to that bucket. When the
// clock gets near, the bucket is opened: its wakeups are sorted into `due`, which also tells the runner what memory to
// prefetch. A wakeup that is set for a bucket that is already open goes into a small heap, unless it can join the end
// of `due`.
#ifndef OFS_EXACT_QUEUE_H
#define OFS_EXACT_QUEUE_H

#include "runtime/world.h"

typedef enum wakeup_home {
    WAKEUP_NOT_SET,
    WAKEUP_IN_CHUNK,
    WAKEUP_IN_DUE,
    WAKEUP_IN_LATE,
} wakeup_home;

// The first member of whatever it wakes.
typedef struct wakeup {
    int64_t time;
    uint64_t order;
    uint32_t place; // Its chunk, or its index in `due` or `late`.
    uint8_t index;  // In its chunk.
    uint8_t kind;
    uint8_t flags; // The owner's.
    unsigned home : 2;
    bool by_tick : 1; // It is in the queue whose times are tick numbers.
} wakeup;

// Some of the wakeups of one bucket, in no order.
typedef struct wakeup_chunk {
    int64_t bucket;
    uint32_t place; // In the heap of chunks.
    uint16_t count, capacity;
    pool_ref wakeups[];
} wakeup_chunk;

typedef struct queue_entry {
    int64_t time;
    uint64_t order;
    pool_ref ref;
    uint32_t place_offset; // Where in that record its index in the heap is kept.
} queue_entry;

typedef ARRAY_OF(queue_entry) entry_array;

enum {
    TIME_BUCKET_BITS = 22, // About 6 ms.
    RECENT_CHUNKS = 1024,
};

typedef struct wakeup_queue {
    bool by_tick;        // Its times are tick numbers, and each is a bucket.
    int64_t next_bucket; // All earlier ones have been opened.
    index_array due;     // Sorted. A cancelled wakeup leaves a 0, which `due[first]` never is.
    uint32_t first;
    entry_array late;   // A heap of wakeups.
    entry_array chunks; // A heap, by the start of their buckets.
    uint64_t chunks_made;
    entry_array sorting;
    pool_ref recent[RECENT_CHUNKS]; // The newest chunk of a bucket, by the bucket's low bits.
} wakeup_queue;

void ofs_free_queue(ofs_world *world, wakeup_queue *queue);

// The wakeup must not be set already.
void ofs_queue_add(ofs_world *world, wakeup_queue *queue, pool_ref ref, int64_t time);
void ofs_queue_remove(ofs_world *world, wakeup_queue *queue, pool_ref ref);
// Takes the wakeups that are set for `limit` or earlier, and sets them all for `time` in the other queue.
void ofs_queue_transfer(ofs_world *world, wakeup_queue *from, int64_t limit, wakeup_queue *to, int64_t time);

// The slow half of first_wakeup_by().
pool_ref ofs_queue_first(ofs_world *world, wakeup_queue *queue, int64_t limit);

// Visits the wakeups that are set for `limit` or earlier, in no order. `visit` must not set or cancel any.
void ofs_queue_visit(ofs_world *world, const wakeup_queue *queue, int64_t limit,
                     void (*visit)(ofs_world *world, pool_ref ref));

static inline wakeup *wakeup_at(const ofs_world *world, pool_ref ref) {
    return pool_at(&world->pool, ref);
}

static inline bool wakeup_is_set(const wakeup *self) {
    return self->home != WAKEUP_NOT_SET;
}

// The first wakeup, if it is set for `limit` or earlier; otherwise 0.
static inline pool_ref first_wakeup_by(ofs_world *world, wakeup_queue *queue, int64_t limit) {
    if (queue->first == queue->due.count || queue->late.count) {
        return ofs_queue_first(world, queue, limit);
    }
    pool_ref ref = queue->due.items[queue->first];
    return wakeup_at(world, ref)->time <= limit ? ref : 0;
}

// A wakeup that will come up after about `ahead` others; or 0.
static inline pool_ref upcoming_wakeup(const wakeup_queue *queue, uint32_t ahead) {
    return queue->first + ahead < queue->due.count ? queue->due.items[queue->first + ahead] : 0;
}

#endif
