// Random plays, and copies of their snapshots.
#ifndef TESTS_SAVED_H
#define TESTS_SAVED_H

#include "random_play.h"

#include <stdlib.h>
#include <string.h>

typedef struct saved {
    uint8_t *bytes; // To be freed.
    size_t size;
} saved;

static inline saved save_with(fixture *s, const void *host, size_t host_size) {
    const void *bytes = NULL;
    saved copy = {0};
    assert_ok(s, ofs_world_save(s->world, host, host_size, &bytes, &copy.size));
    copy.bytes = malloc(copy.size);
    assert_non_null(copy.bytes);
    memcpy(copy.bytes, bytes, copy.size);
    return copy;
}

static inline void assert_saves_as(fixture *s, const void *host, size_t host_size, saved expected) {
    saved again = save_with(s, host, host_size);
    assert_int_equal(again.size, expected.size);
    assert_memory_equal(again.bytes, expected.bytes, expected.size);
    free(again.bytes);
}

static inline uint64_t hash_of(fixture *s) {
    uint64_t hash = 0;
    assert_ok(s, ofs_world_hash(s->world, &hash));
    return hash;
}

// Callbacks, hooks and the timeline do anything to anything. Half of the plays are of `standard`.
static inline play *wild_play(rng d, const ofs_allocator *allocator) {
    ofs_world_def def = world_def((ofs_profile)(one_in(&d, 2) ? 0 : below(&d, PROFILE_COUNT)), 12);
    def.work_limit = 20000;
    def.allocator = allocator ? *allocator : def.allocator;
    unsigned style = ALL_TREES | WITH_CALLS | (one_in(&d, 8) ? WITH_EXTREMES : 0);
    play *p = play_create(&def, roll(&d), style);
    p->destroys = true;
    p->reactions_left = 200;
    return p;
}

#endif
