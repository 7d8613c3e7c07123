// Allocation through the caller's allocator, and growable arrays.
#ifndef OFS_BASE_MEMORY_H
#define OFS_BASE_MEMORY_H

#include <offstage/world.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define ARRAY_OF(type)                                                                                                 \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

// Each of these is false, and changes nothing, when memory runs out.
#define ARRAY_RESERVE(allocator, array, needed)                                                                        \
    ((needed) <= (array).capacity ||                                                                                   \
     ofs_array_reserve(allocator, &(array).items, &(array).capacity, sizeof *(array).items, needed))
#define ARRAY_PUSH(allocator, array, item)                                                                             \
    (ARRAY_RESERVE(allocator, array, (size_t)(array).count + 1) && ((array).items[(array).count++] = (item), true))

#define ARRAY_FREE(allocator, array) ofs_release(allocator, (array).items, (array).capacity * sizeof *(array).items)

typedef ARRAY_OF(uint32_t) index_array;
typedef ARRAY_OF(uint8_t) byte_array;

enum {
    CACHE_LINE = 64,
};

// GCC drops a call to a function that only prefetches, as it has no effect. So such a function must be inlined.
#define PREFETCHING static inline __attribute__((always_inline))

// Only as far as the second-level cache, which measures faster than filling the first.
PREFETCHING void prefetch(const void *memory) {
    __builtin_prefetch(memory, 0, 2);
}

PREFETCHING void prefetch_range(const void *memory, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        prefetch((const char *)memory + offset);
    }
    prefetch((const char *)memory + size - 1);
}

void *ofs_allocate(const ofs_allocator *allocator, size_t size);
void ofs_release(const ofs_allocator *allocator, void *memory, size_t size);

// Makes room for `needed` items, and returns the new capacity; or 0 if memory has run out. `items` is the address of
// the array's pointer. The harness's arrays grow by this too.
size_t ofs_array_grow(const ofs_allocator *allocator, void *items, size_t capacity, size_t item_size, size_t needed);
// The same for an ARRAY_OF().
bool ofs_array_reserve(const ofs_allocator *allocator, void *items, uint32_t *capacity, size_t item_size,
                       size_t needed);

#endif
