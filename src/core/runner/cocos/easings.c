// The engines' easings, with their defects. sin, cos and pow are computed in double and rounded once.
#include "action/effects.h"
#include "runner/cocos/playback.h"

#include <offstage/maths.h>

#define FLOAT_PI 3.14159265358979323846F

static float power(float base, float exponent) {
    return (float)ofs_pow(base, exponent);
}

static float by_rate(const profile_rules *rules, ease_mode mode, float t, float rate) {
    if (mode != EASE_IN_OUT) {
        return power(t, mode == EASE_IN ? rate : 1 / rate);
    }
    float v = t * 2;
    if (v < 1) {
        return 0.5F * power(v, rate);
    }
    if (rules->in_out_powers_negative_base) {
        // The engines get NaN here: v - 2 is negative, and a negative number has no fractional power.
        float sign = fabsf(rate) >= 0x1p31F || truncated(rate) % 2 == 0 ? -1 : 1;
        return sign * 0.5F * (power(v - 2, rate) + sign * 2);
    }
    return 1 - 0.5F * power(2 - v, rate);
}

static float sine(ease_mode mode, float t) {
    if (mode == EASE_IN_OUT) {
        return -0.5F * ((float)ofs_cos(FLOAT_PI * t) - 1);
    }
    return mode == EASE_IN ? 1 - (float)ofs_cos(t * (FLOAT_PI / 2)) : (float)ofs_sin(t * (FLOAT_PI / 2));
}

static float exponential(const profile_rules *rules, ease_mode mode, float t) {
    if (mode == EASE_IN) {
        return t == 0 ? 0 : power(2, 10 * (t - 1)) - 0.001F;
    }
    if (mode == EASE_OUT) {
        return t == 1 ? 1 : 1 - power(2, -10 * t);
    }
    if ((t == 0 || t == 1) && rules->exponential_in_out == EXPONENTIAL_EXACT_ENDS) {
        return t;
    }
    float u = t * 2 - 1;
    return t < 0.5F ? 0.5F * power(2, 10 * u)
                    : 0.5F * (2 - power(2, (rules->exponential_in_out == EXPONENTIAL_WRONG_SIGN ? 10.0F : -10.0F) * u));
}

static float swing(float x, float period) {
    return (float)ofs_sin((x - period / 4) * FLOAT_PI * 2 / period);
}

static float elastic(ease_mode mode, float t, float period) {
    if (t == 0 || t == 1) {
        return t;
    }
    if (mode == EASE_IN) {
        return -power(2, 10 * (t - 1)) * swing(t - 1, period);
    }
    if (mode == EASE_OUT) {
        return power(2, -10 * t) * swing(t, period) + 1;
    }
    float u = t * 2 - 1;
    period = period == 0 ? 0.3F * 1.5F : period;
    return u < 0 ? -0.5F * power(2, 10 * u) * swing(u, period) : power(2, -10 * u) * swing(u, period) * 0.5F + 1;
}

static float fall(float x) {
    float middle = x < 1 / 2.75F ? 0 : x < 2 / 2.75F ? 1.5F : x < 2.5F / 2.75F ? 2.25F : 2.625F;
    float height = x < 1 / 2.75F ? 0 : x < 2 / 2.75F ? 0.75F : x < 2.5F / 2.75F ? 0.9375F : 0.984375F;
    float y = x - middle / 2.75F;
    return 7.5625F * y * y + height;
}

static float bounce(ease_mode mode, float t) {
    if (mode == EASE_IN_OUT) {
        return t < 0.5F ? (1 - fall(1 - t * 2)) * 0.5F : fall(t * 2 - 1) * 0.5F + 0.5F;
    }
    return mode == EASE_IN ? 1 - fall(1 - t) : fall(t);
}

static float back(ease_mode mode, float t) {
    float overshoot = mode == EASE_IN_OUT ? 1.70158F * 1.525F : 1.70158F;
    float v = mode == EASE_IN_OUT ? t * 2 : t;
    float share = mode == EASE_IN_OUT ? 0.5F : 1;
    if (mode == EASE_IN || (mode == EASE_IN_OUT && v < 1)) {
        return v * v * ((overshoot + 1) * v - overshoot) * share;
    }
    float u = v - (mode == EASE_IN_OUT ? 2.0F : 1.0F);
    return u * u * ((overshoot + 1) * u + overshoot) * share + 1;
}

static float quadratic(ease_mode mode, float t) {
    if (mode == EASE_IN_OUT) {
        float v = t * 2;
        return v < 1 ? v * v * 0.5F : -0.5F * ((v - 1) * (v - 1 - 2) - 1);
    }
    return mode == EASE_IN ? t * t : -t * (t - 2);
}

static float product(float factor, int count) {
    float result = factor;
    for (int i = 1; i < count; i++) {
        result *= factor;
    }
    return result;
}

// Degrees 3 to 5. Halving and changing the sign are exact, so one formula gives the bits of the engines' nine.
static float polynomial(ease_mode mode, float t, int degree) {
    float sign = degree % 2 ? 1 : -1;
    if (mode == EASE_IN_OUT) {
        float v = t * 2;
        return v < 1 ? 0.5F * product(v, degree) : 0.5F * (sign * product(v - 2, degree) + 2);
    }
    return mode == EASE_IN ? product(t, degree) : sign * product(t - 1, degree) + 1;
}

static float arc(float x) {
    return sqrtf(1 - x * x);
}

static float circle(ease_mode mode, float t) {
    if (mode == EASE_IN_OUT) {
        float v = t * 2;
        return v < 1 ? -0.5F * (arc(v) - 1) : 0.5F * (arc(v - 2) + 1);
    }
    return mode == EASE_IN ? -(arc(t) - 1) : arc(t - 1);
}

LANES_INLINE float curve(const profile_rules *rules, ease_family family, ease_mode mode, float t, float parameter) {
    switch (family) {
    case EASE_RATE:
        return by_rate(rules, mode, t, parameter);
    case EASE_SINE:
        return sine(mode, t);
    case EASE_EXPONENTIAL:
        return exponential(rules, mode, t);
    case EASE_ELASTIC:
        return elastic(mode, t, parameter);
    case EASE_BOUNCE:
        return bounce(mode, t);
    case EASE_BACK:
        return back(mode, t);
    case EASE_QUADRATIC:
        return quadratic(mode, t);
    case EASE_CUBIC:
    case EASE_QUARTIC:
    case EASE_QUINTIC:
        return polynomial(mode, t, 3 + (int)family - EASE_CUBIC);
    case EASE_CIRCLE:
        return circle(mode, t);
    default:
        return t;
    }
}

float ofs_engine_curve(const profile_rules *rules, ease_family family, ease_mode mode, float t, float parameter) {
    return curve(rules, family, mode, t, parameter);
}

static float eased(const ofs_world *world, const playback *ease, float t) {
    const ease_family family = ease->variant >> EASE_MODE_BITS;
    if (family < EASE_BEZIER) {
        return curve(world->rules, family, ease->variant & ((1U << EASE_MODE_BITS) - 1), t, ease->parameter);
    }
    const program *action = action_of(world, ease);
    if (family == EASE_CUSTOM) {
        return (float)ofs_custom_progress(world, action, t);
    }
    return engine_bezier(action->value[0], action->value[1], action->value[2], action->value[3], t);
}

void ofs_apply_ease(ofs_world *world, playback *self, float t) {
    apply_playback(world, self->child[0], eased(world, self, t));
}
