// Where the bytes of a trace go: to a function of the caller's, to a file that is replaced whole, or to both.
#ifndef OFS_HARNESS_TRACE_OUTPUT_H
#define OFS_HARNESS_TRACE_OUTPUT_H

#include "support/output.h"

#include <offstage/trace.h>

enum {
    PIECE_SIZE = 65536, // About how much is gathered before it is handed over.
};

typedef struct trace_output {
    ofs_write_fn *write;
    void *context;
    output output;
    bool is_broken;
} trace_output;

// `write` or `path` may be NULL. Close it even if this fails.
bool ofs_trace_output_open(trace_output *trace_output, ofs_write_fn *write, void *context, const char *path,
                           fault *fault);

ofs_write_fn ofs_write_to_file; // Its context is a FILE.

// Hands the text over and empties it. A trace output that has refused a piece gets no more.
void ofs_trace_output_drain(trace_output *trace_output, text *text);

// Keeps the file only if there has been no fault.
bool ofs_trace_output_close(trace_output *trace_output);

#endif
