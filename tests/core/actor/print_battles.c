// Prints a digest of every tick and event of each random battle. It is built with the core's indexes and with
// tools/bench/all_pairs.c in their place, and same_output.py compares the two.
#include "random_battle.h"

#include <inttypes.h>
#include <stdio.h>

static size_t event_counts[OFS_ACTOR_EVENT_SPAWNED + 1];

static void a_battle_plays(rng *d) {
    battle b;
    battle_begin(&b, d->state, MAX_FIGHTERS, NULL);
    uint64_t digest = 0;
    for (int tick = 0; tick < 60; tick++) {
        check_status(b.world, battle_step(&b), OFS_OK, "", __FILE__, __LINE__);
        digest = roll(&(rng){digest + battle_hash(&b) + b.heard});
    }
    printf("seed %" PRIu64 ": %016" PRIx64 "\n", b.seed, digest);
    for (size_t i = 0; i < COUNT_OF(event_counts); i++) {
        event_counts[i] += b.event_counts[i];
    }
    ofs_world_destroy(b.world);
}

static void the_battles_had_every_kind_of_event(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(event_counts); i++) {
        assert_true(event_counts[i] > 0);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {PROPERTY(a_battle_plays, 120),
                                       cmocka_unit_test(the_battles_had_every_kind_of_event)};
    return RUN_TESTS(tests, argc, argv);
}
