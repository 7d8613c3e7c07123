#include <offstage/maths.h>

#include "math/series.h"

// An angle as quarter turns, and a rest of at most π/4.
typedef struct reduced_angle {
    uint32_t quarters;
    double rest;
} reduced_angle;

// 32 bits of 2/π, beginning `position` bits after the binary point.
static uint32_t two_over_pi_bits(int position) {
    static const uint32_t words[] = {
        0,          0, // The whole part.
        0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB, 0xDEBBC561,
        0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484,
        0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F,
        0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B,
        0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB,
    };
    unsigned bit = (unsigned)(position + 64);
    uint64_t pair = (uint64_t)words[bit / 32] << 32 | words[bit / 32 + 1];
    return (uint32_t)(pair >> (32 - bit % 32));
}

// Payne and Hanek's method: of x · 2/π, only the bits from the twos downwards matter, and those need few bits of 2/π.
__attribute__((noinline)) static reduced_angle reduce_large(double x) {
    int exponent;
    uint64_t mantissa = (uint64_t)ldexp(frexp(x, &exponent), 53);
    enum {
        LIMBS = 6
    };
    uint32_t product[LIMBS] = {0}; // Lowest first; the top two bits count quarter turns.
    for (int half = 0; half < 2; half++) {
        uint64_t factor = (uint32_t)(mantissa >> (32 * half));
        uint64_t carry = 0;
        for (int i = half; i < LIMBS; i++) {
            carry += product[i] + factor * two_over_pi_bits(exponent - 55 + 32 * (LIMBS - 1 - i + half));
            product[i] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    const uint32_t quarter = 1U << 30;
    uint32_t top = product[LIMBS - 1] + quarter / 2;
    double fraction = (double)(top % quarter) - quarter / 2.0;
    for (int i = 1; i < LIMBS; i++) {
        fraction += ldexp(product[LIMBS - 1 - i], -32 * i);
    }
    return (reduced_angle){top / quarter, fraction / quarter * (PI / 2)};
}

// For a finite x that is not negative.
LANES_INLINE reduced_angle reduce(double x) {
    if (x >= 0x1p20) {
        return reduce_large(x);
    }
    // Cody and Waite's method: π/2 in parts that are short enough for their multiples to be exact.
    double quarters = lanes_round(x * (2 / PI));
    double rest = x - quarters * 0x1.921fb544p+0 - quarters * 0x1.0b4611a6p-34 - quarters * 0x1.3198a2ep-69;
    return (reduced_angle){(uint32_t)quarters, rest - quarters * 0x1.b839a252049c1p-104};
}

LANES_INLINE double sin_of(uint32_t quarters, double rest) {
    double value = quarters & 1 ? series_cos(rest) : series_sin(rest);
    return quarters & 2 ? -value : value;
}

double ofs_sin(double x) {
    if (!isfinite(x)) {
        return NAN;
    }
    reduced_angle angle = reduce(fabs(x));
    return copysign(1, x) * sin_of(angle.quarters, angle.rest);
}

double ofs_cos(double x) {
    if (!isfinite(x)) {
        return NAN;
    }
    reduced_angle angle = reduce(fabs(x));
    return sin_of(angle.quarters + 1, angle.rest);
}

double ofs_tan(double x) {
    return ofs_sin(x) / ofs_cos(x);
}

// For x from 0 to 1: the series, about the eighth below x.
static double atan_of_fraction(double x) {
    static const double atan_of_eighths[] = {
        0,
        0x1.fd5ba9aac2f6ep-4,
        0x1.f5b75f92c80ddp-3,
        0x1.6f61941e4def1p-2,
        0x1.dac670561bb4fp-2,
        0x1.1e00babdefeb4p-1,
        0x1.4978fa3269ee1p-1,
        0x1.700a7c5784634p-1,
        0x1.921fb54442d18p-1,
    };
    int eighths = (int)(x * 8);
    double s = (x - eighths / 8.0) / (1 + x * (eighths / 8.0));
    double u = s * s;
    double low = cubic(u, -1 / 3.0, 1 / 5.0, -1 / 7.0, 1 / 9.0);
    double high = cubic(u, -1 / 11.0, 1 / 13.0, -1 / 15.0, 1 / 17.0);
    return atan_of_eighths[eighths] + (s + s * u * (low + (u * u) * (u * u) * high));
}

double ofs_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double across = fabs(x);
    double up = fabs(y);
    double angle;
    if (up == across) {
        angle = up == 0 ? 0 : PI / 4;
    } else {
        angle = up < across ? atan_of_fraction(up / across) : PI / 2 - atan_of_fraction(across / up);
    }
    return copysign(signbit(x) ? PI - angle : angle, y);
}

// For a finite x above 0.
static double positive_pow(double x, double y) {
    // Products of floats are exact in a double, so squares and cubes round to the nearest float even in a tie.
    if (y == 1 || y == 2 || y == 3) {
        return y == 1 ? x : y == 2 ? x * x : x * x * x;
    }
    double logarithm = x < DBL_MIN ? lanes_log2(x * 0x1p64) - 64 : lanes_log2(x);
    double power = lanes_clamp(y * logarithm, -2000, 2000);
    if (fabs(power) <= 1000) {
        return lanes_exp2(power);
    }
    double whole = lanes_round(power);
    return ldexp(series_exp2(power - whole), (int)whole);
}

__attribute__((noinline)) static double any_pow(double x, double y) {
    if (y == 0 || x == 1) {
        return 1;
    }
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double size = fabs(x);
    if (x < 0 && isfinite(x) && y != floor(y)) {
        return NAN;
    }
    double result;
    if (size == 0 || isinf(size) || isinf(y)) {
        result = size == 1 ? 1 : (size > 1) == (y > 0) ? INFINITY : 0;
    } else {
        result = positive_pow(size, y);
    }
    return signbit(x) && fabs(fmod(y, 2)) == 1 ? -result : result;
}

double ofs_pow(double x, double y) {
    // What easings ask for needs none of the special cases.
    if (x > 0x1p-60 && x < 4 && fabs(y) < 16 && y != 1 && y != 2 && y != 3) {
        return lanes_exp2_unchecked(y * lanes_log2(x));
    }
    return any_pow(x, y);
}
