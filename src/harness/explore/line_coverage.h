// The lines of Lua games that runs have reached, and LCOV of them.
#ifndef OFS_HARNESS_LINE_COVERAGE_H
#define OFS_HARNESS_LINE_COVERAGE_H

#include "platform/threads.h"
#include "support/name_set.h"

#include <offstage/script.h>

typedef VECTOR_OF(uint8_t) line_flags; // By line.

// Start with `lock` set to THREAD_LOCK_INIT, and the rest zero. Any thread may add lines.
typedef struct line_coverage {
    thread_lock lock;
    shared_names spellings;         // Paths as they were given.
    VECTOR_OF(size_t) file_numbers; // For each spelling.
    shared_names files;             // Real paths.
    VECTOR_OF(line_flags) lines;
    shared_names script_folders;
    fault fault;
} line_coverage;

void ofs_line_coverage_free(line_coverage *coverage);

// Its context is a line_coverage.
ofs_line_fn ofs_line_coverage_add;

typedef struct coverage_total {
    size_t reached, with_code;
} coverage_total;

// Reads every script in the games' folders, also those that no run loaded, and adds their LCOV to `lcov`.
coverage_total ofs_line_coverage_finish(line_coverage *coverage, const ofs_script_language *language, text *lcov);

#endif
