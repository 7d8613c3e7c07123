// Which tolerance holds for a field.
#ifndef OFS_HARNESS_TOLERANCE_H
#define OFS_HARNESS_TOLERANCE_H

#include "diff/value.h"

#include <offstage/compare.h>

typedef VECTOR_OF(ofs_tolerance) tolerance_list;

// Starts as all zeros, which allows nothing. It keeps copies of the names.
typedef struct tolerances {
    tolerance_list list;
    tolerance fields[FIELD_COUNT];
} tolerances;

// Later entries win. False after a fault.
bool ofs_tolerances_add(tolerances *tolerances, const ofs_tolerance *items, size_t count, fault *fault);
void ofs_tolerances_free(tolerances *tolerances);

// Refuses a name that only a host's trace could have.
bool ofs_tolerances_check_names(const tolerances *tolerances, fault *fault);

// Adds why no number of a scenario's trace has that name, and nothing if one does.
void ofs_describe_bad_tolerance_name(text *text, const char *name);

// For a key of an event, or a field of a host's own.
tolerance ofs_key_tolerance(const tolerances *tolerances, const char *key);
tolerance_fn ofs_tolerance_of_key; // Its context is the tolerances.

// The fields from which one is computed, in the node or in its ancestors.
field_set ofs_sources_of_field(size_t field);

#endif
