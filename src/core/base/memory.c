#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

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

bool ofs_array_grow(const ofs_allocator *allocator, void *items, uint32_t *capacity, size_t item_size, size_t needed) {
    // By a quarter, not by half: the slack of the large arrays counts in every node's memory.
    size_t grown = needed + needed / 4 + 8;
    if (needed > UINT32_MAX / 2 || grown > SIZE_MAX / item_size) {
        return false;
    }
    void *fresh = ofs_allocate(allocator, grown * item_size);
    if (!fresh) {
        return false;
    }
    void *old;
    memcpy(&old, items, sizeof old);
    if (old) {
        memcpy(fresh, old, *capacity * item_size);
        ofs_release(allocator, old, *capacity * item_size);
    }
    memcpy(items, &fresh, sizeof fresh);
    *capacity = (uint32_t)grown;
    return true;
}

void ofs_copy_struct(void *to, size_t to_size, const void *from, size_t from_size) {
    if (to) {
        memcpy(to, from, to_size < from_size ? to_size : from_size);
    }
}
