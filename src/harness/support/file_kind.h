// Telling the kind of a file from its content: to explain a file given in the wrong place, and to overwrite none.
#ifndef OFS_HARNESS_FILE_KIND_H
#define OFS_HARNESS_FILE_KIND_H

#include "support/input.h"

// In the order in which they are tried. A page comes before the traces and pictures in it.
typedef enum file_kind {
    FILE_SNAPSHOT,
    FILE_PICTURE,
    FILE_JPEG,
    FILE_PAGE, // The viewer.
    FILE_HTML, // Any other web page.
    FILE_SVG,
    FILE_JUNIT,
    FILE_STUDIO,
    FILE_PLIST,
    FILE_XML,
    FILE_CLIENT,
    FILE_TRACE,
    FILE_LOG,
    FILE_VERDICTS,
    FILE_SCENARIO,
    FILE_COVERAGE,
    FILE_UNKNOWN,
} file_kind;

file_kind ofs_kind_of_bytes(span bytes);

// It reads the start of an ordinary file. Anything else, such as a pipe, is not opened and is FILE_UNKNOWN.
file_kind ofs_kind_of_file(const char *path);

const char *ofs_kind_noun(file_kind kind);   // Such as "a trace".
const char *ofs_kind_suffix(file_kind kind); // Such as ".jsonl".

// Whether a file of that kind may be written to the path. It may replace an empty file, one of its own kind, or one of
// no known kind that has its suffix (or, for a trace, snapshot or log, no suffix). Almost any text is HTML, so a page
// replaces no file of unknown kind. Otherwise this is false, with a fault.
bool ofs_check_overwrite(const char *path, file_kind kind, fault *fault);

// Call it after a reader has refused the bytes. If they are plainly of another kind than `wanted`, it puts that in
// place of the fault, and returns true. `name` may be NULL.
bool ofs_blame_file_kind(fault *fault, const char *name, span bytes, file_kind wanted);

#endif
