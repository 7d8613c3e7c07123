// Telling a person who gave one of Offstage's files in place of another.
#ifndef OFS_HARNESS_FILE_KIND_H
#define OFS_HARNESS_FILE_KIND_H

#include "support/input.h"

typedef enum file_kind {
    FILE_SNAPSHOT,
    FILE_PICTURE,
    FILE_PLIST,
    FILE_TRACE,
    FILE_LOG,
    FILE_VERDICTS,
    FILE_SCENARIO,
    FILE_UNKNOWN,
} file_kind;

// Call it after a reader has refused the bytes. If they are plainly of another kind than `wanted`, it puts that in
// place of the fault, and returns true. `name` may be NULL.
bool ofs_blame_file_kind(fault *fault, const char *name, span bytes, file_kind wanted);

#endif
