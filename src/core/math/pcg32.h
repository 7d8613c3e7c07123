// PCG32, the XSH-RR variant, on one fixed stream.
#ifndef OFS_MATH_PCG32_H
#define OFS_MATH_PCG32_H

#include <stdint.h>

typedef struct pcg32 {
    uint64_t state;
} pcg32;

enum {
    PCG32_STREAM = 54,
};

static inline uint32_t pcg32_next(pcg32 *generator) {
    uint64_t old = generator->state;
    generator->state = old * 6364136223846793005U + (2 * PCG32_STREAM + 1);
    uint32_t mixed = (uint32_t)((old >> 18 ^ old) >> 27);
    uint32_t turn = (uint32_t)(old >> 59);
    return mixed >> turn | mixed << (-turn & 31);
}

// At least 0, and less than 1.
static inline double pcg32_draw(pcg32 *generator) {
    return pcg32_next(generator) * 0x1p-32;
}

static inline pcg32 pcg32_seeded(uint64_t seed) {
    pcg32 generator = {0};
    pcg32_next(&generator);
    generator.state += seed;
    pcg32_next(&generator);
    return generator;
}

#endif
