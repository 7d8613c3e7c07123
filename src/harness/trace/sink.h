// Where the bytes of a trace go: to a function of the caller's, to a file that is replaced whole, or to both.
#ifndef OFS_HARNESS_SINK_H
#define OFS_HARNESS_SINK_H

#include "support/output.h"

#include <offstage/trace.h>

enum {
    PIECE_SIZE = 65536, // About how much is gathered before it is handed over.
};

typedef struct sink {
    ofs_write_fn *write;
    void *context;
    output output;
    bool is_broken;
} sink;

// `write` or `path` may be NULL. Close it even if this fails.
bool ofs_sink_open(sink *sink, ofs_write_fn *write, void *context, const char *path, fault *fault);

// Hands the text over and empties it. A sink that has refused a piece gets no more.
void ofs_sink_drain(sink *sink, text *text);

// Keeps the file only if there has been no fault.
bool ofs_sink_close(sink *sink);

#endif
