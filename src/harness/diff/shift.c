// Finds out whether one trace is the other at a later time. The comparison's lag candidates suggest a delay. It is
// tried by reading one trace that many ticks ahead of the other, and comparing only what differs without it: the rest
// of a scene may well go on unshifted.
#include "diff/diagnosis.h"

#include <stdlib.h>

typedef struct shifted_value {
    value held; // The late side's, before the divergence opened.
    bool is_broken;
    double residue;
} shifted_value;

typedef struct shift {
    trace_diff *trace_diff;
    const divergence *guide; // NULL if only events differ.
    size_t late;             // The side.
    uint64_t delay;

    cursor cursors[2];
    uint64_t tick;         // Of the late side.
    shifted_value *values; // By divergence.
    bool any_broken, events_broken;
} shift;

static bool is_derived(const divergence *divergence) {
    return ofs_sources_of_field(divergence->subject.field) != 0;
}

// Rounding is left aside, unless there is nothing else: a very slow change that is shifted looks like it.
static bool matters(const trace_diff *trace_diff, const divergence *divergence) {
    return divergence->exceeds_rounding || !trace_diff->exceeds_rounding;
}

static const divergence *choose_guide(const trace_diff *trace_diff) {
    const divergence *guide = NULL;
    for (size_t i = 0; i < trace_diff->divergences.count; i++) {
        const divergence *divergence = &trace_diff->divergences.items[i];
        if (matters(trace_diff, divergence) && (!guide || (is_derived(guide) && !is_derived(divergence)))) {
            guide = divergence;
        }
    }
    return guide;
}

// A world transform mixes what is shifted with what is not, so it counts only where nothing else is recorded.
static bool counts(const shift *shift, const divergence *divergence) {
    return matters(shift->trace_diff, divergence) && (!is_derived(divergence) || is_derived(shift->guide));
}

// Until the delay is over, the late side may also stand still.
static void check_divergence(shift *shift, const divergence *divergence) {
    shifted_value *shifted_value = &shift->values[divergence - shift->trace_diff->divergences.items];
    const value late = ofs_subject_value(&shift->cursors[shift->late].reader, divergence->subject);
    const value early = ofs_subject_value(&shift->cursors[!shift->late].reader, divergence->subject);
    const tolerance tolerance = ofs_shift_tolerance(divergence, &late);
    if (shift->tick < divergence->first_tick) {
        shifted_value->held = late;
    } else if (shift->tick >= divergence->first_tick + shift->delay ||
               !ofs_values_agree(&late, &shifted_value->held, tolerance)) {
        shifted_value->is_broken |= !ofs_values_agree(&late, &early, tolerance);
        shift->any_broken |= shifted_value->is_broken;
        shifted_value->residue = larger(shifted_value->residue, ofs_value_gap(&late, &early));
    }
}

static void check_divergences(shift *shift, size_t link) {
    FOR_EACH_DIVERGENCE(known, shift->trace_diff, link) {
        if (counts(shift, known)) {
            check_divergence(shift, known);
        }
    }
}

static const event *next_differing(trace_diff *trace_diff, const event_list *events, size_t *at) {
    while (*at < events->count) {
        const event *event = &events->items[(*at)++];
        if (ofs_event_kind_differs(trace_diff, event)) {
            return event;
        }
    }
    return NULL;
}

static void check_events(shift *shift) {
    trace_diff *trace_diff = shift->trace_diff;
    const event_list *late = &shift->cursors[shift->late].reader.events;
    const event_list *early = &shift->cursors[!shift->late].reader.events;
    size_t late_at = 0;
    size_t early_at = shift->tick < trace_diff->events.first_tick + shift->delay ? early->count : 0;
    while (!shift->events_broken) {
        const event *a = next_differing(trace_diff, late, &late_at);
        const event *b = next_differing(trace_diff, early, &early_at);
        if (!a && !b) {
            return;
        }
        shift->events_broken = !a || !b || !ofs_events_agree(a, b, ofs_tolerance_of_key, &trace_diff->tolerances);
    }
}

static bool guide_holds(const shift *shift) {
    return shift->guide ? !shift->values[shift->guide - shift->trace_diff->divergences.items].is_broken
                        : !shift->events_broken;
}

// The next tick at which either has a line. False past the end of either.
static bool find_tick(shift *shift) {
    uint64_t last = UINT64_MAX;
    shift->tick = UINT64_MAX;
    for (size_t side = 0; side < 2; side++) {
        const trace_reader *reader = &shift->cursors[side].reader;
        uint64_t tick = reader->tick + (side == shift->late ? 0 : shift->delay);
        uint64_t *bound = reader->at_end ? &last : &shift->tick;
        *bound = tick < *bound ? tick : *bound;
    }
    return shift->tick <= last;
}

static void walk(shift *shift) {
    trace_diff *trace_diff = shift->trace_diff;
    while (guide_holds(shift) && find_tick(shift)) {
        // Before the early side starts this wraps around, to a tick that it does not have.
        if (!ofs_reader_advance(&shift->cursors[shift->late].reader, shift->tick) ||
            !ofs_reader_advance(&shift->cursors[!shift->late].reader, shift->tick - shift->delay)) {
            return;
        }
        check_divergences(shift, trace_diff->scene_divergence);
        for (size_t side = 0; side < 2; side++) {
            const trace_reader *reader = &shift->cursors[side].reader;
            for (size_t i = 0; i < reader->mentioned.count; i++) {
                check_divergences(shift, first_link(trace_diff, reader->mentioned.items[i]));
            }
        }
        if (trace_diff->events.differ && shift->tick >= trace_diff->events.first_tick) {
            check_events(shift);
        }
    }
}

static void describe(const shift *shift, notes *notes) {
    const trace_diff *trace_diff = shift->trace_diff;
    bool is_whole = !shift->any_broken && !shift->events_broken;
    double residue = 0;
    for (size_t i = 0; i < trace_diff->divergences.count; i++) {
        const divergence *divergence = &trace_diff->divergences.items[i];
        if (is_whole || (shift->guide && divergence == shift->guide)) {
            residue = larger(residue, matters(trace_diff, divergence) ? shift->values[i].residue : divergence->widest);
        }
    }
    text *line = ofs_note_begin(notes, "shift");
    if (is_whole) {
        text_add(line, trace_diff->origins[trace_diff->newer].label);
    } else {
        text_add(line, "only in part: ");
        ofs_describe_subject(line, trace_diff, shift->guide->subject);
    }
    ofs_text_format(line, " is the same, %llu tick%s %s", (unsigned long long)shift->delay,
                    shift->delay == 1 ? "" : "s", shift->late == trace_diff->newer ? "later" : "earlier");
    if (residue > 0) {
        text_add(line, " (within ");
        ofs_describe_roughly(line, residue);
        text_add(line, ")");
    }
    ofs_note_end(notes);
}

static bool try_shift(shift *shift, notes *notes) {
    trace_diff *trace_diff = shift->trace_diff;
    shift->values = calloc(trace_diff->divergences.count + 1, sizeof(shifted_value));
    if (!shift->values) {
        return ofs_fault_of_memory(trace_diff->fault);
    }
    if (ofs_reread_differences(trace_diff, shift->cursors, !shift->guide || is_derived(shift->guide))) {
        walk(shift);
    }
    bool holds = !trace_diff->fault->status && guide_holds(shift);
    if (holds) {
        describe(shift, notes);
    }
    ofs_cursors_close(shift->cursors);
    free(shift->values);
    return holds;
}

// By how many ticks that side may be late, or 0.
static uint64_t proposed_delay(const trace_diff *trace_diff, const divergence *guide, size_t side) {
    if (guide) {
        return guide->lag_candidates[side].is_close ? guide->lag_candidates[side].delay : 0;
    }
    const uint64_t *soonest = trace_diff->events.soonest;
    return soonest[!side] && soonest[side] > soonest[!side] ? soonest[side] - soonest[!side] : 0;
}

bool ofs_note_shift(trace_diff *trace_diff, notes *notes) {
    const trace_reader *sides = trace_diff->pair.sides;
    if (ofs_pair_step(&trace_diff->pair) > 1 || (sides[0].fps != sides[1].fps && sides[0].fps * sides[1].fps != 0)) {
        return false;
    }
    const divergence *guide = choose_guide(trace_diff);
    const uint64_t delays[2] = {proposed_delay(trace_diff, guide, 0), proposed_delay(trace_diff, guide, 1)};
    // What repeats is both late and early. The shorter delay is more likely.
    size_t likelier = delays[1] < delays[0];
    for (size_t i = 0; i < 2 && !trace_diff->fault->status; i++) {
        shift shift = {trace_diff, guide, likelier ^ i, .delay = delays[likelier ^ i]};
        if (shift.delay && try_shift(&shift, notes)) {
            return true;
        }
    }
    return false;
}
