// Exact time, and its conversions.
#ifndef OFS_MATH_FLICKS_H
#define OFS_MATH_FLICKS_H

#include "math/lanes.h"

#include <offstage/base.h>

// Later than any clock gets, and small enough that two of them can be added.
#define FLICKS_NEVER (INT64_C(1) << 61)

// Below 2^53, so that every instant is exact in a double too.
#define FLICKS_LAST ((int64_t)OFS_MAX_WORLD_SECONDS * OFS_FLICKS_PER_SECOND)

static inline int64_t flicks_nearest(double flicks) {
    if (fabs(flicks) < 0x1p51) {
        return (int64_t)lanes_round(flicks);
    }
    return (int64_t)lanes_clamp(nearbyint(flicks), (double)-FLICKS_NEVER, (double)FLICKS_NEVER);
}

static inline int64_t flicks_of(double seconds) {
    return flicks_nearest(seconds * OFS_FLICKS_PER_SECOND);
}

static inline double seconds_of(int64_t flicks) {
    return (double)flicks / OFS_FLICKS_PER_SECOND;
}

static inline int64_t flicks_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t flicks_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t flicks_add(int64_t a, int64_t b) {
    return flicks_min(a + b, FLICKS_NEVER);
}

static inline int64_t flicks_times(int64_t flicks, uint64_t times) {
    return times && (uint64_t)flicks > (uint64_t)FLICKS_NEVER / times ? FLICKS_NEVER : flicks * (int64_t)times;
}

// A clock that is driven by another: it read `inner` when the other read `outer`, and has run at `rate` since. Only the
// time since that reading is scaled, so rounding does not build up.
typedef struct scaled_clock {
    int64_t outer, inner;
    double rate;
} scaled_clock;

static inline int64_t clock_inner_at(const scaled_clock *clock, int64_t outer) {
    int64_t passed = outer - clock->outer;
    return clock->inner + (clock->rate == 1 ? passed : flicks_nearest((double)passed * clock->rate));
}

// When the clock reads `inner`. One that stands still never gets further than it is.
static inline int64_t clock_outer_at(const scaled_clock *clock, int64_t inner) {
    int64_t ahead = inner - clock->inner;
    if (clock->rate == 1) {
        return clock->outer + ahead;
    }
    if (clock->rate == 0) {
        return ahead > 0 ? FLICKS_NEVER : clock->outer;
    }
    return clock->outer + flicks_nearest((double)ahead / clock->rate);
}

// Makes the clock read 0 where it read `inner`, which it has reached.
static inline void clock_restart_at(scaled_clock *clock, int64_t inner) {
    if (clock->inner - inner < -FLICKS_NEVER) {
        // Under a vast speed, laps would soon take the reading past what it can hold.
        *clock = (scaled_clock){flicks_min(clock_outer_at(clock, inner), FLICKS_LAST), 0, clock->rate};
    } else {
        clock->inner -= inner;
    }
}

#endif
