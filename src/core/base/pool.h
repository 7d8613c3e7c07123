// The allocator of a world's small records. A record never moves, so a pointer to it survives any callback that does
// not free it. A reference to one takes 32 bits. Freed records are reused, so a steady tick allocates nothing.
// Destroying the world frees them all.
#ifndef OFS_BASE_POOL_H
#define OFS_BASE_POOL_H

#include "base/defs.h"
#include "base/memory.h"

#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define POOL_SANITIZED
#endif
#endif
#if defined(POOL_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define POOL_POISON(memory, size) __asan_poison_memory_region(memory, size)
#define POOL_UNPOISON(memory, size) __asan_unpoison_memory_region(memory, size)
#else
#define POOL_POISON(memory, size) ((void)0)
#define POOL_UNPOISON(memory, size) ((void)0)
#endif

// A slab's number, then an offset in it. Zero is null.
typedef uint32_t pool_ref;

enum {
    POOL_GRAIN = 8,
    POOL_OFFSET_BITS = 13,
    POOL_SLAB_SIZE = POOL_GRAIN << POOL_OFFSET_BITS,
    POOL_LARGEST_SMALL = 2048, // Anything larger has a slab to itself.
};

typedef struct pool_slab {
    char *memory;
    size_t size; // In a vacant entry: the number of the next vacant one, plus 1.
} pool_slab;

typedef struct record_pool {
    const ofs_allocator *allocator;
    ARRAY_OF(pool_slab) slabs;
    ARRAY_OF(uintptr_t)
    origins;               // For each slab, its address less that of its first reference: finding a record is one sum.
    uint32_t first_vacant; // Plus 1.
    pool_ref unused;       // The rest of the newest shared slab.
    uint32_t unused_grains;
    pool_ref freed[POOL_LARGEST_SMALL / POOL_GRAIN + 1]; // By size.
} record_pool;

pool_ref ofs_pool_take_fresh(record_pool *pool, size_t size);
void ofs_pool_give_large(record_pool *pool, pool_ref ref);
void ofs_pool_destroy(record_pool *pool);

static inline size_t pool_grains(size_t size) {
    return (size + POOL_GRAIN - 1) / POOL_GRAIN;
}

static inline void *pool_at(const record_pool *pool, pool_ref ref) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an origin may lie outside every object, so it cannot be a pointer.
    return (void *)(pool->origins.items[ref >> POOL_OFFSET_BITS] + (uintptr_t)ref * POOL_GRAIN);
}

// A reference into a small record.
static inline pool_ref pool_offset(pool_ref ref, size_t bytes) {
    return ref + (pool_ref)(bytes / POOL_GRAIN);
}

// `size` bytes, not cleared; or 0 if memory has run out.
static inline pool_ref pool_take(record_pool *pool, size_t size) {
    pool_ref ref = size <= POOL_LARGEST_SMALL ? pool->freed[pool_grains(size)] : 0;
    if (!ref) {
        return ofs_pool_take_fresh(pool, size);
    }
    void *record = pool_at(pool, ref);
    POOL_UNPOISON(record, pool_grains(size) * POOL_GRAIN);
    memcpy(&pool->freed[pool_grains(size)], record, sizeof ref);
    return ref;
}

static inline void pool_give(record_pool *pool, pool_ref ref, size_t size) {
    if (size > POOL_LARGEST_SMALL) {
        ofs_pool_give_large(pool, ref);
        return;
    }
    void *record = pool_at(pool, ref);
    memcpy(record, &pool->freed[pool_grains(size)], sizeof ref);
    pool->freed[pool_grains(size)] = ref;
    POOL_POISON(record, pool_grains(size) * POOL_GRAIN);
}

#endif
