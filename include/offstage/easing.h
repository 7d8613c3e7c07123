// Easings: actions that bend the time of another action. Your own go through custom.h.
#ifndef OFFSTAGE_EASING_H
#define OFFSTAGE_EASING_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

typedef enum ofs_easing {
    OFS_EASE_IN = 0, ///< A power of time, with a rate.
    OFS_EASE_OUT,
    OFS_EASE_IN_OUT,
    OFS_EASE_SINE_IN,
    OFS_EASE_SINE_OUT,
    OFS_EASE_SINE_IN_OUT,
    OFS_EASE_EXPONENTIAL_IN,
    OFS_EASE_EXPONENTIAL_OUT,
    OFS_EASE_EXPONENTIAL_IN_OUT,
    OFS_EASE_ELASTIC_IN, ///< With a period.
    OFS_EASE_ELASTIC_OUT,
    OFS_EASE_ELASTIC_IN_OUT,
    OFS_EASE_BOUNCE_IN,
    OFS_EASE_BOUNCE_OUT,
    OFS_EASE_BOUNCE_IN_OUT,
    OFS_EASE_BACK_IN,
    OFS_EASE_BACK_OUT,
    OFS_EASE_BACK_IN_OUT,
    OFS_EASE_QUADRATIC_IN,
    OFS_EASE_QUADRATIC_OUT,
    OFS_EASE_QUADRATIC_IN_OUT,
    OFS_EASE_CUBIC_IN,
    OFS_EASE_CUBIC_OUT,
    OFS_EASE_CUBIC_IN_OUT,
    OFS_EASE_QUARTIC_IN,
    OFS_EASE_QUARTIC_OUT,
    OFS_EASE_QUARTIC_IN_OUT,
    OFS_EASE_QUINTIC_IN,
    OFS_EASE_QUINTIC_OUT,
    OFS_EASE_QUINTIC_IN_OUT,
    OFS_EASE_CIRCLE_IN,
    OFS_EASE_CIRCLE_OUT,
    OFS_EASE_CIRCLE_IN_OUT,
} ofs_easing;

/// Any easing but the three that need a rate. The elastic ones get a period of 0.3.
OFS_API ofs_action ofs_ease(ofs_world *world, ofs_easing easing, ofs_action action);

/// OFS_EASE_IN, _OUT or _IN_OUT with a rate, or an elastic easing with a period.
OFS_API ofs_action ofs_ease_with(ofs_world *world, ofs_easing easing, float rate_or_period, ofs_action action);

/// A cubic Bézier curve over time. Under `standard`, p0 must be 0 and p3 must be 1.
OFS_API ofs_action ofs_ease_bezier(ofs_world *world, float p0, float p1, float p2, float p3, ofs_action action);

OFS_END_DECLS

#endif
