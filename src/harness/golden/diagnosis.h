// Explaining a difference that a thorough survey has found. Each part reads the traces again if it needs to.
#ifndef OFS_HARNESS_DIAGNOSIS_H
#define OFS_HARNESS_DIAGNOSIS_H

#include "golden/notes.h"
#include "golden/survey.h"

// compare.c. The headline, then all of the parts below, and what wrote the value if the newer side is a scenario.
bool ofs_diagnose(survey *survey, notes *notes);

// excerpt.c. A table of both values in the ticks around the first difference.
bool ofs_note_excerpt(survey *survey, notes *notes);

// shift.c. Says if one trace is the other at another time, and returns whether it did.
bool ofs_note_shift(survey *survey, notes *notes);

// clues.c. The first events that differ, if they are near the first difference; and when its value comes to rest.
void ofs_note_first_events(survey *survey, notes *notes);
void ofs_note_rest(const survey *survey, notes *notes);

// rename.c. The nodes that seem to have only another name.
void ofs_note_renamings(const survey *survey, notes *notes);

// spread.c. Whether it may all be rounding; and what else differs, for how long and by how much.
void ofs_note_size(const survey *survey, notes *notes);
void ofs_note_spread(const survey *survey, notes *notes);

#endif
