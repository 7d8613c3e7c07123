#include "base/intern.h"

static pool_ref *bucket_of(const intern_table *table, const interned *record) {
    return &table->buckets.items[record->hash & (table->buckets.count - 1)];
}

static void link_record(intern_table *table, const record_pool *pool, pool_ref ref) {
    interned *record = pool_at(pool, ref);
    record->next = *bucket_of(table, record);
    *bucket_of(table, record) = ref;
}

static bool grow_buckets(intern_table *table, const record_pool *pool) {
    index_array old = table->buckets;
    index_array grown = {.count = old.count ? 2 * old.count : 64};
    if (!ARRAY_RESERVE(pool->allocator, grown, grown.count) || !grown.items) {
        return false;
    }
    memset(grown.items, 0, grown.count * sizeof *grown.items);
    table->buckets = grown;
    for (uint32_t i = 0; i < old.count; i++) {
        for (pool_ref ref = old.items[i], next; ref; ref = next) {
            next = ((const interned *)pool_at(pool, ref))->next;
            link_record(table, pool, ref);
        }
    }
    ARRAY_FREE(pool->allocator, old);
    return true;
}

pool_ref ofs_intern_add(intern_table *table, record_pool *pool, intern_key key, size_t size) {
    pool_ref ref = table->count < table->buckets.count / 2 || grow_buckets(table, pool) ? pool_take(pool, size) : 0;
    if (ref) {
        interned *record = pool_at(pool, ref);
        *record = (interned){.hash = key.hash, .key_words = key.words};
        memcpy(record + 1, key.bytes, key.words * sizeof(uint64_t));
        link_record(table, pool, ref);
        table->count++;
    }
    return ref;
}

void ofs_intern_remove(intern_table *table, record_pool *pool, pool_ref ref, size_t size) {
    const interned *record = pool_at(pool, ref);
    pool_ref *link = bucket_of(table, record);
    while (*link != ref) {
        link = &((interned *)pool_at(pool, *link))->next;
    }
    *link = record->next;
    table->count--;
    pool_give(pool, ref, size);
}
