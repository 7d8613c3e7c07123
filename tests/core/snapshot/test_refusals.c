// Snapshots that are cut, damaged or forged, and restores that run out of memory.
#include "saved.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static play *played_for_a_while(rng *d, const ofs_allocator *allocator, saved *snapshot) {
    play *p = wild_play((rng){roll(d)}, allocator);
    *snapshot = save_with(p->fixture, NULL, 0);
    for (int left = below(d, 30); left > 0; left--) {
        random_command(p);
        if (ofs_world_step(p->fixture->world)) {
            assert_ok(p->fixture, ofs_world_restore(p->fixture->world, snapshot->bytes, snapshot->size));
            break;
        }
    }
    free(snapshot->bytes);
    *snapshot = save_with(p->fixture, NULL, 0);
    return p;
}

static void seal(saved snapshot) {
    uint64_t checksum = XXH3_64bits(snapshot.bytes, snapshot.size - 8);
    for (size_t i = 0; i < 8; i++) {
        snapshot.bytes[snapshot.size - 8 + i] = (uint8_t)(checksum >> 8 * i);
    }
}

static void every_cut_and_every_flipped_bit_is_refused(rng *d) {
    saved good;
    play *p = played_for_a_while(d, NULL, &good);
    fixture *s = p->fixture;
    for (size_t i = 0; i < good.size; i++) {
        assert_refused(s, ofs_world_restore(s->world, good.bytes, i), OFS_ERROR_FORMAT, i ? "cut short" : "not a");
        uint8_t bit = (uint8_t)(1 << below(d, 8));
        good.bytes[i] ^= bit;
        assert_int_equal(ofs_world_restore(s->world, good.bytes, good.size), OFS_ERROR_FORMAT);
        good.bytes[i] ^= bit;
    }
    assert_saves_as(s, NULL, 0, good);
    free(good.bytes);
    play_destroy(p);
}

// Most of the checking is the sanitizers'.
static void a_forgery_is_refused_or_plays(rng *d) {
    saved good;
    play *p = played_for_a_while(d, NULL, &good);
    fixture *s = p->fixture;
    s->react = NULL;
    assert_ok(s, ofs_world_on_input(s->world, NULL, NULL));
    for (int round = 0; round < 60; round++) {
        saved forged = save_with(s, NULL, 0);
        for (int left = 1 + below(d, 3); left > 0; left--) {
            static const uint8_t changes[] = {1, 1, 1, 2, 3, 4, 16, 64, 128, 255};
            // The first 64 bytes have the work limit, which would only make this slow.
            forged.bytes[64 + (size_t)below(d, forged.size - 64)] ^= PICK(d, changes);
        }
        seal(forged);
        ofs_status status = ofs_world_restore(s->world, forged.bytes, forged.size);
        free(forged.bytes);
        if (status) {
            assert_true(status == OFS_ERROR_FORMAT || status == OFS_ERROR_NAME);
            assert_saves_as(s, NULL, 0, good);
            continue;
        }
        for (int tick = 0; tick < 12 && !ofs_world_advance(s->world, 0.15); tick++) {
            (void)ofs_node_pause(s->world, PICK(d, s->nodes));
            (void)ofs_node_resume(s->world, PICK(d, s->nodes));
            (void)ofs_node_stop_all(s->world, PICK(d, s->nodes));
            hash_of(s);
        }
        assert_ok(s, ofs_world_restore(s->world, good.bytes, good.size));
    }
    free(good.bytes);
    play_destroy(p);
}

typedef struct budget {
    size_t requests_left, live_bytes;
} budget;

static void *allocate(size_t size, void *context) {
    budget *left = context;
    if (left->requests_left-- == 0) {
        return NULL;
    }
    left->live_bytes += size;
    return malloc(size);
}

static void release(void *memory, size_t size, void *context) {
    ((budget *)context)->live_bytes -= size;
    free(memory);
}

static void each_allocation_may_fail(rng *d) {
    budget left = {SIZE_MAX, 0};
    saved good;
    play *p = played_for_a_while(d, &(ofs_allocator){allocate, release, &left}, &good);
    fixture *s = p->fixture;
    ofs_status status = OFS_ERROR_MEMORY;
    for (size_t allowed = 0; status; allowed++) {
        const void *bytes = NULL;
        size_t size = 0;
        uint64_t hash = 0;
        left.requests_left = allowed;
        status = ofs_world_hash(s->world, &hash);
        status = status ? status : ofs_world_save(s->world, NULL, 0, &bytes, &size);
        status = status ? status : ofs_world_restore(s->world, good.bytes, good.size);
        assert_true(status == OFS_OK || status == OFS_ERROR_MEMORY);
        left.requests_left = SIZE_MAX;
        assert_saves_as(s, NULL, 0, good);
    }
    size_t settled = left.live_bytes;
    for (int i = 0; i < 5; i++) {
        assert_ok(s, ofs_world_restore(s->world, good.bytes, good.size));
    }
    assert_int_equal(left.live_bytes, settled);
    free(good.bytes);
    play_destroy(p);
    assert_int_equal(left.live_bytes, 0);
}

static void a_later_version_is_named(fixture *s) {
    saved snapshot = save_with(s, NULL, 0);
    snapshot.bytes[8]++;
    seal(snapshot);
    assert_refused(s, ofs_world_restore(s->world, snapshot.bytes, snapshot.size), OFS_ERROR_FORMAT, "later release");
    assert_refused(s, ofs_world_restore(s->world, "{\"ticks\": 1}", 12), OFS_ERROR_FORMAT, "not a snapshot");
    free(snapshot.bytes);
}

static void only_the_callbacks_in_use_must_be_registered(fixture *s) {
    ofs_world *bare = NULL;
    assert_int_equal(ofs_world_create(NULL, &bare), OFS_OK);
    saved idle = save_with(s, NULL, 0);
    run(s, 'a', "Sequence(DelayTime(1) CallFunc(1))");
    saved busy = save_with(s, NULL, 0);
    assert_int_equal(ofs_world_restore(bare, busy.bytes, busy.size), OFS_ERROR_NAME);
    assert_string_equal(ofs_world_error(bare), "the snapshot needs the callback \"note\", which is not registered");
    assert_int_equal(ofs_world_restore(bare, idle.bytes, idle.size), OFS_OK);
    assert_true(ofs_node_is_valid(bare, node(s, 'a')));
    ofs_world_destroy(bare);
    free(idle.bytes);
    free(busy.bytes);
}

static void try_from_inside(fixture *s, event heard) {
    (void)heard;
    const void *bytes = NULL;
    size_t size = 0;
    const saved *snapshot = s->context;
    assert_refused(s, ofs_world_save(s->world, NULL, 0, &bytes, &size), OFS_ERROR_STATE, "inside a callback");
    assert_refused(s, ofs_world_restore(s->world, snapshot->bytes, snapshot->size), OFS_ERROR_STATE,
                   "inside a callback");
}

static void callbacks_can_neither_save_nor_restore(fixture *s) {
    saved snapshot = save_with(s, NULL, 0);
    s->context = &snapshot;
    s->react = try_from_inside;
    run(s, 'a', "CallFunc(1)");
    step(s, 1);
    assert_int_equal(s->event_count, 1);
    free(snapshot.bytes);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PROPERTY(every_cut_and_every_flipped_bit_is_refused, 4),
        PROPERTY(a_forgery_is_refused_or_plays, 100),
        PROPERTY(each_allocation_may_fail, 30),
        ON_STANDARD(a_later_version_is_named),
        ON_EVERY_PROFILE(only_the_callbacks_in_use_must_be_registered),
        ON_EVERY_PROFILE(callbacks_can_neither_save_nor_restore),
    };
    return RUN_TESTS(tests, argc, argv);
}
