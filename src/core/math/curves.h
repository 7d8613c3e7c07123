// The easing curves of `standard`, for any lane width. A family gives only its In curve, which is exactly 0 at 0 and 1
// at 1. Out and InOut are mirrored from it, so their symmetry holds by construction.
#ifndef OFS_MATH_CURVES_H
#define OFS_MATH_CURVES_H

#include "math/series.h"

#include <stdbool.h>

// In the order of ofs_easing.
typedef enum ease_family {
    EASE_RATE,
    EASE_SINE,
    EASE_EXPONENTIAL,
    EASE_ELASTIC,
    EASE_BOUNCE,
    EASE_BACK,
    EASE_QUADRATIC,
    EASE_CUBIC,
    EASE_QUARTIC,
    EASE_QUINTIC,
    EASE_CIRCLE,
    EASE_LINEAR,
    EASE_BATCHED_COUNT,
    EASE_BEZIER = EASE_BATCHED_COUNT,
    EASE_CUSTOM,
} ease_family;

typedef enum ease_mode {
    EASE_IN,
    EASE_OUT,
    EASE_IN_OUT,
    EASE_MODE_COUNT,
} ease_mode;

// t^rate, as 2 to this exponent; in two halves, for the kernel's sake.
LANES_INLINE lanes curve_rate_exponent(lanes t, lanes rate) {
    return LANES_SELECT(t < DBL_MIN, lanes_of(-DBL_MAX), rate * lanes_log2(LANES_SELECT(t > 1, lanes_of(1), t)));
}

LANES_INLINE lanes curve_rate_power(lanes exponent) {
    return LANES_SELECT(exponent < -1000, lanes_of(0), lanes_exp2_unchecked(exponent));
}

LANES_INLINE lanes curve_exponential(lanes t) {
    return (lanes_exp2(10 * t) - 1) / 1023;
}

// Past 2^50 turns a double has no phase left to speak of.
LANES_INLINE lanes curve_wave(lanes turns) {
    return cos_of_turn(lanes_clamp(turns, -0x1p50, 0x1p50), 1);
}

LANES_INLINE lanes curve_bounce(lanes t) {
    lanes x = 2.75 * (1 - t);
    lanes middle = LANES_SELECT(x < 2.5, lanes_of(2.25), lanes_of(2.625));
    lanes floor = LANES_SELECT(x < 2.5, lanes_of(0.9375), lanes_of(0.984375));
    middle = LANES_SELECT(x < 1, lanes_of(0), LANES_SELECT(x < 2, lanes_of(1.5), middle));
    floor = LANES_SELECT(x < 1, lanes_of(0), LANES_SELECT(x < 2, lanes_of(0.75), floor));
    return 1 - ((x - middle) * (x - middle) + floor);
}

// `parameter` is the rate or the period.
LANES_INLINE lanes curve_in(ease_family family, ease_mode mode, lanes t, lanes parameter) {
    lanes unit = lanes_clamp(t, 0, 1);
    switch (family) {
    case EASE_RATE:
        return curve_rate_power(curve_rate_exponent(t, parameter));
    case EASE_SINE:
        return 1 - curve_wave(t / 4);
    case EASE_EXPONENTIAL:
        return curve_exponential(t);
    case EASE_ELASTIC:
        return curve_exponential(t) * curve_wave((t - 1) / parameter);
    case EASE_BOUNCE:
        return curve_bounce(t);
    case EASE_BACK:
        return t * t * (t + (mode == EASE_IN_OUT ? 1.70158 * 1.525 : 1.70158) * (t - 1));
    case EASE_QUADRATIC:
        return unit * unit;
    case EASE_CUBIC:
        return unit * unit * unit;
    case EASE_QUARTIC:
        return (unit * unit) * (unit * unit);
    case EASE_QUINTIC:
        return (unit * unit) * (unit * unit) * unit;
    case EASE_CIRCLE:
        return 1 - lanes_sqrt(1 - unit * unit);
    default:
        return t;
    }
}

// Where on the In curve a mode is at time t.
LANES_INLINE lanes curve_fold(ease_mode mode, lanes t) {
    if (mode == EASE_IN_OUT) {
        return LANES_SELECT(t < 0.5, 2 * t, 2 - 2 * t);
    }
    return mode == EASE_OUT ? 1 - t : t;
}

// The mode's value at time t, given the In curve's at curve_fold(mode, t).
LANES_INLINE lanes curve_unfold(ease_mode mode, lanes t, lanes in) {
    if (mode == EASE_IN_OUT) {
        return LANES_SELECT(t < 0.5, in / 2, 1 - in / 2);
    }
    return mode == EASE_OUT ? 1 - in : in;
}

LANES_INLINE lanes curve_at(ease_family family, ease_mode mode, lanes t, lanes parameter) {
    return curve_unfold(mode, t, curve_in(family, mode, curve_fold(mode, t), parameter));
}

#endif
