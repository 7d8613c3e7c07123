// Writing a file whole or not at all, with its errors as faults.
#ifndef OFS_HARNESS_OUTPUT_H
#define OFS_HARNESS_OUTPUT_H

#include "platform/files.h"
#include "support/text.h"

typedef struct output {
    const char *path;
    replacement replacement;
    fault *fault;
} output;

// Close it even if this fails.
bool ofs_output_open(output *output, const char *path, fault *fault);

bool ofs_output_write(output *output, const char *bytes, size_t size);

// Keeps what was written only if there has been no fault.
bool ofs_output_close(output *output);

#endif
