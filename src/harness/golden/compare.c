// The public comparisons.
#include "diff/diagnosis.h"
#include "golden/blame.h"
#include "golden/checks.h"
#include "golden/writes.h"
#include "support/defs.h"

enum {
    MAX_LATER_CAUSES = 2, // Each takes another run.
    SOON_AFTER = 120,     // Ticks. What differs later than this is most likely a result.
};

// What changes the scene is what changes the transition's being there.
static blame_query blame_query_of(trace_diff *trace_diff) {
    const subject first = trace_diff->first;
    if (first.field == SUBJECT_EVENTS) {
        return (blame_query){trace_diff->first_tick,
                             .event = ofs_text_string(&trace_diff->events.first[trace_diff->newer])};
    }
    if (first.field == SUBJECT_SCENE) {
        return (blame_query){trace_diff->first_tick, TRANSITION_NAME, .field = FIELD_RUNNING};
    }
    if (first.field >= FIELD_COUNT && first.field != SUBJECT_PRESENCE) {
        return NO_BLAME_QUERY;
    }
    return (blame_query){trace_diff->first_tick, compared_name(trace_diff, first.node),
                         .field = first.field == SUBJECT_PRESENCE ? FIELD_PARENT : first.field};
}

static uint32_t writes_of(const divergence *divergence) {
    size_t field = divergence->subject.field;
    return field < FIELD_COUNT && !ofs_sources_of_field(field) ? ofs_writes_of_field(field).writes : 0;
}

// The earliest difference beyond rounding that none of those writers can explain, or NULL.
static const divergence *next_cause(const trace_diff *trace_diff, uint32_t explained) {
    const divergence *next = NULL;
    for (size_t i = 0; i < trace_diff->divergences.count; i++) {
        const divergence *divergence = &trace_diff->divergences.items[i];
        bool is_new = divergence->exceeds_rounding && writes_of(divergence) && !(writes_of(divergence) & explained);
        next = is_new && (!next || divergence->large_tick < next->large_tick) ? divergence : next;
    }
    return next;
}

// The first difference in a game need not be at the line that changed: another duration in a Sequence changes the
// rounding of all its parts, and the length of a Spawn around it.
static bool blame_later_differences(trace_diff *trace_diff, const ofs_scenario_def *scenario, notes *notes) {
    const divergence *first = trace_diff->divergences.items;
    uint32_t explained =
        trace_diff->first.field < FIELD_COUNT && first->exceeds_rounding && first->large_tick == first->first_tick
            ? writes_of(first)
            : 0;
    bool ok = true;
    for (size_t count = 0; ok && count < MAX_LATER_CAUSES; count++) {
        const divergence *next = next_cause(trace_diff, explained);
        if (!next || next->large_tick > trace_diff->first_tick + SOON_AFTER) {
            break;
        }
        explained |= writes_of(next);
        text *line = ofs_note_begin(notes, "also");
        ofs_describe_subject(line, trace_diff, next->subject);
        ofs_text_format(line, " differs%s from tick %llu",
                        next->large_tick > next->first_tick ? " by more than rounding" : "",
                        (unsigned long long)next->large_tick);
        ofs_note_end(notes);
        const blame_query query = {next->large_tick, compared_name(trace_diff, next->subject.node), next->subject.field,
                                   .is_brief = true};
        ok = ofs_note_blame(scenario, query, notes, trace_diff->fault);
    }
    return ok;
}

bool ofs_diagnose_and_blame(trace_diff *trace_diff, const ofs_scenario_def *scenario, notes *notes) {
    if (!ofs_diagnose(trace_diff, notes)) {
        return false;
    }
    return !scenario || trace_diff->depth != TRACE_DIFF_THOROUGH ||
           (ofs_note_blame(scenario, blame_query_of(trace_diff), notes, trace_diff->fault) &&
            (!trace_diff->is_of_script || blame_later_differences(trace_diff, scenario, notes)));
}

void ofs_compare_def_init(ofs_compare_def *def, size_t size) {
    init_def(def, size, &(ofs_compare_def){.size = size}, sizeof *def);
}

// Takes the trace diff with its origins, and any tolerances that come before those of the def.
static ofs_status compare(trace_diff *trace_diff, const ofs_compare_def *given, bool *same, char *message,
                          size_t message_size) {
    fault *fault = trace_diff->fault;
    ofs_compare_def def;
    if (!TAKE_DEF(&def, given, ofs_compare_def_init, fault) || !(def.tolerance >= 0) || !same) {
        ofs_fault(fault, OFS_ERROR_ARGUMENT,
                  "a comparison needs a place for the result, and no def or one from ofs_compare_def_init() with a "
                  "tolerance of 0 or more");
    }
    notes notes = {def.report, def.context, .line = {0}};
    trace_diff->newer = 1;
    trace_diff->depth = def.report ? TRACE_DIFF_THOROUGH : TRACE_DIFF_SKIMS;
    const ofs_tolerance overall = {NULL, def.tolerance, OFS_TOLERANCE_KEPT};
    if (!fault->status && ofs_tolerances_add(&trace_diff->tolerances, &overall, def.tolerance > 0, fault) &&
        ofs_tolerances_add(&trace_diff->tolerances, def.tolerances, def.tolerance_count, fault) &&
        ofs_trace_diff(trace_diff) && trace_diff->headline.count) {
        ofs_diagnose_and_blame(trace_diff, trace_diff->origins[1].source.def, &notes);
    }
    ofs_notes_close(&notes, fault);
    if (!ofs_fault_deliver(fault, message, message_size) && message && trace_diff->headline.count) {
        (void)snprintf(message, message_size, "%s", ofs_text_string(&trace_diff->headline));
    }
    if (same) {
        *same = !fault->status && !trace_diff->headline.count;
    }
    ofs_trace_diff_free(trace_diff);
    return fault->status;
}

static ofs_status hold_and_compare(trace_diff *trace_diff, const ofs_compare_def *def, bool *same, char *message,
                                   size_t message_size) {
    ofs_origin_hold(&trace_diff->origins[0], trace_diff->fault);
    ofs_origin_hold(&trace_diff->origins[1], trace_diff->fault);
    origin held[2] = {trace_diff->origins[0], trace_diff->origins[1]};
    ofs_status status = compare(trace_diff, def, same, message, message_size);
    ofs_origin_release(&held[0]);
    ofs_origin_release(&held[1]);
    return status;
}

static origin file_origin(const char *path) {
    return (origin){same_name(path, "/dev/stdin") ? "standard input" : path, .path = path};
}

ofs_status ofs_traces_compare(const char *first_path, const char *second_path, const ofs_compare_def *def, bool *same,
                              char *message, size_t message_size) {
    fault fault = {0};
    if (!first_path || !second_path) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "a comparison needs two paths");
    }
    trace_diff trace_diff = {{file_origin(first_path), file_origin(second_path)}, .fault = &fault};
    return hold_and_compare(&trace_diff, def, same, message, message_size);
}

ofs_status ofs_scenarios_compare(const ofs_scenario_def *first, const ofs_scenario_def *second,
                                 const ofs_compare_def *def, bool *same, char *message, size_t message_size) {
    fault fault = {0};
    trace_diff trace_diff = {{{"the first run", .source = ofs_scenario_source(first)},
                              {"the second run", .source = ofs_scenario_source(second)}},
                             .fault = &fault};
    ofs_profile profiles[2] = {0};
    for (size_t side = 0; side < 2 && !fault.status; side++) {
        ofs_scenario *scenario = ofs_scenario_open_unbuilt(side ? second : first, &fault);
        if (scenario) {
            const tolerance_list *own = &checks_of(scenario)->tolerances;
            ofs_tolerances_add(&trace_diff.tolerances, own->items, side ? 0 : own->count, &fault);
            profiles[side] = scenario->def.profile;
            trace_diff.is_of_script = scenario->has_script;
        }
        ofs_scenario_destroy(scenario);
    }
    for (size_t side = 0; side < 2 && profiles[0] != profiles[1]; side++) {
        trace_diff.origins[side].label = ofs_profile_name(profiles[side]);
    }
    return hold_and_compare(&trace_diff, def, same, message, message_size);
}
