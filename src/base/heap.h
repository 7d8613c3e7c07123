// A world's small records. They never move, so a pointer survives any callback that does not free it; links between
// them take 32 bits; freed ones are reused, so a steady tick allocates nothing; and all go with the world.
#ifndef OFS_BASE_HEAP_H
#define OFS_BASE_HEAP_H

#include "base/memory.h"

#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HEAP_SANITIZED
#endif
#endif
#if defined(HEAP_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define HEAP_POISON(memory, size) __asan_poison_memory_region(memory, size)
#define HEAP_UNPOISON(memory, size) __asan_unpoison_memory_region(memory, size)
#else
#define HEAP_POISON(memory, size) ((void)0)
#define HEAP_UNPOISON(memory, size) ((void)0)
#endif

// A slab's number, then an offset in it. Zero is null.
typedef uint32_t heap_ref;

enum {
    HEAP_GRAIN = 8,
    HEAP_OFFSET_BITS = 13,
    HEAP_SLAB_SIZE = HEAP_GRAIN << HEAP_OFFSET_BITS,
    HEAP_LARGEST_SMALL = 2048, // Anything larger has a slab to itself.
};

typedef struct heap_slab {
    char *memory;
    size_t size; // In a vacant entry: the number of the next vacant one, plus 1.
} heap_slab;

typedef struct record_heap {
    const ofs_allocator *allocator;
    ARRAY_OF(heap_slab) slabs;
    ARRAY_OF(uintptr_t)
    origins;               // For each slab, its address less that of its first reference: finding a record is one sum.
    uint32_t first_vacant; // Plus 1.
    heap_ref unused;       // The rest of the newest shared slab.
    uint32_t unused_grains;
    heap_ref freed[HEAP_LARGEST_SMALL / HEAP_GRAIN + 1]; // By size.
} record_heap;

heap_ref ofs_heap_take_fresh(record_heap *heap, size_t size);
void ofs_heap_give_large(record_heap *heap, heap_ref ref);
void ofs_heap_destroy(record_heap *heap);

static inline size_t heap_grains(size_t size) {
    return (size + HEAP_GRAIN - 1) / HEAP_GRAIN;
}

static inline void *heap_at(const record_heap *heap, heap_ref ref) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an origin may lie outside every object, so it cannot be a pointer.
    return (void *)(heap->origins.items[ref >> HEAP_OFFSET_BITS] + (uintptr_t)ref * HEAP_GRAIN);
}

// A reference into a small record.
static inline heap_ref heap_offset(heap_ref ref, size_t bytes) {
    return ref + (heap_ref)(bytes / HEAP_GRAIN);
}

// `size` bytes, not cleared; or 0 if memory has run out.
static inline heap_ref heap_take(record_heap *heap, size_t size) {
    heap_ref ref = size <= HEAP_LARGEST_SMALL ? heap->freed[heap_grains(size)] : 0;
    if (!ref) {
        return ofs_heap_take_fresh(heap, size);
    }
    void *record = heap_at(heap, ref);
    HEAP_UNPOISON(record, heap_grains(size) * HEAP_GRAIN);
    memcpy(&heap->freed[heap_grains(size)], record, sizeof ref);
    return ref;
}

static inline void heap_give(record_heap *heap, heap_ref ref, size_t size) {
    if (size > HEAP_LARGEST_SMALL) {
        ofs_heap_give_large(heap, ref);
        return;
    }
    void *record = heap_at(heap, ref);
    memcpy(record, &heap->freed[heap_grains(size)], sizeof ref);
    heap->freed[heap_grains(size)] = ref;
    HEAP_POISON(record, heap_grains(size) * HEAP_GRAIN);
}

#endif
