// Easings: actions that bend the time of another action. Your own go through custom.h.
#ifndef OFFSTAGE_EASING_H
#define OFFSTAGE_EASING_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

typedef enum ofs_easing {
    OFS_EASE_IN = 0, ///< A power of time, with a rate.
    OFS_EASE_OUT = 1,
    OFS_EASE_IN_OUT = 2,
    OFS_EASE_SINE_IN = 3,
    OFS_EASE_SINE_OUT = 4,
    OFS_EASE_SINE_IN_OUT = 5,
    OFS_EASE_EXPONENTIAL_IN = 6,
    OFS_EASE_EXPONENTIAL_OUT = 7,
    OFS_EASE_EXPONENTIAL_IN_OUT = 8,
    OFS_EASE_ELASTIC_IN = 9, ///< With a period.
    OFS_EASE_ELASTIC_OUT = 10,
    OFS_EASE_ELASTIC_IN_OUT = 11,
    OFS_EASE_BOUNCE_IN = 12,
    OFS_EASE_BOUNCE_OUT = 13,
    OFS_EASE_BOUNCE_IN_OUT = 14,
    OFS_EASE_BACK_IN = 15,
    OFS_EASE_BACK_OUT = 16,
    OFS_EASE_BACK_IN_OUT = 17,
    OFS_EASE_QUADRATIC_IN = 18,
    OFS_EASE_QUADRATIC_OUT = 19,
    OFS_EASE_QUADRATIC_IN_OUT = 20,
    OFS_EASE_CUBIC_IN = 21,
    OFS_EASE_CUBIC_OUT = 22,
    OFS_EASE_CUBIC_IN_OUT = 23,
    OFS_EASE_QUARTIC_IN = 24,
    OFS_EASE_QUARTIC_OUT = 25,
    OFS_EASE_QUARTIC_IN_OUT = 26,
    OFS_EASE_QUINTIC_IN = 27,
    OFS_EASE_QUINTIC_OUT = 28,
    OFS_EASE_QUINTIC_IN_OUT = 29,
    OFS_EASE_CIRCLE_IN = 30,
    OFS_EASE_CIRCLE_OUT = 31,
    OFS_EASE_CIRCLE_IN_OUT = 32,
} ofs_easing;

/// Any easing but the three that need a rate. The elastic ones get a period of 0.3.
OFS_API ofs_action ofs_ease(ofs_world *world, ofs_easing easing, ofs_action action);

/// OFS_EASE_IN, _OUT or _IN_OUT with a rate, or an elastic easing with a period.
OFS_API ofs_action ofs_ease_with(ofs_world *world, ofs_easing easing, float rate_or_period, ofs_action action);

/// A cubic Bézier curve over time. Under `standard`, p0 must be 0 and p3 must be 1.
OFS_API ofs_action ofs_ease_bezier(ofs_world *world, float p0, float p1, float p2, float p3, ofs_action action);

OFS_END_DECLS

#endif
