// Doubly linked lists of pool records, known by their first record. The first record's `previous` is the last.
#ifndef OFS_BASE_LIST_H
#define OFS_BASE_LIST_H

#include "base/pool.h"

typedef struct list_link {
    pool_ref next, previous;
} list_link;

// `offset` is where the records have their link.
static inline list_link *list_link_of(const record_pool *pool, pool_ref ref, size_t offset) {
    return (list_link *)(void *)((char *)pool_at(pool, ref) + offset);
}

static inline void list_append(const record_pool *pool, pool_ref *first, pool_ref ref, size_t offset) {
    list_link *link = list_link_of(pool, ref, offset);
    if (!*first) {
        *link = (list_link){0, ref};
        *first = ref;
        return;
    }
    list_link *head = list_link_of(pool, *first, offset);
    *link = (list_link){0, head->previous};
    list_link_of(pool, head->previous, offset)->next = ref;
    head->previous = ref;
}

static inline void list_remove(const record_pool *pool, pool_ref *first, pool_ref ref, size_t offset) {
    list_link link = *list_link_of(pool, ref, offset);
    if (*first == ref) {
        *first = link.next;
    } else {
        list_link_of(pool, link.previous, offset)->next = link.next;
    }
    if (*first) {
        list_link_of(pool, link.next ? link.next : *first, offset)->previous = link.previous;
    }
}

#endif
