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

// A jump between two samples is this many times what the slope changes by around it. A circle's vertical end has 6.
static const double MIN_JUMP_RATIO = 16;

typedef struct survey {
    const sample *at;
    int last; // The index of the last sample. A cell is the time from one sample to the next.
    double rounding;
    findings *found;
} survey;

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
    const sample *at = survey->at;
    for (int first = 0; first <= survey->last; first++) {
        if (isfinite(at[first].position)) {
            continue;
        }
        int last = first;
        while (last < survey->last && !isfinite(at[last + 1].position)) {
            last++;
        }
        finding hole = fault_at("not finite", at[first].time);
        const char *value = isnan(at[first].position) ? "NaN" : "infinite";
        if (last == first) {
            note(survey, hole, "it is %s at t = %.3g", value, hole.from);
        } else {
            hole.to = at[last < survey->last ? last + 1 : last].time;
            note(survey, hole, "it is %s from t = %.3g to %s%.3g", value, hole.from,
                 last < survey->last ? "just before " : "", hole.to);
        }
        first = last;
    }
}

static void find_missed_ends(survey *survey) {
    for (int goal = 0; goal <= 1; goal++) {
        const sample end = survey->at[goal ? survey->last : 0];
        if (end.time == goal && isfinite(end.position) && fabs(end.position - goal) > MIN_GAP) {
            note(survey, fault_at("missed end", goal), "it %s at %.5g%%, not at %d%%", goal ? "stops" : "starts",
                 100 * end.position, 100 * goal);
        }
    }
}

static double width_of(const survey *survey, int cell) {
    return survey->at[cell + 1].time - survey->at[cell].time;
}

static double slope_of(const survey *survey, int cell) {
    return (survey->at[cell + 1].position - survey->at[cell].position) / width_of(survey, cell);
}

// The cell's slope if there were no jump in it: the median of three cells there.
static double usual_slope(const survey *survey, int cell) {
    const int middle = cell + (cell == 0) - (cell == survey->last - 1);
    const double before = slope_of(survey, middle - 1);
    const double after = slope_of(survey, middle + 1);
    return fmax(fmin(before, after), fmin(fmax(before, after), slope_of(survey, middle)));
}

static double extra_rise(const survey *survey, int cell) {
    return (slope_of(survey, cell) - usual_slope(survey, cell)) * width_of(survey, cell);
}

static void note_jump(survey *survey, double gap, double time) {
    note(survey, fault_at("jump", time), "it jumps %s by %.3g%% at t = %.3g", gap > 0 ? "ahead" : "back",
         100 * fabs(gap), time);
}

// Halves the cell again and again, and keeps the half that is further from the usual slope. A steep curve's rise then
// keeps shrinking, and a jump's does not.
static void look_for_jump(survey *survey, curve *curve, int cell) {
    const bool coarse = is_single_precision(curve);
    const double narrow = coarse ? 0x1p-20 : 0x1p-24;
    const double narrowest = coarse ? 0x1p-24 : 0x1p-52;
    const double slope = usual_slope(survey, cell);
    double start = survey->at[cell].time;
    double width = width_of(survey, cell);
    double left = survey->at[cell].position;
    double right = survey->at[cell + 1].position;
    double narrow_gap = 0;
    while (width > narrowest) {
        width /= 2;
        const double middle = position_at(curve, start + width);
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
        note_jump(survey, gap, start);
    }
}

static void find_jumps_in_curve(survey *survey, curve *curve) {
    for (int cell = 0; cell < survey->last; cell++) {
        if (fabs(extra_rise(survey, cell)) > MIN_GAP / 2) {
            look_for_jump(survey, curve, cell);
        }
    }
}

// Samples allow no closer look, so a jump must stand out from how the slope changes on each side of its cell.
static void find_jumps_in_samples(survey *survey) {
    for (int cell = 0; cell < survey->last; cell++) {
        double change = 0;
        for (int side = -1; side <= 1; side += 2) {
            const int outer = cell + 2 * side;
            if (outer >= 0 && outer < survey->last) {
                change = fmax(change, fabs(slope_of(survey, outer) - slope_of(survey, cell + side)));
            }
        }
        const double gap = extra_rise(survey, cell);
        const double min_gap = MIN_GAP + 2 * survey->rounding + MIN_JUMP_RATIO * change * width_of(survey, cell);
        if (isfinite(gap) && fabs(gap) > min_gap) {
            note_jump(survey, gap, survey->at[cell + (cell == survey->last - 1)].time);
        }
    }
}

static void find_overshoots(survey *survey) {
    for (int end = 0; end <= 1; end++) {
        double time = 0;
        double max = 0;
        for (const sample *at = survey->at; at <= survey->at + survey->last; at++) {
            const double beyond = end ? at->position - 1 : -at->position;
            if (isfinite(beyond) && beyond > max) {
                max = beyond;
                time = at->time;
            }
        }
        if (max > MIN_BULGE) {
            note(survey, (finding){.kind = "overshoot", .from = time, .to = time}, "it goes %.5g%% %s, at t = %.3g",
                 100 * max, end ? "past its end" : "behind its start", time);
        }
    }
}

// Only the times t for which the partner has a sample at 1 - t are compared.
static void compare_with_mirror(survey *survey, const samples *partner, const char *name) {
    double time = 0;
    double max = 0;
    const sample *mirror = partner->items + partner->count - 1;
    for (const sample *at = survey->at; at <= survey->at + survey->last; at++) {
        while (mirror > partner->items && mirror->time > 1 - at->time + 1e-9) {
            mirror--;
        }
        const double apart = fabs(at->position - (1 - mirror->position));
        if (fabs(at->time + mirror->time - 1) <= 1e-9 && isfinite(apart) && apart > max) {
            max = apart;
            time = at->time;
        }
    }
    if (max > MIN_BULGE + survey->rounding) {
        note(survey, fault_at("not a mirror", time), "it is %.5g%% from the mirror image of %.100s, at t = %.3g",
             100 * max, name ? name : "its other half", time);
    }
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

// An Out should be the mirror image of its In, and an InOut of itself. False for any other curve.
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

static void check_pace(survey *survey, const curve *curve) {
    const double halfway = survey->at[CELLS / 2].position;
    if (ends_with(name_of(curve), "In") && isfinite(halfway) && halfway > 0.5 + MIN_BULGE) {
        note(survey, fault_at("slows down", 0.5), "an In should speed up, but this one is at %.4g%% by half time",
             100 * halfway);
    }
}

static samples sample_curve(curve *curve, sample room[CELLS + 1]) {
    for (int i = 0; i <= CELLS; i++) {
        room[i] = (sample){(double)i / CELLS, position_at(curve, (double)i / CELLS)};
    }
    return (samples){.items = room, .count = CELLS + 1};
}

void examine_curve(curve *curve, findings *found) {
    sample own[CELLS + 1];
    survey survey = {sample_curve(curve, own).items, CELLS, .found = found};
    found->count = 0;
    find_holes(&survey);
    find_missed_ends(&survey);
    find_jumps_in_curve(&survey, curve);
    find_overshoots(&survey);
    struct curve partner;
    if (find_partner(curve, &partner)) {
        sample room[CELLS + 1];
        const samples mirrored = sample_curve(&partner, room);
        compare_with_mirror(&survey, &mirrored, partner.type == curve->type ? NULL : name_of(&partner));
        memcpy(curve->problem, partner.problem, sizeof partner.problem);
    }
    check_pace(&survey, curve);
}

void examine_samples(const samples *easing, const samples *partner, findings *found) {
    survey survey = {easing->items, (int)easing->count - 1, easing->rounding, found};
    found->count = 0;
    find_holes(&survey);
    find_missed_ends(&survey);
    find_jumps_in_samples(&survey);
    find_overshoots(&survey);
    if (partner) {
        compare_with_mirror(&survey, partner, partner == easing ? NULL : partner->name);
    }
}
