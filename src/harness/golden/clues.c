// What the survey has picked up on its way that may explain the first difference.
#include "golden/diagnosis.h"

enum {
    SOON = 5, // Ticks. Events that differ later than this are more likely a result than a cause.
};

void ofs_note_first_events(survey *survey, notes *notes) {
    if (!survey->events.differ || survey->first.field == SUBJECT_EVENTS ||
        survey->events.first_tick > survey->first_tick + SOON) {
        return;
    }
    ofs_text_format(ofs_note_begin(notes, "event"), "the first that differs is in tick %llu",
                    (unsigned long long)survey->events.first_tick);
    ofs_note_end(notes);
    const size_t widths[2] = {ofs_text_width(survey->origins[0].label), ofs_text_width(survey->origins[1].label)};
    for (size_t side = 0; side < 2; side++) {
        text *line = ofs_note_begin(notes, "");
        text_add(line, "- ");
        ofs_text_add_padded(line, survey->origins[side].label, widths[widths[1] > widths[0]] + 2);
        text *event = &survey->events.first[side];
        text_add(line, event->count ? ofs_text_string(event) : "none");
        line->failed |= event->failed;
        ofs_note_end(notes);
    }
}

static bool is_at_rest(const survey *survey, const rest *rest) {
    return rest->tick < survey->last_common_tick;
}

static void describe_rest(text *line, const survey *survey, const rift *rift, size_t side) {
    const rest *rest = &rift->rests[side];
    if (!is_at_rest(survey, rest)) {
        text_add(line, "still changes in the last tick");
        return;
    }
    bool has_moved = rest->tick > rift->first_tick;
    text_add(line, has_moved ? "reaches " : "stays at ");
    ofs_value_describe(line, &rest->value);
    if (has_moved) {
        ofs_text_format(line, " %s tick %llu", ofs_pair_step(&survey->pair) > 1 ? "by" : "at",
                        (unsigned long long)rest->tick);
    }
}

void ofs_note_rest(const survey *survey, notes *notes) {
    const rift *rift = survey->first.field <= SUBJECT_OWN ? &survey->rifts.items[0] : NULL;
    if (!rift || !rift->exceeds_rounding || rift->subject.field == FIELD_WORLD) {
        return;
    }
    const rest *rests = rift->rests;
    if (!is_numeric(&rests[0].value) || !is_numeric(&rests[1].value) ||
        (rests[0].tick == rift->first_tick && rests[1].tick == rift->first_tick) ||
        (!is_at_rest(survey, &rests[0]) && !is_at_rest(survey, &rests[1]))) {
        return;
    }
    text *line = ofs_note_begin(notes, "rest");
    ofs_describe_subject(line, survey, rift->subject);
    text_add(line, " ");
    describe_rest(line, survey, rift, 0);
    bool same_value = ofs_value_gap(&rests[0].value, &rests[1].value) == 0;
    if (same_value && rests[0].tick == rests[1].tick) {
        text_add(line, " in both: only the way there differs");
    } else {
        ofs_text_format(line, " in %s, but ", survey->origins[0].label);
        describe_rest(line, survey, rift, 1);
        ofs_text_format(line, " in %s", survey->origins[1].label);
    }
    ofs_note_end(notes);
}
