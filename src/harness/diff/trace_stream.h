// A trace that can be read from its start as often as a diagnosis needs: a file, or a simulation that is played again.
#ifndef OFS_HARNESS_TRACE_STREAM_H
#define OFS_HARNESS_TRACE_STREAM_H

#include "simulation/tracer.h"
#include "trace/pair.h"

typedef struct origin {
    const char *label; // "the golden"
    const char *path;
    simulation_source source; // In place of a path.
    bool hashes;              // For the simulation's trace.
    FILE *copy;               // Is read in place of either.
} origin;

// Makes a copy of a simulation's trace, or of a path that can be read only once. Release it even if this fails.
bool ofs_origin_hold(origin *origin, fault *fault);
void ofs_origin_release(origin *origin);

// One reading of an origin. Starts as all zeros, and must not be moved.
typedef struct trace_stream {
    trace_source source;
    input input;
    bool borrows_file;
    simulation *simulation;
    tracer tracer;
    size_t taken; // Of the tracer's lines.
    fault *fault;
} trace_stream;

// Close it even if this fails.
bool ofs_trace_stream_open(trace_stream *trace_stream, const origin *origin, fault *fault);
void ofs_trace_stream_close(trace_stream *trace_stream);

// Two trace streams that are read in step. All starts as zeros. Close them even if this fails.
bool ofs_trace_streams_open_pair(trace_stream trace_streams[2], const origin origins[2], trace_pair *pair,
                                 fault *fault);
void ofs_trace_streams_close_pair(trace_stream trace_streams[2], trace_pair *pair);

// A trace stream with its own reader.
typedef struct cursor {
    trace_stream trace_stream;
    trace_reader reader;
} cursor;

// It starts as all zeros. Close it even if this fails.
bool ofs_cursor_open(cursor *cursor, const origin *origin, shared_names *names, fault *fault);
void ofs_cursor_close(cursor *cursor);

// The same for two.
bool ofs_cursors_open(cursor cursors[2], const origin origins[2], shared_names *names, fault *fault);
void ofs_cursors_close(cursor cursors[2]);

#endif
