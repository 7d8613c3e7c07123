#include "base/pool.h"

// Returns a reference to the first byte that may be used, which is never the null reference.
static pool_ref add_slab(record_pool *heap, size_t size) {
    const pool_slab vacant = {0};
    if (heap->slabs.count == 0 && !ARRAY_PUSH(heap->allocator, heap->slabs, vacant)) {
        return 0;
    }
    if (!heap->first_vacant) {
        if (heap->slabs.count > UINT32_MAX >> POOL_OFFSET_BITS || !ARRAY_PUSH(heap->allocator, heap->slabs, vacant)) {
            return 0;
        }
        heap->first_vacant = heap->slabs.count;
    }
    char *memory =
        ARRAY_RESERVE(heap->allocator, heap->origins, heap->slabs.count) ? ofs_allocate(heap->allocator, size) : NULL;
    if (!memory) {
        return 0;
    }
    uint32_t number = heap->first_vacant - 1;
    heap->first_vacant = (uint32_t)heap->slabs.items[number].size;
    heap->slabs.items[number] = (pool_slab){memory, size};
    heap->origins.items[number] = (uintptr_t)memory - (uintptr_t)number * POOL_SLAB_SIZE;
    return number << POOL_OFFSET_BITS;
}

pool_ref ofs_pool_take_fresh(record_pool *heap, size_t size) {
    if (size > POOL_LARGEST_SMALL) {
        return add_slab(heap, size);
    }
    // Records of one size are cut several at a time, so that those made one after another lie side by side.
    uint32_t grains = (uint32_t)pool_grains(size);
    uint32_t count = POOL_LARGEST_SMALL / POOL_GRAIN / grains;
    if (heap->unused_grains < grains) {
        pool_ref slab = add_slab(heap, POOL_SLAB_SIZE);
        if (!slab) {
            return 0;
        }
        heap->unused = slab;
        heap->unused_grains = POOL_SLAB_SIZE / POOL_GRAIN;
    }
    count = count < heap->unused_grains / grains ? count : heap->unused_grains / grains;
    pool_ref ref = heap->unused;
    heap->unused += count * grains;
    heap->unused_grains -= count * grains;
    while (--count > 0) {
        pool_give(heap, ref + count * grains, size);
    }
    return ref;
}

void ofs_pool_give_large(record_pool *heap, pool_ref ref) {
    uint32_t number = ref >> POOL_OFFSET_BITS;
    pool_slab *slab = &heap->slabs.items[number];
    ofs_release(heap->allocator, slab->memory, slab->size);
    *slab = (pool_slab){NULL, heap->first_vacant};
    heap->first_vacant = number + 1;
}

void ofs_pool_destroy(record_pool *heap) {
    for (uint32_t i = 0; i < heap->slabs.count; i++) {
        const pool_slab *slab = &heap->slabs.items[i];
        if (slab->memory) {
            POOL_UNPOISON(slab->memory, slab->size);
            ofs_release(heap->allocator, slab->memory, slab->size);
        }
    }
    ARRAY_FREE(heap->allocator, heap->slabs);
    ARRAY_FREE(heap->allocator, heap->origins);
}
