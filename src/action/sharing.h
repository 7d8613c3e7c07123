// The hash table of living programs, by their specs. Programs that have a list are not in it.
#ifndef OFS_ACTION_SHARING_H
#define OFS_ACTION_SHARING_H

#include "action/access.h"

// Makes room for one more. False if memory has run out.
bool ofs_reserve_sharing(ofs_world *world);
void ofs_share_action(ofs_world *world, heap_ref ref);
void ofs_unshare_action(ofs_world *world, heap_ref ref);

// A builder has just written the spec field by field. Reading it in wider pieces would wait for those stores to retire.
static inline uint64_t spec_word(const action_spec *spec, size_t index) {
    uint32_t word;
    memcpy(&word, (const char *)spec + index * sizeof word, sizeof word);
    return word;
}

static inline uint32_t hash_spec(const action_spec *spec) {
    uint64_t hash = spec->type + (uint64_t)spec->flags * 64;
    _Pragma("GCC unroll 16") for (size_t i = 1; i < sizeof *spec / sizeof(uint32_t); i++) {
        hash += spec_word(spec, i) * (0x9E3779B97F4A7C15U * (2 * i + 1) ^ 0xC2B2AE3D27D4EB4FU >> i);
    }
    return (uint32_t)(hash >> 32) ^ (uint32_t)hash >> 7;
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
