// A reference to each program that was built since the last step ended. A builder's handle names a place in it.
// Loading a level builds a dozen programs for each node, so it is in pages, which a quieter step can give back.
#ifndef OFS_ACTION_AUTORELEASE_H
#define OFS_ACTION_AUTORELEASE_H

#include "base/pool.h"

enum {
    AUTORELEASED_PER_PAGE = 1024,
};

typedef struct autorelease_page {
    pool_ref *programs;
} autorelease_page;

typedef struct autorelease_pool {
    ARRAY_OF(autorelease_page) pages;
    uint32_t count;
} autorelease_pool;

// Adds a page if the pool is full. False if memory has run out.
bool ofs_reserve_autorelease_pool(autorelease_pool *pool, const ofs_allocator *allocator);
// Gives back the pages that are not needed for `room` programs. With a `room` of 0 it frees all its memory.
void ofs_shrink_autorelease_pool(autorelease_pool *pool, const ofs_allocator *allocator, size_t room);

static inline pool_ref *autoreleased_at(const autorelease_pool *pool, uint32_t place) {
    return &pool->pages.items[place / AUTORELEASED_PER_PAGE].programs[place % AUTORELEASED_PER_PAGE];
}

#endif
