// The series behind sin, cos and pow, for any lane width. All are Taylor's, summed in pairs (Estrin's scheme) because a
// chain of a dozen dependent multiplications would leave the processor waiting.
#ifndef OFS_MATH_SERIES_H
#define OFS_MATH_SERIES_H

#include "math/lanes.h"

#define PI 3.14159265358979323846
#define LN2 0.69314718055994530942

// c0 + c1·x + c2·x² + c3·x³
LANES_INLINE lanes cubic(lanes x, double c0, double c1, double c2, double c3) {
    return (c0 + c1 * x) + (x * x) * (c2 + c3 * x);
}

// For |x| ≤ π/2.
LANES_INLINE lanes series_sin(lanes x) {
    lanes u = x * x;
    lanes u4 = (u * u) * (u * u);
    lanes low = cubic(u, -1 / 6.0, 1 / 120.0, -1 / 5040.0, 1 / 362880.0);
    lanes middle = cubic(u, -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0);
    return x + (x * u) * (low + u4 * (middle + u4 * (-1 / 121645100408832000.0)));
}

// For |x| ≤ π/4.
LANES_INLINE lanes series_cos(lanes x) {
    lanes u = x * x;
    lanes u4 = (u * u) * (u * u);
    lanes low = cubic(u, -1 / 2.0, 1 / 24.0, -1 / 720.0, 1 / 40320.0);
    lanes high = cubic(u, -1 / 3628800.0, 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0);
    return 1 + u * (low + u4 * high);
}

// The cosine of an angle in units of which `turn` make a circle, below 2^50 turns. Quarter turns are exact.
LANES_INLINE lanes cos_of_turn(lanes angle, double turn) {
    lanes from_peak = lanes_abs(angle - turn * lanes_round(angle * (1 / turn)));
    lanes to_zero = turn / 4 - from_peak;
    lanes value = series_sin(to_zero * (2 * PI / turn));
    return LANES_SELECT(lanes_abs(to_zero) == turn / 4, to_zero / (turn / 4), value);
}

typedef struct lanes_turn {
    lanes sine, cosine;
} lanes_turn;

// For less than 2^50 degrees. Quarter turns are exact.
LANES_INLINE lanes_turn turn_of_degrees(lanes degrees) {
    lanes shifted = degrees * (1 / 90.0) + LANES_ROUNDER;
    lanes rest = (degrees - 90 * (shifted - LANES_ROUNDER)) * (PI / 180);
    lanes sine = series_sin(rest);
    lanes cosine = series_cos(rest);
    lane_bits quarters = lanes_to_bits(shifted);
    lane_bits odd = 0 - (quarters & 1);
    return (lanes_turn){
        lanes_from_bits(lanes_to_bits(lanes_blend(odd, cosine, sine)) ^ (quarters & 2) << 62),
        lanes_from_bits(lanes_to_bits(lanes_blend(odd, sine, cosine)) ^ ((quarters + 1) & 2) << 62),
    };
}

// 2^x for |x| ≤ 1/2.
LANES_INLINE lanes series_exp2(lanes x) {
    lanes z = x * LN2;
    lanes z4 = (z * z) * (z * z);
    lanes low = cubic(z, 1, 1 / 2.0, 1 / 6.0, 1 / 24.0);
    lanes middle = cubic(z, 1 / 120.0, 1 / 720.0, 1 / 5040.0, 1 / 40320.0);
    lanes high = cubic(z, 1 / 362880.0, 1 / 3628800.0, 1 / 39916800.0, 1 / 479001600.0);
    return 1 + z * (low + z4 * (middle + z4 * high));
}

// 2^x for |x| ≤ 1000. Exact for whole x.
LANES_INLINE lanes lanes_exp2_unchecked(lanes x) {
    lanes shifted = x + LANES_ROUNDER;
    lanes fraction = series_exp2(x - (shifted - LANES_ROUNDER));
    return lanes_from_bits(lanes_to_bits(fraction) + (lanes_to_bits(shifted) << 52));
}

// It saturates where a float has long since become 0 or infinite.
LANES_INLINE lanes lanes_exp2(lanes x) {
    return lanes_exp2_unchecked(lanes_clamp(x, -1000, 1000));
}

// For a positive, normal x. Exact for powers of 2.
LANES_INLINE lanes lanes_log2(lanes x) {
    // Split x into 2^exponent times a mantissa between √½ and √2.
    const uint64_t root_half = 0x3FE6A09E667F3BCDU;
    const uint64_t one = 0x3FF0000000000000U;
    lane_bits shifted = lanes_to_bits(x) + (one - root_half);
    lanes exponent = lanes_from_bits((shifted >> 52) | 0x4330000000000000U) - (0x1p52 + 1023);
    lanes mantissa = lanes_from_bits((shifted & (UINT64_MAX >> 12)) + root_half);

    // ln m = 2·artanh((m - 1) / (m + 1))
    lanes s = (mantissa - 1) / (mantissa + 1);
    lanes u = s * s;
    lanes u4 = (u * u) * (u * u);
    lanes low = cubic(u, 1 / 3.0, 1 / 5.0, 1 / 7.0, 1 / 9.0);
    lanes high = cubic(u, 1 / 11.0, 1 / 13.0, 1 / 15.0, 1 / 17.0);
    return exponent + (s + (s * u) * (low + u4 * (high + u4 * (1 / 19.0)))) * (2 / LN2);
}

#endif
