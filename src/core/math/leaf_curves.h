// The formulas of `standard` that both the vector kernels and single evaluation use, for any lane width.
#ifndef OFS_MATH_LEAF_CURVES_H
#define OFS_MATH_LEAF_CURVES_H

#include "math/lanes.h"

// The nearest whole number. A double of 2^52 or more is one already.
LANES_INLINE lanes lanes_nearest(lanes value) {
    lanes size = lanes_abs(value);
    lanes whole = LANES_SELECT(size < 0x1p52, (size + 0x1p52) - 0x1p52, size);
    return lanes_from_bits(lanes_to_bits(whole) | (lanes_to_bits(value) ^ lanes_to_bits(size)));
}

// A tick that lands exactly on the edge of a frame or of a jump must count as being there, although a division and a
// multiplication have each rounded on the way. So a value that is very near to a whole number becomes that number.
LANES_INLINE lanes snap_to_whole(lanes value) {
    lanes whole = lanes_nearest(value);
    lanes size = lanes_abs(whole);
    return LANES_SELECT(lanes_abs(value - whole) <= 0x1p-48 * LANES_SELECT(size > 256, size, lanes_of(256)), whole,
                        value);
}

LANES_INLINE lanes fraction_of(lanes value) {
    lanes whole = lanes_nearest(value);
    return value - LANES_SELECT(whole > value, whole - 1, whole);
}

// A cubic Bézier curve that starts at 0.
LANES_INLINE lanes bezier_from_zero(lanes control_1, lanes control_2, lanes end, lanes t) {
    lanes rest = 1 - t;
    return 3 * t * rest * rest * control_1 + 3 * t * t * rest * control_2 + t * t * t * end;
}

// One axis of a cardinal spline, at share `u` of the segment from `p[1]` to `p[2]`.
LANES_INLINE lanes spline_segment_at(const lanes p[4], lanes tension, lanes u) {
    lanes slack = (1 - tension) / 2;
    lanes arrive = u * u * (3 - 2 * u);
    lanes leave_slope = slack * u * (1 - u) * (1 - u);
    lanes arrive_slope = slack * u * u * (u - 1);
    return p[1] * (1 - arrive) + p[2] * arrive + leave_slope * (p[2] - p[0]) + arrive_slope * (p[3] - p[1]);
}

// How far a jump is above its straight line.
LANES_INLINE lanes jump_lift(lanes height, lanes jumps, lanes t) {
    lanes hop = fraction_of(snap_to_whole(t * jumps));
    return 4 * hop * (1 - hop) * height;
}

// Cutting off the fraction of this gives the nearest opacity or colour level. Halves go up, by snap_to_whole()'s
// margin.
LANES_INLINE lanes level_before_cut(lanes value) {
    return (lanes_clamp(value, 0, 255) + 0.5) + 0x1p-40;
}

#endif
