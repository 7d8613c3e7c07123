// The hash table of living programs, by their specs. Programs that have a list are not in it.
#ifndef OFS_ACTION_SHARING_H
#define OFS_ACTION_SHARING_H

#include "action/access.h"

// Makes room for one more. False if memory has run out.
bool ofs_reserve_sharing(ofs_world *world);
void ofs_share_action(ofs_world *world, pool_ref ref);
void ofs_unshare_action(ofs_world *world, pool_ref ref);

// A builder has just stored the spec field by field. Reading it in wider pieces would wait until those stores, and all
// before them, had reached the cache; so it is hashed and compared field by field. By bits: -0 is not 0 here.

static inline uint32_t value_bits(const action_spec *spec, int index) {
    uint32_t bits;
    memcpy(&bits, &spec->value[index], sizeof bits);
    return bits;
}

// A sum of independent products, which the processor can work on all at once.
static inline uint32_t hash_spec(const action_spec *spec) {
    uint64_t number = lanes_to_bits(spec->number);
    uint64_t kind = spec->type + ((uint64_t)(spec->count + spec->subject + (uint32_t)spec->tag * 40503U) << 8);
    uint64_t hash = (number ^ number >> 32) * 0x9E3779B97F4A7C15U + kind * 0xC2B2AE3D27D4EB4FU +
                    spec->child[0] * 0xD6E8FEB86659FD93U + spec->child[1] * 0xA0761D6478BD642FU +
                    (value_bits(spec, 0) + (uint64_t)value_bits(spec, 2) * 8191) * 0xE7037ED1A0B428DBU +
                    (value_bits(spec, 1) + (uint64_t)value_bits(spec, 3) * 8191) * 0x8EBC6AF09C88C6E3U +
                    (value_bits(spec, 4) + (uint64_t)value_bits(spec, 5) * 8191) * 0x589965CC75374CC3U;
    return (uint32_t)(hash >> 32 ^ hash >> 48);
}

static inline bool same_spec(const action_spec *a, const action_spec *b) {
    for (int i = 0; i < 6; i++) {
        if (value_bits(a, i) != value_bits(b, i)) {
            return false;
        }
    }
    return a->type == b->type && a->child[0] == b->child[0] && a->flags == b->flags && a->count == b->count &&
           a->width == b->width && a->child[1] == b->child[1] && a->tag == b->tag && a->subject == b->subject &&
           lanes_to_bits(a->number) == lanes_to_bits(b->number);
}

static inline pool_ref *bucket_for(const action_store *store, uint32_t hash) {
    return &store->buckets[hash & (store->bucket_count - 1)];
}

static inline pool_ref find_shared_action(const ofs_world *world, const action_spec *spec) {
    pool_ref ref = world->actions->bucket_count ? *bucket_for(world->actions, hash_spec(spec)) : 0;
    while (ref && !same_spec(&program_at(world, ref)->spec, spec)) {
        ref = program_at(world, ref)->next_in_bucket;
    }
    return ref;
}

#endif
