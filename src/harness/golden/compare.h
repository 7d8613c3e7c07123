// Comparing two traces by the state and the events that they describe, however they are spelled.
#ifndef OFS_HARNESS_COMPARE_H
#define OFS_HARNESS_COMPARE_H

#include "trace/reader.h"

typedef struct trace_source {
    const char *name;  // For faults.
    const char *label; // For a difference: "the golden".
    line_fn *next_line;
    void *source;
} trace_source;

// Reads through an input, which must be open by the time of the comparison.
trace_source ofs_file_source(input *input, const char *path, const char *label);

// Describes the first difference in `difference`, which stays empty if there is none. False after a fault.
bool ofs_compare_sources(trace_source first, trace_source second, double tolerance, text *difference, fault *fault);

#endif
