#include "diff/trace_diff.h"

#include "diff/coverage.h"
#include "diff/renumber.h"

#include <stdlib.h>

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

void ofs_describe_subject(text *text, const trace_diff *trace_diff, subject subject) {
    if (subject.field == SUBJECT_SCENE) {
        text_add(text, "the scene");
    } else if (subject.field == SUBJECT_PRESENCE) {
        ofs_text_format(text, "the node " QUOTED, compared_name(trace_diff, subject.node));
    } else {
        ofs_text_format(text, "%.200s.%.200s", compared_name(trace_diff, subject.node), ofs_subject_word(subject));
    }
}

static tolerance with_rounding(tolerance tolerance, const value *value) {
    return value->kind == VALUE_FLOATS || value->kind == VALUE_LIST
               ? (struct tolerance){larger(tolerance.absolute, 1e-3), larger(tolerance.relative, 1e-5)}
               : tolerance;
}

tolerance ofs_shift_tolerance(const divergence *divergence, const value *value) {
    tolerance tolerance = divergence->tolerance;
    tolerance.absolute = larger(tolerance.absolute, isfinite(divergence->widest) ? divergence->widest / 1000 : 0);
    return divergence->exceeds_rounding ? with_rounding(tolerance, value) : tolerance;
}

void ofs_headline_add_label(trace_diff *trace_diff, size_t side) {
    ofs_text_format(&trace_diff->headline, " in %s%s", trace_diff->origins[side].label, side ? "" : ", but ");
}

bool ofs_headline_begin(trace_diff *trace_diff, subject subject) {
    if (trace_diff->headline.count) {
        return false;
    }
    trace_diff->first = subject;
    trace_diff->first_tick = trace_diff->pair.tick;
    ofs_text_format(&trace_diff->headline, "tick %llu: ", (unsigned long long)trace_diff->first_tick);
    return true;
}

static void name_values(trace_diff *trace_diff, subject subject, const value values[2]) {
    ofs_describe_subject(&trace_diff->headline, trace_diff, subject);
    if (subject.field == SUBJECT_PRESENCE) {
        ofs_text_format(&trace_diff->headline, " is only in %s",
                        trace_diff->origins[values[0].kind == VALUE_ABSENT].label);
        return;
    }
    text_add(&trace_diff->headline, " is ");
    for (size_t side = 0; side < 2; side++) {
        ofs_value_describe(&trace_diff->headline, &values[side]);
        ofs_headline_add_label(trace_diff, side);
    }
}

// Opens a divergence if the values differ and the chain at `link` has none for them.
static void look_at(trace_diff *trace_diff, subject subject, tolerance tolerance, size_t *link) {
    FOR_EACH_DIVERGENCE(known, trace_diff, *link) {
        if (known->subject.field == subject.field && same_name(known->subject.key, subject.key)) {
            return;
        }
    }
    const trace_reader *sides = trace_diff->pair.sides;
    const value values[2] = {ofs_subject_value(&sides[0], subject), ofs_subject_value(&sides[1], subject)};
    if (ofs_values_agree(&values[0], &values[1], tolerance)) {
        return;
    }
    if (ofs_headline_begin(trace_diff, subject)) {
        name_values(trace_diff, subject, values);
    }
    const lag_candidate none = {.gap = INFINITY};
    const divergence opened = {subject,
                               tolerance,
                               .first_tick = trace_diff->pair.tick,
                               .first_values = {values[0], values[1]},
                               .lag_candidates = {none, none},
                               .finals = {{values[0], trace_diff->pair.tick}, {values[1], trace_diff->pair.tick}}};
    if (!VECTOR_ADD(trace_diff->divergences, opened)) {
        ofs_fault_of_memory(trace_diff->fault);
        return;
    }
    while (*link) {
        link = &divergence_at(trace_diff, *link)->next;
    }
    *link = trace_diff->divergences.count;
}

// Keeps the first tick at which `now` comes closest to `wanted`, once it is within the tolerance.
static void update_lag(lag_candidate *lag_candidate, const value *now, const value *wanted, tolerance tolerance,
                       uint64_t delay) {
    double gap = ofs_value_gap(now, wanted);
    lag_candidate->is_past |= lag_candidate->is_close && gap > lag_candidate->gap;
    if (!lag_candidate->is_past && gap < lag_candidate->gap) {
        *lag_candidate = (struct lag_candidate){delay, gap, .is_close = ofs_values_agree(now, wanted, tolerance)};
    }
}

// A world transform that `is_explained` by another field of its node gives no clues, and has six numbers to follow.
static void follow(const trace_diff *trace_diff, divergence *divergence, bool is_explained) {
    const trace_reader *sides = trace_diff->pair.sides;
    const value values[2] = {ofs_subject_value(&sides[0], divergence->subject),
                             ofs_subject_value(&sides[1], divergence->subject)};
    uint64_t tick = trace_diff->pair.tick;
    divergence->last_tick = divergence->is_open ? tick - 1 : divergence->last_tick;
    divergence->is_open = !ofs_values_agree(&values[0], &values[1], divergence->tolerance);
    if (divergence->is_open && is_numeric(&values[0]) && is_numeric(&values[1]) && isfinite(divergence->widest)) {
        divergence->non_finite_tick = tick;
        divergence->widest = larger(divergence->widest, ofs_value_gap(&values[0], &values[1]));
    }
    if (!divergence->exceeds_rounding &&
        !ofs_values_agree(&values[0], &values[1], with_rounding(divergence->tolerance, &values[0]))) {
        divergence->exceeds_rounding = true;
        divergence->large_tick = tick;
    }
    for (size_t side = 0; side < 2 && !is_explained; side++) {
        update_lag(&divergence->lag_candidates[side], &values[side], &divergence->first_values[!side],
                   with_rounding(ofs_shift_tolerance(divergence, &values[side]), &values[side]),
                   tick - divergence->first_tick);
        if (ofs_value_gap(&values[side], &divergence->finals[side].value) > 0) {
            divergence->finals[side] = (final_value){values[side], tick};
        }
    }
}

static void look_at_fields(trace_diff *trace_diff, size_t node, field_set fields, size_t *link) {
    for (; fields; fields &= fields - 1) {
        size_t field = first_field(fields);
        look_at(trace_diff, (subject){field, node, NULL}, trace_diff->tolerances.fields[field], link);
    }
}

static void look_at_node(trace_diff *trace_diff, size_t node) {
    while (trace_diff->node_divergences.count <= node) {
        if (!VECTOR_ADD(trace_diff->node_divergences, 0)) {
            ofs_fault_of_memory(trace_diff->fault);
            return;
        }
    }
    size_t *link = &trace_diff->node_divergences.items[node];
    const record *first = ofs_reader_record(&trace_diff->pair.sides[0], node);
    const record *second = ofs_reader_record(&trace_diff->pair.sides[1], node);
    if (first && second) {
        look_at_fields(trace_diff, node, ofs_fields_that_differ(first, second) & trace_diff->pair.fields, link);
        for (size_t side = 0; side < 2; side++) {
            const data own = ofs_pair_own(&trace_diff->pair, side, node);
            for (size_t i = 0; i < own.count; i++) {
                const char *key = own.items[i].key;
                look_at(trace_diff, (subject){SUBJECT_OWN, node, key}, ofs_key_tolerance(&trace_diff->tolerances, key),
                        link);
            }
        }
    } else {
        look_at(trace_diff, (subject){SUBJECT_PRESENCE, node, NULL}, (tolerance){0}, link);
    }
    bool has_cause = false;
    FOR_EACH_DIVERGENCE(known, trace_diff, *link) {
        follow(trace_diff, known, has_cause && known->subject.field == FIELD_WORLD);
        has_cause |= known->exceeds_rounding && known->subject.field <= FIELD_HEIGHT;
    }
}

static bool allows_any_gap(const tolerances *tolerances) {
    bool any = false;
    for (size_t i = 0; i < tolerances->list.count; i++) {
        any |= tolerances->list.items[i].absolute > 0 || tolerances->list.items[i].relative > 0;
    }
    return any;
}

static void look_at_tick(trace_diff *trace_diff) {
    trace_pair *pair = &trace_diff->pair;
    if (both_record_scene(pair)) {
        look_at(trace_diff, (subject){.field = SUBJECT_SCENE}, (tolerance){0}, &trace_diff->scene_divergence);
    }
    if (trace_diff->scene_divergence) {
        follow(trace_diff, divergence_at(trace_diff, trace_diff->scene_divergence), false);
    }
    for (size_t i = 0; i < pair->nodes.count; i++) {
        look_at_node(trace_diff, pair->nodes.items[i]);
    }
    ofs_compare_events(trace_diff);
    if (pair->hashes_differ && !allows_any_gap(&trace_diff->tolerances) &&
        ofs_headline_begin(trace_diff, (subject){.field = SUBJECT_HASH})) {
        text_add(&trace_diff->headline, "the hash is ");
        for (size_t side = 0; side < 2; side++) {
            ofs_text_format(&trace_diff->headline, "%016llx", (unsigned long long)pair->sides[side].hash);
            ofs_headline_add_label(trace_diff, side);
        }
    }
}

static void look_at_ends(trace_diff *trace_diff) {
    const trace_reader *sides = trace_diff->pair.sides;
    trace_diff->last_common_tick = sides[0].tick < sides[1].tick ? sides[0].tick : sides[1].tick;
    trace_diff->exceeds_rounding = trace_diff->events.differ;
    for (size_t i = 0; i < trace_diff->divergences.count; i++) {
        divergence *divergence = &trace_diff->divergences.items[i];
        trace_diff->exceeds_rounding |= divergence->exceeds_rounding;
        divergence->last_tick = divergence->is_open ? trace_diff->last_common_tick : divergence->last_tick;
    }
    if (sides[0].tick != sides[1].tick && !trace_diff->headline.count) {
        text_add(&trace_diff->headline, "the end is at ");
        for (size_t side = 0; side < 2; side++) {
            ofs_text_format(&trace_diff->headline, "tick %llu", (unsigned long long)sides[side].tick);
            ofs_headline_add_label(trace_diff, side);
        }
    }
}

// At another rate a tick is another time, so that is a difference. Another profile may only explain one.
static void look_at_headers(trace_diff *trace_diff) {
    const trace_reader *sides = trace_diff->pair.sides;
    text *headline = &trace_diff->headline;
    if (sides[0].fps != 0 && sides[1].fps != 0 && sides[0].fps != sides[1].fps) {
        text_add(headline, headline->count ? "; fps is " : "fps is ");
        for (size_t side = 0; side < 2; side++) {
            text_add(headline, ofs_double_text(sides[side].fps).digits);
            ofs_headline_add_label(trace_diff, side);
        }
    }
    const char *missing = headline->count ? NULL : ofs_missing_overlap(sides);
    if (missing) {
        ofs_text_format(headline, "%s and %s record no %s in common, so their values cannot be compared",
                        trace_diff->origins[0].label, trace_diff->origins[1].label, missing);
    }
    if (headline->count && sides[0].profile && sides[1].profile && !ofs_is_word(sides[0].profile, sides[1].profile) &&
        !same_name(sides[1].profile, trace_diff->origins[1].label)) {
        ofs_text_format(headline, " (profiles: %.40s and %.40s)", sides[0].profile, sides[1].profile);
    }
}

static bool open_trace_diff(trace_diff *trace_diff) {
    const trace_reader *sides = trace_diff->pair.sides;
    return ofs_trace_streams_open_pair(trace_diff->trace_streams, trace_diff->origins, &trace_diff->pair,
                                       trace_diff->fault) &&
           (sides[0].host || sides[1].host || ofs_tolerances_check_names(&trace_diff->tolerances, trace_diff->fault));
}

static bool node_differs(const void *trace_diff, size_t number) {
    return first_link(trace_diff, number) != 0;
}

bool ofs_reread_differences(trace_diff *trace_diff, cursor cursors[2], bool needs_world) {
    bool ok = ofs_cursors_open(cursors, trace_diff->origins, &trace_diff->pair.names, trace_diff->fault);
    for (size_t side = 0; side < 2; side++) {
        cursors[side].reader.wants = node_differs;
        cursors[side].reader.wants_context = trace_diff;
        cursors[side].reader.skips_world = !needs_world;
    }
    return ok;
}

static bool goes_on(const trace_diff *trace_diff) {
    return !trace_diff->fault->status && (trace_diff->depth == TRACE_DIFF_THOROUGH || !trace_diff->headline.count);
}

static bool compare_once(trace_diff *trace_diff) {
    trace_diff->first.field = SUBJECT_FRAMING;
    if (!open_trace_diff(trace_diff)) {
        return false;
    }
    while (goes_on(trace_diff) && ofs_pair_next(&trace_diff->pair)) {
        look_at_tick(trace_diff);
    }
    if ((goes_on(trace_diff) || trace_diff->depth == TRACE_DIFF_SKIMS) && ofs_pair_finish(&trace_diff->pair)) {
        look_at_ends(trace_diff);
    }
    look_at_headers(trace_diff);
    return trace_diff->headline.failed || trace_diff->events.scratch.failed ? ofs_fault_of_memory(trace_diff->fault)
                                                                            : !trace_diff->fault->status;
}

static void free_findings(trace_diff *trace_diff) {
    ofs_trace_streams_close_pair(trace_diff->trace_streams, &trace_diff->pair);
    ofs_shared_names_free(&trace_diff->events.kinds);
    free(trace_diff->events.first[0].items);
    free(trace_diff->events.first[1].items);
    free(trace_diff->events.scratch.items);
    free(trace_diff->headline.items);
    free(trace_diff->divergences.items);
    free(trace_diff->node_divergences.items);
}

static bool compare_again(trace_diff *trace_diff, origin older) {
    free_findings(trace_diff);
    memset(&trace_diff->trace_streams, 0, sizeof *trace_diff - offsetof(struct trace_diff, trace_streams));
    trace_diff->origins[!trace_diff->newer] = older;
    return compare_once(trace_diff);
}

static bool has_numbered_names(const trace_diff *trace_diff) {
    const name_set *names = &trace_diff->pair.names.set;
    bool found = false;
    for (size_t i = 0; i < names->names.count && !found; i++) {
        found = ever_had_node(&trace_diff->pair.sides[0], i) && strchr(names->names.items[i], '#');
        found = found || (ever_had_node(&trace_diff->pair.sides[1], i) && strchr(names->names.items[i], '#'));
    }
    return found;
}

// Only a node that one side lacks for a while can have moved the numbers, unless the traces leave nodes out.
static bool may_be_renumbered(const trace_diff *trace_diff, bool is_partial) {
    bool lacks_a_node = false;
    for (size_t i = 0; i < trace_diff->divergences.count; i++) {
        lacks_a_node |= trace_diff->divergences.items[i].subject.field == SUBJECT_PRESENCE;
    }
    const trace_reader *sides = trace_diff->pair.sides;
    bool has_all = !sides[0].selection.chooses_nodes && !sides[1].selection.chooses_nodes;
    return trace_diff->headline.count && has_numbered_names(trace_diff) &&
           (is_partial || (has_all && lacks_a_node && trace_diff->depth == TRACE_DIFF_THOROUGH));
}

// Traces that record a subtree are the same if only their numbers differ, because nodes that they leave out move those.
bool ofs_trace_diff(trace_diff *trace_diff) {
    if (!compare_once(trace_diff)) {
        return false;
    }
    const trace_pair *pair = &trace_diff->pair;
    bool is_partial = pair->name_same_nodes && pair->sides[0].selection.has_subtrees;
    if (!may_be_renumbered(trace_diff, is_partial)) {
        return true;
    }
    const origin older = trace_diff->origins[!trace_diff->newer];
    size_t count = 0;
    trace_diff->renumbered_copy =
        ofs_renumber_trace(&older, &trace_diff->origins[trace_diff->newer], &count, trace_diff->fault);
    if (!trace_diff->renumbered_copy) {
        return !trace_diff->fault->status;
    }
    size_t divergences = trace_diff->divergences.count;
    if (!compare_again(trace_diff, (origin){older.label, older.path, .copy = trace_diff->renumbered_copy})) {
        return false;
    }
    bool is_better = trace_diff->headline.count ? trace_diff->divergences.count < divergences : is_partial;
    trace_diff->renumbered = is_better ? count : 0;
    return is_better || compare_again(trace_diff, older);
}

void ofs_trace_diff_free(trace_diff *trace_diff) {
    free_findings(trace_diff);
    ofs_tolerances_free(&trace_diff->tolerances);
    if (trace_diff->renumbered_copy) {
        (void)fclose(trace_diff->renumbered_copy);
    }
}
