#include "ease/match.h"

#include <math.h>
#include <string.h>

enum {
    MAX_PROBES = 23, // Playing a curve is slow, so the search looks at no more samples than this.
    GRID_STEPS = 24,
    REFINEMENTS = 16,
};

static const double CLOSE_ENOUGH = 2e-6;

typedef struct parameter_range {
    const char *name;
    double min, max;
} parameter_range;

static const parameter_range RANGES[] = {{"rate", 0.1, 16}, {"period", 0.1, 1.5}};

// The mean forgives a fault at one place, which the maximum would not.
static double mean_gap(const samples *probes, curve *curve) {
    double sum = 0;
    for (size_t i = 0; i < probes->count; i++) {
        sum += fmin(fabs(probes->items[i].position - position_at(curve, probes->items[i].time)), 1e6);
    }
    return sum / (double)probes->count;
}

static double gap_with(const samples *probes, curve *curve, double parameter) {
    curve->numbers[0] = parameter;
    return mean_gap(probes, curve);
}

// Looks along a grid first, because an elastic easing has many periods that fit a little.
static double fit_parameter(const samples *probes, curve *curve, const parameter_range *range) {
    double factor = pow(range->max / range->min, 1.0 / GRID_STEPS);
    double best = range->min;
    double best_gap = INFINITY;
    for (int step = 0; step <= GRID_STEPS + 2 * REFINEMENTS; step++) {
        const bool is_lower = (step - GRID_STEPS) % 2 == 1;
        factor = is_lower ? sqrt(factor) : factor;
        const double tried =
            step <= GRID_STEPS ? range->min * pow(factor, step) : best * (is_lower ? 1 / factor : factor);
        const double gap = gap_with(probes, curve, tried);
        best = gap < best_gap ? tried : best;
        best_gap = fmin(gap, best_gap);
    }
    // People choose round numbers, so one that fits almost as well is the likelier.
    for (int scale = 1; scale <= 1000; scale *= 10) {
        const double round_number = round(best * scale) / scale;
        const double gap = round_number > 0 ? gap_with(probes, curve, round_number) : INFINITY;
        if (gap <= 1.25 * best_gap + CLOSE_ENOUGH) {
            return gap;
        }
    }
    return gap_with(probes, curve, best);
}

// Finite samples from all over the curve. At even steps, a fast swing would look like a slow one.
static samples probes_of(const samples *easing, sample room[MAX_PROBES]) {
    const double golden_ratio = (sqrt(5) - 1) / 2;
    samples probes = {.items = room};
    for (size_t i = 0; i < easing->count && probes.count < MAX_PROBES; i++) {
        const double share = fmod(0.5 + golden_ratio * (double)i, 1);
        const sample probe = easing->items[easing->count <= MAX_PROBES ? i : (size_t)(share * (double)easing->count)];
        if (isfinite(probe.position)) {
            room[probes.count++] = probe;
        }
    }
    return probes;
}

// The curve's gap, or infinity if it does not have that kind of parameter. `range` is NULL for none.
static double try_curve(const samples *probes, curve *curve, const parameter_range *range) {
    const ofs_action_info *action = ofs_catalogue_action(curve->type);
    if (!is_easing(action) || !ofs_catalogue_has_action(curve->profile, curve->type) ||
        strcmp(action->params[0]->name, range ? range->name : "action") != 0) {
        return INFINITY;
    }
    curve->parameter = range ? range->name : NULL;
    curve->number_count = range != NULL;
    return range ? fit_parameter(probes, curve, range) : mean_gap(probes, curve);
}

bool find_nearest_curve(const samples *easing, ofs_profile profile, curve *nearest) {
    sample room[MAX_PROBES];
    const samples probes = probes_of(easing, room);
    const double close_enough = CLOSE_ENOUGH + easing->rounding / 2;
    // Curves with no parameter come first and win a tie: t * t is EaseQuadraticActionIn rather than EaseIn.
    double best_gap = INFINITY;
    for (size_t kind = 0; kind <= sizeof RANGES / sizeof *RANGES && probes.count && best_gap > close_enough; kind++) {
        for (size_t type = 0; ofs_catalogue_action(type); type++) {
            curve tried = {.type = type, .profile = profile};
            const double gap = try_curve(&probes, &tried, kind ? &RANGES[kind - 1] : NULL);
            if (kind ? gap < 0.9 * best_gap - CLOSE_ENOUGH : gap < best_gap) {
                best_gap = gap;
                *nearest = tried;
            }
        }
    }
    return isfinite(best_gap);
}

distance distance_between(const samples *easing, curve *curve) {
    distance found = {0};
    size_t count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (const sample *at = easing->items; at < easing->items + easing->count; at++) {
            const double gap = fabs(at->position - position_at(curve, at->time));
            if (pass == 0 && isfinite(gap)) {
                found.mean += (gap - found.mean) / (double)++count;
                found.max_at = gap > found.max ? at->time : found.max_at;
                found.max = fmax(found.max, gap);
                found.from = found.to = found.max_at;
            } else if (isfinite(gap) && gap > found.max / 10) {
                found.from = fmin(found.from, at->time);
                found.to = fmax(found.to, at->time);
            }
        }
    }
    return found;
}
