// Writing a trace again as Offstage would have.
#ifndef OFS_HARNESS_NORMALIZE_H
#define OFS_HARNESS_NORMALIZE_H

#include "trace/reader.h"

// Other names for some nodes.
typedef struct name_changes {
    name_set old_names;
    VECTOR_OF(const char *) new_names; // By the number of the old name.
} name_changes;

// `write` may be NULL, to check only.
bool ofs_copy_trace(trace_source source, const name_changes *changes, ofs_write_fn *write, void *context, fault *fault);

#endif
