#include "golden/survey.h"

#include "golden/coverage.h"

#include <stdlib.h>

enum {
    MOST_EVENTS_PAIRED = 100, // In a tick with more, all are taken to differ.
};

value ofs_subject_value(const trace_reader *reader, subject subject) {
    if (subject.field == SUBJECT_SCENE) {
        return (value){VALUE_TEXT, .content.name = reader->scene};
    }
    const record *record = ofs_reader_record(reader, subject.node);
    if (subject.field == SUBJECT_PRESENCE) {
        return (value){.kind = record ? VALUE_PRESENT : VALUE_ABSENT};
    }
    return subject.field == SUBJECT_OWN && record
               ? ofs_value_of_datum(ofs_data_find(ofs_reader_own(reader, subject.node), subject.key))
               : ofs_value_of_field(subject.field, record);
}

const char *ofs_subject_word(subject subject) {
    return subject.field == SUBJECT_OWN        ? subject.key
           : subject.field == SUBJECT_PRESENCE ? "presence"
                                               : ofs_field_name(subject.field);
}

void ofs_describe_subject(text *text, const survey *survey, subject subject) {
    if (subject.field == SUBJECT_SCENE) {
        text_add(text, "the scene");
    } else if (subject.field == SUBJECT_PRESENCE) {
        ofs_text_format(text, "the node " QUOTED, surveyed_name(survey, subject.node));
    } else {
        ofs_text_format(text, "%.200s.%.200s", surveyed_name(survey, subject.node), ofs_subject_word(subject));
    }
}

static leeway with_rounding(leeway leeway, const value *value) {
    return value->kind == VALUE_FLOATS ? (struct leeway){fmax(leeway.absolute, 1e-3), fmax(leeway.relative, 1e-5)}
                                       : leeway;
}

leeway ofs_echo_leeway(const rift *rift, const value *value) {
    leeway leeway = rift->leeway;
    leeway.absolute = fmax(leeway.absolute, isfinite(rift->widest) ? rift->widest / 1000 : 0);
    return rift->exceeds_rounding ? with_rounding(leeway, value) : leeway;
}

// A difference reads "… is A in the first, but B in the second". This follows each of the two values.
static void add_label(survey *survey, size_t side) {
    ofs_text_format(&survey->headline, " in %s%s", survey->origins[side].label, side ? "" : ", but ");
}

// False if something has differed before.
static bool begin_headline(survey *survey, subject subject) {
    if (survey->headline.count) {
        return false;
    }
    survey->first = subject;
    survey->first_tick = survey->pair.tick;
    ofs_text_format(&survey->headline, "tick %llu: ", (unsigned long long)survey->first_tick);
    return true;
}

static void name_values(survey *survey, subject subject, const value values[2]) {
    ofs_describe_subject(&survey->headline, survey, subject);
    if (subject.field == SUBJECT_PRESENCE) {
        ofs_text_format(&survey->headline, " is only in %s", survey->origins[values[0].kind == VALUE_ABSENT].label);
        return;
    }
    text_add(&survey->headline, " is ");
    for (size_t side = 0; side < 2; side++) {
        ofs_value_describe(&survey->headline, &values[side]);
        add_label(survey, side);
    }
}

// Opens a rift if the values differ and the chain at `link` has none for them.
static void look_at(survey *survey, subject subject, leeway leeway, size_t *link) {
    FOR_EACH_RIFT(known, survey, *link) {
        if (known->subject.field == subject.field && same_name(known->subject.key, subject.key)) {
            return;
        }
    }
    const trace_reader *sides = survey->pair.sides;
    const value values[2] = {ofs_subject_value(&sides[0], subject), ofs_subject_value(&sides[1], subject)};
    if (ofs_values_agree(&values[0], &values[1], leeway)) {
        return;
    }
    if (begin_headline(survey, subject)) {
        name_values(survey, subject, values);
    }
    const echo none = {.gap = INFINITY};
    const rift opened = {subject,
                         leeway,
                         .first_tick = survey->pair.tick,
                         .first_values = {values[0], values[1]},
                         .echoes = {none, none},
                         .rests = {{values[0], survey->pair.tick}, {values[1], survey->pair.tick}}};
    if (!VECTOR_ADD(survey->rifts, opened)) {
        ofs_fault_of_memory(survey->fault);
        return;
    }
    while (*link) {
        link = &rift_at(survey, *link)->next;
    }
    *link = survey->rifts.count;
}

// The echo is the first closest approach that is close enough.
static void listen(echo *echo, const value *heard, const value *called, leeway leeway, uint64_t delay) {
    double gap = ofs_value_gap(heard, called);
    echo->is_past |= echo->is_close && gap > echo->gap;
    if (!echo->is_past && gap < echo->gap) {
        *echo = (struct echo){delay, gap, .is_close = ofs_values_agree(heard, called, leeway)};
    }
}

static void follow(const survey *survey, rift *rift) {
    const trace_reader *sides = survey->pair.sides;
    const value values[2] = {ofs_subject_value(&sides[0], rift->subject), ofs_subject_value(&sides[1], rift->subject)};
    uint64_t tick = survey->pair.tick;
    rift->last_tick = rift->is_open ? tick - 1 : rift->last_tick;
    rift->is_open = !ofs_values_agree(&values[0], &values[1], rift->leeway);
    if (rift->is_open && is_numeric(&values[0]) && is_numeric(&values[1]) && isfinite(rift->widest)) {
        rift->odd_tick = tick;
        rift->widest = fmax(rift->widest, ofs_value_gap(&values[0], &values[1]));
    }
    rift->exceeds_rounding |= !ofs_values_agree(&values[0], &values[1], with_rounding(rift->leeway, &values[0]));
    for (size_t side = 0; side < 2; side++) {
        listen(&rift->echoes[side], &values[side], &rift->first_values[!side],
               with_rounding(ofs_echo_leeway(rift, &values[side]), &values[side]), tick - rift->first_tick);
        if (ofs_value_gap(&values[side], &rift->rests[side].value) > 0) {
            rift->rests[side] = (rest){values[side], tick};
        }
    }
}

static void look_at_fields(survey *survey, size_t node, field_set fields, size_t *link) {
    for (; fields; fields &= fields - 1) {
        size_t field = first_field(fields);
        look_at(survey, (subject){field, node, NULL}, survey->tolerances.fields[field], link);
    }
}

static void look_at_node(survey *survey, size_t node) {
    while (survey->node_rifts.count <= node) {
        if (!VECTOR_ADD(survey->node_rifts, 0)) {
            ofs_fault_of_memory(survey->fault);
            return;
        }
    }
    size_t *link = &survey->node_rifts.items[node];
    const record *first = ofs_reader_record(&survey->pair.sides[0], node);
    const record *second = ofs_reader_record(&survey->pair.sides[1], node);
    if (first && second) {
        look_at_fields(survey, node, ofs_fields_that_differ(first, second) & survey->pair.fields, link);
        for (size_t side = 0; side < 2; side++) {
            const data own = ofs_pair_own(&survey->pair, side, node);
            for (size_t i = 0; i < own.count; i++) {
                const char *key = own.items[i].key;
                look_at(survey, (subject){SUBJECT_OWN, node, key}, ofs_leeway_of_key(&survey->tolerances, key), link);
            }
        }
    } else {
        look_at(survey, (subject){SUBJECT_PRESENCE, node, NULL}, (leeway){0}, link);
    }
    FOR_EACH_RIFT(known, survey, *link) {
        follow(survey, known);
    }
}

void ofs_describe_event_kind(text *text, const event *event) {
    text_add(text, ofs_event_word(event));
    const char *const parts[] = {event->node, event->name};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        if (parts[i]) {
            ofs_text_format(text, " %s", parts[i]);
        }
    }
}

static const char *kind_of(survey *survey, const event *event) {
    survey->events.scratch.count = 0;
    ofs_describe_event_kind(&survey->events.scratch, event);
    return ofs_text_string(&survey->events.scratch);
}

bool ofs_survey_marks_event(survey *survey, const event *event) {
    return ofs_name_set_find(&survey->events.kinds.set, kind_of(survey, event)) != NOT_FOUND;
}

static size_t count_alike(const survey *survey, const event_list *list, const event *event) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += ofs_events_agree(&list->items[i], event, ofs_tolerance_of_key, &survey->tolerances);
    }
    return count;
}

// Marks the kinds of the events from `start` on: all, or those that the other side does not have as often.
static bool mark_events(survey *survey, size_t start, bool all) {
    const event_list *lists = survey->pair.events;
    bool any = false;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = start; i < lists[side].count; i++) {
            const event *event = &lists[side].items[i];
            if (all || count_alike(survey, &lists[0], event) != count_alike(survey, &lists[1], event)) {
                any = true;
                ofs_share_name(&survey->events.kinds, kind_of(survey, event), survey->fault);
            }
        }
    }
    return any;
}

static void name_events(survey *survey, size_t at) {
    ofs_text_format(&survey->headline, "events[%zu] is ", at);
    for (size_t side = 0; side < 2; side++) {
        if (at < survey->pair.events[side].count) {
            ofs_event_write(&survey->headline, &survey->pair.events[side].items[at]);
        } else {
            text_add(&survey->headline, "missing");
        }
        add_label(survey, side);
    }
}

// An event that one side has more often than the other is a better clue than one that it has merely pushed aside.
static void keep_first_events(survey *survey, size_t at) {
    const event_list *lists = survey->pair.events;
    text *kept = survey->events.first;
    for (size_t side = 0; side < 2 && lists[0].count + lists[1].count <= MOST_EVENTS_PAIRED; side++) {
        for (size_t i = at; i < lists[side].count && !kept[side].count; i++) {
            const event *event = &lists[side].items[i];
            if (count_alike(survey, &lists[side], event) > count_alike(survey, &lists[!side], event)) {
                ofs_event_write(&kept[side], event);
            }
        }
    }
    bool has_any = kept[0].count || kept[1].count;
    for (size_t side = 0; side < 2 && !has_any; side++) {
        if (at < lists[side].count) {
            ofs_event_write(&kept[side], &lists[side].items[at]);
        }
    }
}

static void look_at_events(survey *survey) {
    const event_list *lists = survey->pair.events;
    uint64_t tick = survey->pair.tick;
    size_t at = 0;
    while (at < lists[0].count && at < lists[1].count &&
           ofs_events_agree(&lists[0].items[at], &lists[1].items[at], ofs_tolerance_of_key, &survey->tolerances)) {
        at++;
    }
    if (at < lists[0].count || at < lists[1].count) {
        if (begin_headline(survey, (subject){.field = SUBJECT_EVENTS})) {
            name_events(survey, at);
        }
        if (!survey->events.differ) {
            survey->events.first_tick = tick;
            keep_first_events(survey, at);
        }
        survey->events.last_tick = tick;
        survey->events.differ = true;
        if (lists[0].count + lists[1].count > MOST_EVENTS_PAIRED || !mark_events(survey, at, false)) {
            mark_events(survey, at, true);
        }
    }
    for (size_t side = 0; side < 2 && survey->events.differ; side++) {
        for (size_t i = 0; i < lists[side].count && !survey->events.soonest[side]; i++) {
            survey->events.soonest[side] = ofs_survey_marks_event(survey, &lists[side].items[i]) ? tick + 1 : 0;
        }
    }
}

static bool allows_any_gap(const tolerances *tolerances) {
    bool any = false;
    for (size_t i = 0; i < tolerances->list.count; i++) {
        any |= tolerances->list.items[i].absolute > 0 || tolerances->list.items[i].relative > 0;
    }
    return any;
}

static void look_at_tick(survey *survey) {
    trace_pair *pair = &survey->pair;
    look_at(survey, (subject){.field = SUBJECT_SCENE}, (leeway){0}, &survey->scene_rift);
    if (survey->scene_rift) {
        follow(survey, rift_at(survey, survey->scene_rift));
    }
    for (size_t i = 0; i < pair->nodes.count; i++) {
        look_at_node(survey, pair->nodes.items[i]);
    }
    look_at_events(survey);
    if (pair->hashes_differ && !allows_any_gap(&survey->tolerances) &&
        begin_headline(survey, (subject){.field = SUBJECT_HASH})) {
        text_add(&survey->headline, "the hash is ");
        for (size_t side = 0; side < 2; side++) {
            ofs_text_format(&survey->headline, "%016llx", (unsigned long long)pair->sides[side].hash);
            add_label(survey, side);
        }
    }
}

static void look_at_ends(survey *survey) {
    const trace_reader *sides = survey->pair.sides;
    survey->last_common_tick = sides[0].tick < sides[1].tick ? sides[0].tick : sides[1].tick;
    survey->exceeds_rounding = survey->events.differ;
    for (size_t i = 0; i < survey->rifts.count; i++) {
        rift *rift = &survey->rifts.items[i];
        survey->exceeds_rounding |= rift->exceeds_rounding;
        rift->last_tick = rift->is_open ? survey->last_common_tick : rift->last_tick;
    }
    if (sides[0].tick != sides[1].tick && !survey->headline.count) {
        text_add(&survey->headline, "the end is at ");
        for (size_t side = 0; side < 2; side++) {
            ofs_text_format(&survey->headline, "tick %llu", (unsigned long long)sides[side].tick);
            add_label(survey, side);
        }
    }
}

// At another rate a tick is another time, so that is a difference. Another profile may only explain one.
static void look_at_headers(survey *survey) {
    const trace_reader *sides = survey->pair.sides;
    text *headline = &survey->headline;
    if (sides[0].fps != 0 && sides[1].fps != 0 && sides[0].fps != sides[1].fps) {
        text_add(headline, headline->count ? "; fps is " : "fps is ");
        for (size_t side = 0; side < 2; side++) {
            text_add(headline, ofs_double_text(sides[side].fps).digits);
            add_label(survey, side);
        }
    }
    const char *missing = headline->count ? NULL : ofs_missing_overlap(sides);
    if (missing) {
        ofs_text_format(headline, "%s and %s record no %s in common, so their values cannot be compared",
                        survey->origins[0].label, survey->origins[1].label, missing);
    }
    if (headline->count && sides[0].profile && sides[1].profile && !ofs_is_word(sides[0].profile, sides[1].profile) &&
        !same_name(sides[1].profile, survey->origins[1].label)) {
        ofs_text_format(headline, " (profiles: %.40s and %.40s)", sides[0].profile, sides[1].profile);
    }
}

static bool open_survey(survey *survey) {
    const trace_reader *sides = survey->pair.sides;
    return ofs_feeds_open_pair(survey->feeds, survey->origins, &survey->pair, survey->fault) &&
           (sides[0].host || sides[1].host || ofs_tolerances_check_names(&survey->tolerances, survey->fault));
}

static bool goes_on(const survey *survey) {
    return !survey->fault->status && (survey->depth == SURVEY_THOROUGH || !survey->headline.count);
}

bool ofs_survey(survey *survey) {
    survey->first.field = SUBJECT_FRAMING;
    if (!open_survey(survey)) {
        return false;
    }
    while (goes_on(survey) && ofs_pair_next(&survey->pair)) {
        look_at_tick(survey);
    }
    if ((goes_on(survey) || survey->depth == SURVEY_SKIMS) && ofs_pair_finish(&survey->pair)) {
        look_at_ends(survey);
    }
    look_at_headers(survey);
    return survey->headline.failed || survey->events.scratch.failed ? ofs_fault_of_memory(survey->fault)
                                                                    : !survey->fault->status;
}

void ofs_survey_free(survey *survey) {
    ofs_feeds_close_pair(survey->feeds, &survey->pair);
    ofs_tolerances_free(&survey->tolerances);
    ofs_shared_names_free(&survey->events.kinds);
    free(survey->events.first[0].items);
    free(survey->events.first[1].items);
    free(survey->events.scratch.items);
    free(survey->headline.items);
    free(survey->rifts.items);
    free(survey->node_rifts.items);
}
