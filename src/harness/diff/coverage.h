// What the headers of two traces leave to be compared.
#ifndef OFS_HARNESS_COVERAGE_H
#define OFS_HARNESS_COVERAGE_H

#include "diff/notes.h"
#include "trace/reader.h"

// "node" or "field" if they have none in common, though one of them records some. Otherwise NULL.
const char *ofs_missing_overlap(const trace_reader sides[2]);

// Whether the golden was made with another "record" than the run.
bool ofs_is_out_of_date(const trace_reader *run, const trace_reader *golden, bool updating);

// Adds a line if the golden records less than the run.
void ofs_note_coverage(const trace_reader *run, const trace_reader *golden, notes *notes);

#endif
