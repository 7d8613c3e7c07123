#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_ARRAY_BYTES = 4096,
};

void *ofs_allocate(const ofs_allocator *allocator, size_t size) {
    return allocator->allocate ? allocator->allocate(size, allocator->context) : malloc(size);
}

void ofs_release(const ofs_allocator *allocator, void *memory, size_t size) {
    if (!allocator->release) {
        free(memory);
    } else if (memory) {
        allocator->release(memory, size, allocator->context);
    }
}

size_t ofs_array_grow(const ofs_allocator *allocator, void *items, size_t capacity, size_t item_size, size_t needed) {
    if (needed > SIZE_MAX / 4 / item_size - 8) {
        return 0;
    }
    // A large array grows by only an eighth, because its unused room counts in the memory of every node.
    size_t grown = needed + needed / 8 + 8;
    if (grown < 2 * capacity && capacity * item_size <= SMALL_ARRAY_BYTES) {
        grown = 2 * capacity;
    }
    void *old;
    memcpy(&old, items, sizeof old);
    void *fresh = allocator->allocate ? ofs_allocate(allocator, grown * item_size) : realloc(old, grown * item_size);
    if (!fresh) {
        return 0;
    }
    if (allocator->allocate && old) {
        memcpy(fresh, old, capacity * item_size);
        ofs_release(allocator, old, capacity * item_size);
    }
    memcpy(items, &fresh, sizeof fresh);
    return grown;
}

bool ofs_array_reserve(const ofs_allocator *allocator, void *items, uint32_t *capacity, size_t item_size,
                       size_t needed) {
    size_t grown = needed <= UINT32_MAX / 2 ? ofs_array_grow(allocator, items, *capacity, item_size, needed) : 0;
    *capacity = grown ? (uint32_t)grown : *capacity;
    return grown;
}
