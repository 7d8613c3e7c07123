// Random numbers that are the same everywhere, whatever the compiler's flags: each one is a whole number or an exact
// binary fraction. Roll once in a statement, for C leaves open the order of arguments and of initialisers.
#ifndef TESTS_CROSS_RNG_H
#define TESTS_CROSS_RNG_H

#include <offstage/base.h>

// SplitMix64's finaliser.
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

// From 0 to `sides` - 1.
static inline uint32_t roll(uint64_t *rng, uint32_t sides) {
    *rng += UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(((scramble(*rng) >> 32) * sides) >> 32);
}

static inline bool one_in(uint64_t *rng, uint32_t sides) {
    return roll(rng, sides) == 0;
}

// Above `low` and up to `high`, which are at most 4,000 apart. Most need more bits than a float has.
static inline double roll_real(uint64_t *rng, int low, int high) {
    return low + (roll(rng, (uint32_t)(high - low) << 20) + 1) / 0x1p20;
}

static inline ofs_point roll_point(uint64_t *rng, int low, int high) {
    float x = (float)roll_real(rng, low, high);
    float y = (float)roll_real(rng, low, high);
    return (ofs_point){x, y};
}

// Often a multiple of 1/8, so that things fall on the same instant.
static inline double roll_seconds(uint64_t *rng) {
    return one_in(rng, 2) ? roll(rng, 8) / 8.0 : roll_real(rng, 0, 1);
}

#endif
