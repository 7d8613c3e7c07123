#include "action/autorelease.h"

enum {
    PAGE_BYTES = AUTORELEASED_PER_PAGE * sizeof(pool_ref),
    MAX_PAGES = INT32_MAX / AUTORELEASED_PER_PAGE, // The top bit of a place marks a kept action.
};

bool ofs_reserve_autorelease_pool(autorelease_pool *pool, const ofs_allocator *allocator) {
    if (pool->count < pool->pages.count * AUTORELEASED_PER_PAGE) {
        return true;
    }
    if (pool->pages.count == MAX_PAGES || !ARRAY_RESERVE(allocator, pool->pages, pool->pages.count + 1U)) {
        return false;
    }
    pool_ref *programs = ofs_allocate(allocator, PAGE_BYTES);
    pool->pages.items[pool->pages.count].programs = programs;
    pool->pages.count += programs != NULL;
    return programs;
}

void ofs_shrink_autorelease_pool(autorelease_pool *pool, const ofs_allocator *allocator, size_t room) {
    while (pool->pages.count && (size_t)(pool->pages.count - 1) * AUTORELEASED_PER_PAGE >= room) {
        ofs_release(allocator, pool->pages.items[--pool->pages.count].programs, PAGE_BYTES);
    }
    if (!room) {
        ARRAY_FREE(allocator, pool->pages);
        *pool = (autorelease_pool){0};
    }
}
