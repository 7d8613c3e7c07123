#include "ease/findings.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

enum {
    CELLS = 2048, // A power of two, so that t and 1 - t are exact.
    MAX_OF_A_KIND = 4,
};

// Both are well above the rounding of a float. On a move of 1,000 pixels they are 0.01 and 0.1 pixels.
static const double MIN_GAP = 1e-5;
static const double MIN_BULGE = 1e-4;

typedef struct survey {
    curve *curve;
    double positions[CELLS + 1];
    findings *found;
} survey;

static double time_of(int sample) {
    return (double)sample / CELLS;
}

__attribute__((format(printf, 3, 4))) static void note(survey *survey, finding finding, const char *format, ...) {
    findings *found = survey->found;
    size_t alike = 0;
    for (size_t i = 0; i < found->count; i++) {
        alike += strcmp(found->items[i].kind, finding.kind) == 0;
    }
    if (alike < MAX_OF_A_KIND && found->count < MAX_FINDINGS) {
        va_list parts;
        va_start(parts, format);
        (void)vsnprintf(finding.text, sizeof finding.text, format, parts);
        va_end(parts);
        found->items[found->count++] = finding;
    }
}

static finding fault_at(const char *kind, double t) {
    return (finding){.kind = kind, .is_fault = true, .from = t, .to = t};
}

static void find_holes(survey *survey) {
    for (int first = 0; first <= CELLS; first++) {
        if (isfinite(survey->positions[first])) {
            continue;
        }
        int last = first;
        while (last < CELLS && !isfinite(survey->positions[last + 1])) {
            last++;
        }
        finding hole = fault_at("not finite", time_of(first));
        const char *value = isnan(survey->positions[first]) ? "NaN" : "infinite";
        if (last == first) {
            note(survey, hole, "it is %s at t = %.3g", value, hole.from);
        } else {
            hole.to = time_of(last < CELLS ? last + 1 : last);
            note(survey, hole, "it is %s from t = %.3g to %s%.3g", value, hole.from, last < CELLS ? "just before " : "",
                 hole.to);
        }
        first = last;
    }
}

static void find_missed_ends(survey *survey) {
    for (int goal = 0; goal <= 1; goal++) {
        const double end = survey->positions[goal ? CELLS : 0];
        if (isfinite(end) && fabs(end - goal) > MIN_GAP) {
            note(survey, fault_at("missed end", goal), "it %s at %.5g%%, not at %d%%", goal ? "stops" : "starts",
                 100 * end, 100 * goal);
        }
    }
}

static double rise_of(const survey *survey, int cell) {
    return survey->positions[cell + 1] - survey->positions[cell];
}

// What the cell would rise by with no jump in it: the median of three cells there.
static double usual_rise(const survey *survey, int cell) {
    const int middle = cell + (cell == 0) - (cell == CELLS - 1);
    const double before = rise_of(survey, middle - 1);
    const double after = rise_of(survey, middle + 1);
    return fmax(fmin(before, after), fmin(fmax(before, after), rise_of(survey, middle)));
}

// Halves the cell again and again around its surprise. A steep curve's rise then keeps shrinking; a jump's does not.
static void look_for_jump(survey *survey, int cell) {
    const bool coarse = is_single_precision(survey->curve);
    const double narrow = coarse ? 0x1p-20 : 0x1p-24;
    const double narrowest = coarse ? 0x1p-24 : 0x1p-52;
    const double slope = usual_rise(survey, cell) * CELLS;
    double start = time_of(cell);
    double width = time_of(1);
    double left = survey->positions[cell];
    double right = survey->positions[cell + 1];
    double narrow_gap = 0;
    while (width > narrowest) {
        width /= 2;
        const double middle = position_at(survey->curve, start + width);
        if (fabs(middle - left - slope * width) >= fabs(right - middle - slope * width)) {
            right = middle;
        } else {
            left = middle;
            start += width;
        }
        narrow_gap = width == narrow ? fabs(right - left) : narrow_gap;
    }
    const double gap = right - left;
    if (isfinite(gap) && fabs(gap) > MIN_GAP && fabs(gap) > 0.9 * narrow_gap) {
        note(survey, fault_at("jump", start), "it jumps %s by %.3g%% at t = %.3g", gap > 0 ? "ahead" : "back",
             100 * fabs(gap), start);
    }
}

static void find_jumps(survey *survey) {
    for (int cell = 0; cell < CELLS; cell++) {
        if (fabs(rise_of(survey, cell) - usual_rise(survey, cell)) > MIN_GAP / 2) {
            look_for_jump(survey, cell);
        }
    }
}

static void find_overshoots(survey *survey) {
    for (int end = 0; end <= 1; end++) {
        int peak = 0;
        double most = 0;
        for (int i = 0; i <= CELLS; i++) {
            const double beyond = end ? survey->positions[i] - 1 : -survey->positions[i];
            if (isfinite(beyond) && beyond > most) {
                most = beyond;
                peak = i;
            }
        }
        if (most > MIN_BULGE) {
            note(survey, (finding){.kind = "overshoot", .from = time_of(peak), .to = time_of(peak)},
                 "it goes %.5g%% %s, at t = %.3g", 100 * most, end ? "past its end" : "behind its start",
                 time_of(peak));
        }
    }
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

// An Out should be its In turned half round, and an InOut itself. False for any other curve.
static bool find_partner(const curve *own, curve *partner) {
    const char *name = name_of(own);
    *partner = *own;
    if (ends_with(name, "InOut") || !ends_with(name, "Out")) {
        return ends_with(name, "InOut");
    }
    char wanted[CURVE_TEXT_SIZE];
    (void)snprintf(wanted, sizeof wanted, "%.*sIn", (int)(strlen(name) - strlen("Out")), name);
    for (partner->type = 0; ofs_catalogue_action(partner->type); partner->type++) {
        if (strcmp(name_of(partner), wanted) == 0) {
            return true;
        }
    }
    return false;
}

static void compare_with_mirror(survey *survey) {
    curve partner;
    if (!find_partner(survey->curve, &partner)) {
        return;
    }
    int worst = 0;
    double most = 0;
    for (int i = 0; i <= CELLS; i++) {
        const double apart = fabs(survey->positions[i] - (1 - position_at(&partner, 1 - time_of(i))));
        if (isfinite(apart) && apart > most) {
            most = apart;
            worst = i;
        }
    }
    if (most > MIN_BULGE) {
        note(survey, fault_at("not a mirror", time_of(worst)), "it is %.5g%% from the mirror image of %s, at t = %.3g",
             100 * most, partner.type == survey->curve->type ? "its other half" : name_of(&partner), time_of(worst));
    }
    if (*partner.problem) {
        memcpy(survey->curve->problem, partner.problem, sizeof partner.problem);
    }
}

static void check_pace(survey *survey) {
    const double halfway = survey->positions[CELLS / 2];
    if (ends_with(name_of(survey->curve), "In") && isfinite(halfway) && halfway > 0.5 + MIN_BULGE) {
        note(survey, fault_at("slows down", 0.5), "an In should speed up, but this one is at %.4g%% by half time",
             100 * halfway);
    }
}

void examine_curve(curve *curve, findings *found) {
    survey survey = {.curve = curve, .found = found};
    found->count = 0;
    for (int i = 0; i <= CELLS; i++) {
        survey.positions[i] = position_at(curve, time_of(i));
    }
    find_holes(&survey);
    find_missed_ends(&survey);
    find_jumps(&survey);
    find_overshoots(&survey);
    compare_with_mirror(&survey);
    check_pace(&survey);
}
