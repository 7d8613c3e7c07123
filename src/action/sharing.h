// The hash table of living programs, by their specs. Programs that have a list are not in it.
#ifndef OFS_ACTION_SHARING_H
#define OFS_ACTION_SHARING_H

#include "action/access.h"

// Makes room for one more. False if memory has run out.
bool ofs_reserve_sharing(ofs_world *world);
void ofs_share_action(ofs_world *world, heap_ref ref);
void ofs_unshare_action(ofs_world *world, heap_ref ref);

static inline uint32_t hash_spec(const action_spec *spec) {
    uint64_t words[sizeof *spec / sizeof(uint64_t)];
    memcpy(words, spec, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hash = (hash << 23 | hash >> 41) + words[i];
    }
    return (uint32_t)(((hash ^ hash >> 29) * 0x9E3779B97F4A7C15U) >> 32);
}

static inline heap_ref *bucket_for(const action_store *store, uint32_t hash) {
    return &store->buckets[hash & (store->bucket_count - 1)];
}

static inline heap_ref find_shared_action(const ofs_world *world, const action_spec *spec) {
    heap_ref ref = world->actions.bucket_count ? *bucket_for(&world->actions, hash_spec(spec)) : 0;
    // Bytes, not values: -0 is not 0 here.
    while (ref && memcmp((const char *)&program_at(world, ref)->spec, (const char *)spec, sizeof *spec) != 0) {
        ref = program_at(world, ref)->next_in_bucket;
    }
    return ref;
}

#endif
