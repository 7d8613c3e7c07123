// The actors' arithmetic: in double, from positions that are floats.
#ifndef OFS_ACTOR_GEOMETRY_H
#define OFS_ACTOR_GEOMETRY_H

#include "math/kernels.h"

#include <offstage/maths.h>

#include <math.h>

// The game's own constants, which are not quite π / 180 and its reciprocal.
#define RADIANS_PER_DEGREE 0.01745329252
#define DEGREES_PER_RADIAN 57.29577951

#define HALF_TURN 3.14159265358979323846
#define FULL_TURN (2 * HALF_TURN)

// An index may look a little too far, so that rounding never hides what comparing all pairs would find.
#define SEARCH_MARGIN (1 + 0x1p-30)

typedef struct direction {
    double x, y;
} direction;

static inline direction direction_of(double angle) {
    return (direction){ofs_cos(angle), ofs_sin(angle)};
}

static inline double squared_distance(float_pair from, float_pair to) {
    double across = (double)to.x - from.x;
    double up = (double)to.y - from.y;
    return across * across + up * up;
}

static inline double distance_between(float_pair from, float_pair to) {
    return sqrt(squared_distance(from, to));
}

static inline double bearing_of(float_pair from, float_pair to) {
    return ofs_atan2((double)to.y - from.y, (double)to.x - from.x);
}

// From 0 to a full turn.
static inline double wrap_angle(double angle) {
    return angle - floor(angle / FULL_TURN) * FULL_TURN;
}

static inline float_pair moved_along(float_pair from, double length, direction way) {
    return (float_pair){(float)(from.x + length * way.x), (float)(from.y + length * way.y)};
}

static inline bool is_finite_pair(float_pair pair) {
    return isfinite(pair.x) && isfinite(pair.y);
}

// Unlike fmin() and fmax(), these are one instruction, and agree everywhere on the sign of a zero.
static inline double lesser(double a, double b) {
    return b < a ? b : a;
}

static inline double greater(double a, double b) {
    return b > a ? b : a;
}

// A coordinate in units of cells, brought into the range of cells. That never moves two apart. NaN is in the first.
static inline double within_cells(double coordinate) {
    return lesser(INT32_MAX, greater(INT32_MIN, coordinate));
}

// The number of the cell, counted from the lowest.
static inline uint32_t cell_of(double coordinate) {
    double inside = within_cells(coordinate);
    int32_t whole = (int32_t)inside;
    return (uint32_t)(whole - (inside < whole)) + 0x80000000U;
}

#endif
