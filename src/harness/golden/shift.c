// The survey's echoes propose a delay. It is tried by reading one trace that many ticks ahead of the other, and
// comparing only what differs without it: the rest of a scene may well go on unshifted.
#include "golden/diagnosis.h"

#include <stdlib.h>

typedef struct trail {
    value held; // The late side's, before the rift opened.
    bool is_broken;
    double residue;
} trail;

typedef struct shift {
    survey *survey;
    const rift *guide; // NULL if only events differ.
    size_t late;       // The side.
    uint64_t delay;

    cursor cursors[2];
    uint64_t tick; // Of the late side.
    trail *trails; // By rift.
    bool any_broken, events_broken;
} shift;

static bool is_derived(const rift *rift) {
    return ofs_sources_of_field(rift->subject.field) != 0;
}

// Rounding is left aside, unless there is nothing else: a very slow change that is shifted looks like it.
static bool matters(const survey *survey, const rift *rift) {
    return rift->exceeds_rounding || !survey->exceeds_rounding;
}

static const rift *choose_guide(const survey *survey) {
    const rift *guide = NULL;
    for (size_t i = 0; i < survey->rifts.count; i++) {
        const rift *rift = &survey->rifts.items[i];
        if (matters(survey, rift) && (!guide || (is_derived(guide) && !is_derived(rift)))) {
            guide = rift;
        }
    }
    return guide;
}

// A world transform mixes what is shifted with what is not, so it counts only where nothing else is recorded.
static bool counts(const shift *shift, const rift *rift) {
    return matters(shift->survey, rift) && (!is_derived(rift) || is_derived(shift->guide));
}

// Until the delay is over, the late side may also stand still.
static void check_rift(shift *shift, const rift *rift) {
    trail *trail = &shift->trails[rift - shift->survey->rifts.items];
    const value late = ofs_subject_value(&shift->cursors[shift->late].reader, rift->subject);
    const value early = ofs_subject_value(&shift->cursors[!shift->late].reader, rift->subject);
    const leeway leeway = ofs_echo_leeway(rift, &late);
    if (shift->tick < rift->first_tick) {
        trail->held = late;
    } else if (shift->tick >= rift->first_tick + shift->delay || !ofs_values_agree(&late, &trail->held, leeway)) {
        trail->is_broken |= !ofs_values_agree(&late, &early, leeway);
        shift->any_broken |= trail->is_broken;
        trail->residue = fmax(trail->residue, ofs_value_gap(&late, &early));
    }
}

static void check_rifts(shift *shift, size_t link) {
    FOR_EACH_RIFT(known, shift->survey, link) {
        if (counts(shift, known)) {
            check_rift(shift, known);
        }
    }
}

static const event *next_marked(survey *survey, const event_list *events, size_t *at) {
    while (*at < events->count) {
        const event *event = &events->items[(*at)++];
        if (ofs_survey_marks_event(survey, event)) {
            return event;
        }
    }
    return NULL;
}

static void check_events(shift *shift) {
    survey *survey = shift->survey;
    const event_list *late = &shift->cursors[shift->late].reader.events;
    const event_list *early = &shift->cursors[!shift->late].reader.events;
    size_t late_at = 0;
    size_t early_at = shift->tick < survey->events.first_tick + shift->delay ? early->count : 0;
    while (!shift->events_broken) {
        const event *a = next_marked(survey, late, &late_at);
        const event *b = next_marked(survey, early, &early_at);
        if (!a && !b) {
            return;
        }
        shift->events_broken = !a || !b || !ofs_events_agree(a, b, ofs_tolerance_of_key, &survey->tolerances);
    }
}

static bool guide_holds(const shift *shift) {
    return shift->guide ? !shift->trails[shift->guide - shift->survey->rifts.items].is_broken : !shift->events_broken;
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
    survey *survey = shift->survey;
    while (guide_holds(shift) && find_tick(shift)) {
        // Before the early side starts this wraps around, to a tick that it does not have.
        if (!ofs_reader_advance(&shift->cursors[shift->late].reader, shift->tick) ||
            !ofs_reader_advance(&shift->cursors[!shift->late].reader, shift->tick - shift->delay)) {
            return;
        }
        check_rifts(shift, survey->scene_rift);
        for (size_t side = 0; side < 2; side++) {
            const trace_reader *reader = &shift->cursors[side].reader;
            for (size_t i = 0; i < reader->mentioned.count; i++) {
                check_rifts(shift, first_link(survey, reader->mentioned.items[i]));
            }
        }
        if (survey->events.differ && shift->tick >= survey->events.first_tick) {
            check_events(shift);
        }
    }
}

static void describe(const shift *shift, notes *notes) {
    const survey *survey = shift->survey;
    bool is_whole = !shift->any_broken && !shift->events_broken;
    double residue = 0;
    for (size_t i = 0; i < survey->rifts.count; i++) {
        const rift *rift = &survey->rifts.items[i];
        if (is_whole || (shift->guide && rift == shift->guide)) {
            residue = fmax(residue, matters(survey, rift) ? shift->trails[i].residue : rift->widest);
        }
    }
    text *line = ofs_note_begin(notes, "shift");
    if (is_whole) {
        text_add(line, survey->origins[survey->newer].label);
    } else {
        text_add(line, "only in part: ");
        ofs_describe_subject(line, survey, shift->guide->subject);
    }
    ofs_text_format(line, " is the same, %llu tick%s %s", (unsigned long long)shift->delay,
                    shift->delay == 1 ? "" : "s", shift->late == survey->newer ? "later" : "earlier");
    if (residue > 0) {
        text_add(line, " (within ");
        ofs_describe_roughly(line, residue);
        text_add(line, ")");
    }
    ofs_note_end(notes);
}

static bool try_shift(shift *shift, notes *notes) {
    survey *survey = shift->survey;
    shift->trails = calloc(survey->rifts.count + 1, sizeof(trail));
    if (!shift->trails) {
        return ofs_fault_of_memory(survey->fault);
    }
    if (ofs_cursors_open(shift->cursors, survey->origins, &survey->pair.names, survey->fault)) {
        walk(shift);
    }
    bool holds = !survey->fault->status && guide_holds(shift);
    if (holds) {
        describe(shift, notes);
    }
    ofs_cursors_close(shift->cursors);
    free(shift->trails);
    return holds;
}

// By how many ticks that side may be late, or 0.
static uint64_t proposed_delay(const survey *survey, const rift *guide, size_t side) {
    if (guide) {
        return guide->echoes[side].is_close ? guide->echoes[side].delay : 0;
    }
    const uint64_t *soonest = survey->events.soonest;
    return soonest[!side] && soonest[side] > soonest[!side] ? soonest[side] - soonest[!side] : 0;
}

bool ofs_note_shift(survey *survey, notes *notes) {
    const trace_reader *sides = survey->pair.sides;
    if (ofs_pair_step(&survey->pair) > 1 || (sides[0].fps != sides[1].fps && sides[0].fps * sides[1].fps != 0)) {
        return false;
    }
    const rift *guide = choose_guide(survey);
    const uint64_t delays[2] = {proposed_delay(survey, guide, 0), proposed_delay(survey, guide, 1)};
    // What repeats is both late and early. The shorter delay is the likelier story.
    size_t likelier = delays[1] < delays[0];
    for (size_t i = 0; i < 2 && !survey->fault->status; i++) {
        shift shift = {survey, guide, likelier ^ i, .delay = delays[likelier ^ i]};
        if (shift.delay && try_shift(&shift, notes)) {
            return true;
        }
    }
    return false;
}
