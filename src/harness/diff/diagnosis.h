// Explaining a difference that a thorough trace diff has found. Each part reads the traces again if it needs to.
#ifndef OFS_HARNESS_DIAGNOSIS_H
#define OFS_HARNESS_DIAGNOSIS_H

#include "diff/notes.h"
#include "diff/trace_diff.h"

// diagnosis.c. The headline, then all of the parts below.
bool ofs_diagnose(trace_diff *trace_diff, notes *notes);

// excerpt.c. A table of both values in the ticks around the first difference.
bool ofs_note_excerpt(trace_diff *trace_diff, notes *notes);

// shift.c. Says if one trace is the other at another time, and returns whether it did.
bool ofs_note_shift(trace_diff *trace_diff, notes *notes);

// clues.c. The first events that differ, if they are near the first difference; and when its value comes to rest.
void ofs_note_first_events(trace_diff *trace_diff, notes *notes);
void ofs_note_rest(const trace_diff *trace_diff, notes *notes);

// rename.c. The nodes that seem to have only another name.
void ofs_note_renamings(const trace_diff *trace_diff, notes *notes);

// spread.c. Whether it may all be rounding; and what else differs, for how long and by how much.
void ofs_note_size(const trace_diff *trace_diff, notes *notes);
void ofs_note_spread(const trace_diff *trace_diff, notes *notes);

#endif
