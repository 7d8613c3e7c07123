// Battles in the hash and in snapshots, and battles that run out of memory.
#include "random_battle.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct image {
    uint8_t *bytes; // To be freed.
    size_t size;
} image;

static image save_battle(const battle *b) {
    const void *bytes = NULL;
    image copy = {0};
    check_status(b->world, ofs_world_save(b->world, NULL, 0, &bytes, &copy.size), OFS_OK, "", __FILE__, __LINE__);
    copy.bytes = malloc(copy.size);
    assert_non_null(copy.bytes);
    memcpy(copy.bytes, bytes, copy.size);
    return copy;
}

// The twin is restored at every tick: in turns from the unbroken battle's snapshot, and from its own.
static void a_battle_goes_on_alike_from_any_tick(rng *d) {
    battle whole;
    battle twin;
    battle_begin(&whole, d->state, 40, NULL);
    battle_begin(&twin, d->state, 40, NULL);
    for (int tick = 0; tick < 70; tick++) {
        image saved = save_battle(tick % 8 ? &twin : &whole);
        assert_ok(&twin, ofs_world_restore(twin.world, saved.bytes, saved.size));
        image again = save_battle(&twin);
        assert_int_equal(again.size, saved.size);
        assert_memory_equal(again.bytes, saved.bytes, saved.size);
        free(again.bytes);
        free(saved.bytes);
        assert_ok(&whole, battle_step(&whole));
        assert_ok(&twin, battle_step(&twin));
        assert_int_equal(twin.work, whole.work);
        assert_int_equal(battle_hash(&twin), battle_hash(&whole));
        assert_int_equal(twin.heard, whole.heard);
    }
    ofs_world_destroy(whole.world);
    ofs_world_destroy(twin.world);
}

static void play_for_a_while(battle *b, rng *d) {
    for (int left = below(d, 60); left > 0; left--) {
        assert_ok(b, battle_step(b));
    }
}

// Most of the checking is the sanitizers'. The actors are in the later half of a snapshot.
static void a_forged_battle_is_refused_or_plays(rng *d) {
    static const uint8_t changes[] = {1, 1, 2, 3, 4, 8, 64, 128, 255};
    battle b;
    battle_begin(&b, d->state, 10, NULL);
    play_for_a_while(&b, d);
    image good = save_battle(&b);
    uint64_t hash = battle_hash(&b);
    for (int round = 0; round < 100; round++) {
        image forged = save_battle(&b);
        size_t body = forged.size - sizeof(uint64_t);
        for (int left = 1 + below(d, 2); left > 0; left--) {
            size_t at = body - 1 - (size_t)below(d, body / 2);
            forged.bytes[at] ^= PICK(d, changes);
        }
        for (uint64_t sum = XXH3_64bits(forged.bytes, body); body < forged.size; sum >>= 8) {
            forged.bytes[body++] = (uint8_t)sum;
        }
        ofs_status status = ofs_world_restore(b.world, forged.bytes, forged.size);
        free(forged.bytes);
        assert_true(status == OFS_OK || status == OFS_ERROR_FORMAT || status == OFS_ERROR_NAME);
        for (int tick = 0; !status && tick < 6 && !battle_step(&b); tick++) {
            battle_hash(&b);
        }
        assert_ok(&b, status ? OFS_OK : ofs_world_restore(b.world, good.bytes, good.size));
        assert_int_equal(battle_hash(&b), hash);
    }
    free(good.bytes);
    ofs_world_destroy(b.world);
}

typedef struct purse {
    long until_failure; // Only that one request fails.
    size_t held;
} purse;

static void *spend(size_t size, void *context) {
    purse *p = context;
    if (p->until_failure-- == 0) {
        return NULL;
    }
    p->held += size;
    return malloc(size);
}

static void refund(void *memory, size_t size, void *context) {
    ((purse *)context)->held -= size;
    free(memory);
}

static void any_allocation_of_a_battle_may_fail(rng *d) {
    purse p = {-1, 0};
    for (long failing = 0; p.until_failure < 0; failing++) {
        p = (purse){failing, 0};
        battle b;
        battle_begin(&b, d->state, 30, &(ofs_allocator){spend, refund, &p});
        ofs_status status = b.world ? OFS_OK : OFS_ERROR_MEMORY;
        for (int tick = 0; tick < 20 && !status; tick++) {
            status = battle_step(&b);
        }
        const void *bytes = NULL;
        size_t size = 0;
        status = status ? status : ofs_world_save(b.world, NULL, 0, &bytes, &size);
        status = status ? status : ofs_world_restore(b.world, bytes, size);
        assert_true(status == OFS_OK || (status == OFS_ERROR_MEMORY && p.until_failure < 0));
        ofs_world_destroy(b.world);
        assert_int_equal(p.held, 0);
    }
}

// Logs and goldens keep hashes, so these can never change.
static void the_hash_of_a_duel_is_pinned(void **state) {
    (void)state;
    static const struct {
        ofs_profile profile;
        uint64_t hash;
    } duels[] = {{OFS_PROFILE_STANDARD, 0xc613d1564be02dbb}, {GAME, 0x762ddc396a1c4457}};
    for (size_t i = 0; i < COUNT_OF(duels); i++) {
        fixture *s = field_start(duels[i].profile);
        enlist(s, "red", 0, 0, OFS_ACTOR_MARCH);
        enlist(s, "blue", 700, 300, 0);
        enlist(s, "blue", 0, 0, OFS_ACTOR_POOLED);
        step(s, 240);
        uint64_t hash = 0;
        assert_ok(s, ofs_world_hash(s->world, &hash));
        assert_int_equal(hash, duels[i].hash);
        fixture_destroy(s);
    }
}

static void the_hash_has_what_can_be_read_of_actors_and_no_more(void **state) {
    (void)state;
    fixture *plain = standard_fixture();
    fixture *s = field_start(OFS_PROFILE_STANDARD);
    uint64_t hashes[5];
    assert_ok(plain, ofs_world_hash(plain->world, &hashes[0]));
    assert_ok(s, ofs_world_hash(s->world, &hashes[1]));
    assert_int_equal(hashes[0], hashes[1]);
    assert_ok(s, ofs_node_make_actor(s->world, node(s, 'a'), "red", -0.0F, 0));
    assert_ok(s, ofs_world_hash(s->world, &hashes[2]));
    assert_int_not_equal(hashes[2], hashes[1]);
    assert_ok(s, ofs_actor_set_march(s->world, node(s, 'a'), true));
    assert_ok(s, ofs_world_hash(s->world, &hashes[3]));
    assert_int_not_equal(hashes[3], hashes[2]);
    fixture_destroy(s);
    s = field_start(OFS_PROFILE_STANDARD);
    assert_ok(s, ofs_node_destroy(s->world, enlist(s, "blue", 0, 0, 0)));
    assert_ok(s, ofs_node_make_actor(s->world, node(s, 'a'), "red", 0, OFS_ACTOR_MARCH));
    assert_ok(s, ofs_world_hash(s->world, &hashes[4]));
    assert_int_equal(hashes[4], hashes[3]);
    fixture_destroy(s);
    fixture_destroy(plain);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PROPERTY(a_battle_goes_on_alike_from_any_tick, 40),
        PROPERTY(a_forged_battle_is_refused_or_plays, 30),
        PROPERTY(any_allocation_of_a_battle_may_fail, 4),
        cmocka_unit_test(the_hash_of_a_duel_is_pinned),
        cmocka_unit_test(the_hash_has_what_can_be_read_of_actors_and_no_more),
    };
    return RUN_TESTS(tests, argc, argv);
}
