// What goes wrong in a Studio file once it is shipped.
#ifndef OFS_HARNESS_STUDIO_LINT_H
#define OFS_HARNESS_STUDIO_LINT_H

#include "studio/resources.h"

typedef struct lint_def {
    const char *path;
    const char *root;    // The folder at which the file's paths start. NULL looks for it.
    const char *source;  // The .csd of a .csb, if none is found where the editor keeps it. It may be NULL.
    ofs_note_fn *report; // Hears a line for each problem, and lines that start with a space: details and remarks.
    void *context;
} lint_def;

// False, with a fault, if the file cannot be read.
bool ofs_studio_lint(const lint_def *def, fault *fault);

// The rest is shared by lint.c, lint_resources.c and lint_events.c.

typedef struct linter {
    const lint_def *def;
    const studio_file *file;
    const char *root; // Empty, or with a slash at its end.
    folder_cache folders;
    fault *fault;
} linter;

PRINTF_LIKE(2) void ofs_lint_report(linter *linter, const char *format, ...);

// Whether a file's nested file is there in any letter case. If so, its path below the root is added to `found`.
bool ofs_lint_find_nested(linter *linter, const studio_file *outer, const char *path, text *found);

void ofs_lint_resources(linter *linter);
void ofs_lint_events(linter *linter);

#endif
