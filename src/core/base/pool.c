#include "base/pool.h"

// Returns a reference to the first byte that may be used, which is never the null reference.
static pool_ref add_slab(record_pool *pool, size_t size) {
    const pool_slab vacant = {0};
    if (pool->slabs.count == 0 && !ARRAY_PUSH(pool->allocator, pool->slabs, vacant)) {
        return 0;
    }
    if (!pool->first_vacant) {
        if (pool->slabs.count > UINT32_MAX >> POOL_OFFSET_BITS || !ARRAY_PUSH(pool->allocator, pool->slabs, vacant)) {
            return 0;
        }
        pool->first_vacant = pool->slabs.count;
    }
    char *memory =
        ARRAY_RESERVE(pool->allocator, pool->origins, pool->slabs.count) ? ofs_allocate(pool->allocator, size) : NULL;
    if (!memory) {
        return 0;
    }
    uint32_t number = pool->first_vacant - 1;
    pool->first_vacant = (uint32_t)pool->slabs.items[number].size;
    pool->slabs.items[number] = (pool_slab){memory, size};
    pool->origins.items[number] = (uintptr_t)memory - (uintptr_t)number * POOL_SLAB_SIZE;
    return number << POOL_OFFSET_BITS;
}

pool_ref ofs_pool_take_fresh(record_pool *pool, size_t size) {
    if (size > POOL_LARGEST_SMALL) {
        return add_slab(pool, size);
    }
    // Records of one size are cut several at a time, so that those made one after another lie side by side.
    uint32_t grains = (uint32_t)pool_grains(size);
    uint32_t count = POOL_LARGEST_SMALL / POOL_GRAIN / grains;
    if (pool->unused_grains < grains) {
        pool_ref slab = add_slab(pool, POOL_SLAB_SIZE);
        if (!slab) {
            return 0;
        }
        pool->unused = slab;
        pool->unused_grains = POOL_SLAB_SIZE / POOL_GRAIN;
    }
    count = count < pool->unused_grains / grains ? count : pool->unused_grains / grains;
    pool_ref ref = pool->unused;
    pool->unused += count * grains;
    pool->unused_grains -= count * grains;
    while (--count > 0) {
        pool_give(pool, ref + count * grains, size);
    }
    return ref;
}

void ofs_pool_give_large(record_pool *pool, pool_ref ref) {
    uint32_t number = ref >> POOL_OFFSET_BITS;
    pool_slab *slab = &pool->slabs.items[number];
    ofs_release(pool->allocator, slab->memory, slab->size);
    *slab = (pool_slab){NULL, pool->first_vacant};
    pool->first_vacant = number + 1;
}

void ofs_pool_destroy(record_pool *pool) {
    for (uint32_t i = 0; i < pool->slabs.count; i++) {
        const pool_slab *slab = &pool->slabs.items[i];
        if (slab->memory) {
            POOL_UNPOISON(slab->memory, slab->size);
            ofs_release(pool->allocator, slab->memory, slab->size);
        }
    }
    ARRAY_FREE(pool->allocator, pool->slabs);
    ARRAY_FREE(pool->allocator, pool->origins);
}
