// `lanes` is LANE_COUNT doubles side by side. Code written with it does the same operations in the same order at every
// width, so it gives the same bits. The build compiles kernels.c once for each width; everywhere else it is 1.
#ifndef OFS_MATH_LANES_H
#define OFS_MATH_LANES_H

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Offstage gives the same bits on every machine only without fast-math"
#endif
// 16 is 0 on a processor that also has half floats.
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Offstage needs arithmetic without excess precision: try -msse2 -mfpmath=sse, or -fexcess-precision=fast"
#endif

#ifndef LANE_COUNT
#define LANE_COUNT 1
#endif

#define LANES_INLINE static inline __attribute__((always_inline))

#if LANE_COUNT == 1
typedef double lanes;
typedef uint64_t lane_bits;
#define LANES_SELECT(condition, yes, no) ((condition) ? (yes) : (no))
#else
typedef double lanes __attribute__((vector_size(8 * LANE_COUNT)));
typedef uint64_t lane_bits __attribute__((vector_size(8 * LANE_COUNT)));
#define LANES_SELECT(condition, yes, no) lanes_blend((lane_bits)(condition), yes, no)
#endif

LANES_INLINE lanes lanes_of(double value) {
    return value - (lanes){0};
}

LANES_INLINE lanes lanes_load(const double *from) {
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

LANES_INLINE void lanes_store(double *to, lanes value) {
    memcpy(to, &value, sizeof value);
}

LANES_INLINE lane_bits lanes_to_bits(lanes value) {
    lane_bits bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

LANES_INLINE lanes lanes_from_bits(lane_bits bits) {
    lanes value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Each lane of the mask is all ones or all zeros.
LANES_INLINE lanes lanes_blend(lane_bits mask, lanes yes, lanes no) {
#if LANE_COUNT == 4 && defined(__AVX2__)
    return __builtin_ia32_blendvpd256(no, yes, lanes_from_bits(mask)); // GCC would take three instructions.
#else
    return lanes_from_bits((mask & lanes_to_bits(yes)) | (~mask & lanes_to_bits(no)));
#endif
}

LANES_INLINE lanes lanes_abs(lanes value) {
    return lanes_from_bits(lanes_to_bits(value) & (UINT64_MAX >> 1));
}

LANES_INLINE lanes lanes_clamp(lanes value, double low, double high) {
    return LANES_SELECT(value < low, lanes_of(low), LANES_SELECT(value > high, lanes_of(high), value));
}

LANES_INLINE lanes lanes_sqrt(lanes value) {
    double each[LANE_COUNT];
    lanes_store(each, value);
    for (int i = 0; i < LANE_COUNT; i++) {
        each[i] = sqrt(each[i]);
    }
    return lanes_load(each);
}

// Adding this leaves the nearest whole number in the low bits, for values below 2^51.
#define LANES_ROUNDER 0x1.8p52

LANES_INLINE lanes lanes_round(lanes value) {
    return (value + LANES_ROUNDER) - LANES_ROUNDER;
}

#endif
