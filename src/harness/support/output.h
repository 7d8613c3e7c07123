// Writing a file whole or not at all: to a draft beside it, which then takes its name.
#ifndef OFS_HARNESS_OUTPUT_H
#define OFS_HARNESS_OUTPUT_H

#include "support/text.h"

#include <stdio.h>

typedef struct output {
    const char *path;
    char *resolved; // The path with its links followed, if the file exists.
    text draft;     // Empty for a device or a pipe, which is written in place.
    FILE *file;
    fault *fault;
} output;

// Close it even if this fails.
bool ofs_output_open(output *output, const char *path, fault *fault);

bool ofs_output_write(output *output, const char *bytes, size_t size);

// Keeps what was written only if there has been no fault.
bool ofs_output_close(output *output);

bool ofs_is_same_file(const char *first_path, const char *second_path);

#endif
