// A hash table of pool records that are shared: one record stands for all that have the same key. A record is an
// `interned` header, then its key, then whatever follows from the key.
#ifndef OFS_BASE_INTERN_H
#define OFS_BASE_INTERN_H

#include "base/pool.h"

typedef struct interned {
    pool_ref next; // In its bucket.
    uint32_t hash;
    uint32_t references;
    uint32_t key_words;
} interned;

typedef struct intern_table {
    index_array buckets; // Their number is 0 or a power of 2.
    uint32_t count;
} intern_table;

// A key is 64-bit words, so a struct that is one must have no padding.
typedef struct intern_key {
    const void *bytes;
    uint32_t words;
    uint32_t hash;
} intern_key;

// A new record of `size` bytes that has the key and no references; or 0 if memory has run out.
pool_ref ofs_intern_add(intern_table *table, record_pool *pool, intern_key key, size_t size);
void ofs_intern_remove(intern_table *table, record_pool *pool, pool_ref ref, size_t size);

static inline uint64_t key_word(const void *key, uint32_t index) {
    uint64_t word;
    memcpy(&word, (const char *)key + index * sizeof word, sizeof word);
    return word;
}

static inline uint64_t mix_hash(uint64_t hash, uint64_t word) {
    return ((hash << 23 | hash >> 41) ^ word) * 0x9E3779B97F4A7C15U;
}

// For a caller that has a quicker way to a hash.
static inline intern_key intern_key_with(const void *bytes, size_t size, uint64_t hash) {
    return (intern_key){bytes, (uint32_t)(size / sizeof(uint64_t)), (uint32_t)(mix_hash(hash, 0) >> 32)};
}

static inline intern_key intern_key_of(const void *bytes, size_t size) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < size / sizeof(uint64_t); i++) {
        hash = mix_hash(hash, key_word(bytes, i));
    }
    return intern_key_with(bytes, size, hash);
}

// A short key has just been stored word by word, and a wider load would have to wait for those stores.
static inline bool has_key(const interned *record, intern_key key) {
    if (key.words > 4) {
        return memcmp(record + 1, key.bytes, key.words * sizeof(uint64_t)) == 0;
    }
    uint64_t difference = 0;
    for (uint32_t i = 0; i < key.words; i++) {
        difference |= key_word(record + 1, i) ^ key_word(key.bytes, i);
    }
    return difference == 0;
}

// 0 if no record has the key.
static inline pool_ref intern_find(const intern_table *table, const record_pool *pool, intern_key key) {
    pool_ref ref = table->count ? table->buckets.items[key.hash & (table->buckets.count - 1)] : 0;
    while (ref) {
        const interned *record = pool_at(pool, ref);
        if (record->hash == key.hash && record->key_words == key.words && has_key(record, key)) {
            break;
        }
        ref = record->next;
    }
    return ref;
}

#endif
