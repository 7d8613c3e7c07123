// Comparing two traces by the state and the events that they describe, however they are spelled.
#ifndef OFS_HARNESS_COMPARE_H
#define OFS_HARNESS_COMPARE_H

#include "trace/reader.h"

// Describes the first difference in `difference`, which stays empty if there is none. False after a fault.
bool ofs_compare_sources(trace_source first, trace_source second, double tolerance, text *difference, fault *fault);

#endif
