// Seeded property tests. OFFSTAGE_SEEDS sets how many seeds each one tries and OFFSTAGE_FIRST_SEED where it begins;
// OFFSTAGE_NARRATE prints every seed, action and command on the way.
#ifndef TESTS_SEEDS_H
#define TESTS_SEEDS_H

#include "fixture.h"

typedef struct rng {
    uint64_t state;
} rng;

uint64_t roll(rng *d);
int below(rng *d, size_t limit);
double between(rng *d, double low, double high);
bool one_in(rng *d, size_t odds);
#define PICK(d, array) ((array)[below(d, COUNT_OF(array))])

typedef struct property {
    void (*check)(rng *d);
    uint64_t default_seeds;
    uint64_t seed;
    bool held;
} property;

// A cmocka test that calls `check` once for each seed, and names the seed that fails.
#define PROPERTY(check, seeds)                                                                                         \
    {                                                                                                                  \
#check, try_seeds, NULL, report_seed, &(property) {                                                            \
            check, seeds, 0, false                                                                                     \
        }                                                                                                              \
    }

void try_seeds(void **state);
int report_seed(void **state);
void narrate(const char *format, ...) CMOCKA_PRINTF_ATTRIBUTE(1, 2);

#endif
