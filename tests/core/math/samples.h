// Seeded arguments. Each draw is a statement of its own, because C leaves the order within an expression open.
#ifndef OFS_TESTS_MATH_SAMPLES_H
#define OFS_TESTS_MATH_SAMPLES_H

#include <math.h>
#include <stdint.h>

// SplitMix64.
static inline uint64_t random_bits(uint64_t *seed) {
    uint64_t z = *seed += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

static inline double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * ldexp((double)(random_bits(seed) >> 11), -53);
}

// Of either sign, and as likely to be near one power of two as another, from 2^lowest to below 2^highest.
static inline double random_size(uint64_t *seed, int lowest, int highest) {
    uint64_t bits = random_bits(seed);
    double mantissa = 1 + ldexp((double)(random_bits(seed) >> 12), -52);
    return ldexp(bits >> 63 ? -mantissa : mantissa, lowest + (int)(bits % (uint64_t)(highest - lowest)));
}

#endif
