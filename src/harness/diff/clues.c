// What the trace diff has picked up on its way that may explain the first difference.
#include "diff/diagnosis.h"

enum {
    SOON = 5, // Ticks. Events that differ later than this are more likely a result than a cause.
};

void ofs_note_first_events(trace_diff *trace_diff, notes *notes) {
    if (!trace_diff->events.differ || trace_diff->first.field == SUBJECT_EVENTS ||
        trace_diff->events.first_tick > trace_diff->first_tick + SOON) {
        return;
    }
    ofs_text_format(ofs_note_begin(notes, "event"), "the first that differs is in tick %llu",
                    (unsigned long long)trace_diff->events.first_tick);
    ofs_note_end(notes);
    const size_t widths[2] = {ofs_text_width(trace_diff->origins[0].label),
                              ofs_text_width(trace_diff->origins[1].label)};
    for (size_t side = 0; side < 2; side++) {
        text *line = ofs_note_begin(notes, "");
        text_add(line, "- ");
        ofs_text_add_padded(line, trace_diff->origins[side].label, widths[widths[1] > widths[0]] + 2);
        text *event = &trace_diff->events.first[side];
        text_add(line, event->count ? ofs_text_string(event) : "none");
        line->failed |= event->failed;
        ofs_note_end(notes);
    }
}

static bool is_at_rest(const trace_diff *trace_diff, const final_value *rest) {
    return rest->tick < trace_diff->last_common_tick;
}

static void describe_rest(text *line, const trace_diff *trace_diff, const divergence *divergence, size_t side) {
    const final_value *rest = &divergence->finals[side];
    if (!is_at_rest(trace_diff, rest)) {
        text_add(line, "still changes in the last tick");
        return;
    }
    bool has_moved = rest->tick > divergence->first_tick;
    text_add(line, has_moved ? "reaches " : "stays at ");
    ofs_value_describe(line, &rest->value);
    if (has_moved) {
        ofs_text_format(line, " %s tick %llu", ofs_pair_step(&trace_diff->pair) > 1 ? "by" : "at",
                        (unsigned long long)rest->tick);
    }
}

void ofs_note_rest(const trace_diff *trace_diff, notes *notes) {
    const divergence *divergence = trace_diff->first.field <= SUBJECT_OWN ? &trace_diff->divergences.items[0] : NULL;
    if (!divergence || !divergence->exceeds_rounding || divergence->subject.field == FIELD_WORLD) {
        return;
    }
    const final_value *rests = divergence->finals;
    if (!is_numeric(&rests[0].value) || !is_numeric(&rests[1].value) ||
        (rests[0].tick == divergence->first_tick && rests[1].tick == divergence->first_tick) ||
        (!is_at_rest(trace_diff, &rests[0]) && !is_at_rest(trace_diff, &rests[1]))) {
        return;
    }
    text *line = ofs_note_begin(notes, "rest");
    ofs_describe_subject(line, trace_diff, divergence->subject);
    text_add(line, " ");
    describe_rest(line, trace_diff, divergence, 0);
    bool same_value = ofs_value_gap(&rests[0].value, &rests[1].value) == 0;
    if (same_value && rests[0].tick == rests[1].tick) {
        text_add(line, " in both: only the way there differs");
    } else {
        ofs_text_format(line, " in %s, but ", trace_diff->origins[0].label);
        describe_rest(line, trace_diff, divergence, 1);
        ofs_text_format(line, " in %s", trace_diff->origins[1].label);
    }
    ofs_note_end(notes);
}
