#include "diff/diagnosis.h"

bool ofs_diagnose(trace_diff *trace_diff, notes *notes) {
    ofs_note(notes, "%s", ofs_text_string(&trace_diff->headline));
    if (trace_diff->depth != TRACE_DIFF_THOROUGH) {
        return true;
    }
    if (ofs_note_excerpt(trace_diff, notes) && !ofs_note_shift(trace_diff, notes)) {
        ofs_note_size(trace_diff, notes);
        ofs_note_rest(trace_diff, notes);
    }
    if (trace_diff->renumbered) {
        ofs_text_format(ofs_note_begin(notes, "numbers"),
                        "%zu other node%s only a new number; the names here are those of %s", trace_diff->renumbered,
                        trace_diff->renumbered == 1 ? " has" : "s have", trace_diff->origins[trace_diff->newer].label);
        ofs_note_end(notes);
    }
    ofs_note_renamings(trace_diff, notes);
    if (trace_diff->fault->status) {
        return false;
    }
    ofs_note_first_events(trace_diff, notes);
    ofs_note_spread(trace_diff, notes);
    return true;
}
