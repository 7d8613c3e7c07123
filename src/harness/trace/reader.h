// Reads a trace line by line, and folds it into the state that it describes.
#ifndef OFS_HARNESS_READER_H
#define OFS_HARNESS_READER_H

#include "support/name_set.h"
#include "trace/events.h"

// Gives the next line, which is empty at the end. False after a fault.
typedef bool line_fn(void *source, span *line);

// The names in two traces, numbered alike for both.
typedef struct shared_names {
    name_set set;
    VECTOR_OF(char *) copies;
} shared_names;

typedef struct traced_node {
    record record;
    size_t line; // The last that mentioned it.
    bool present;
} traced_node;

typedef struct trace_reader {
    line_fn *next_line;
    void *source;
    shared_names *names;
    document document; // The line that has been read, but not applied.

    const char *profile; // NULL if the header has none.
    double fps;          // 0 if the header has none.
    field_set fields;

    uint64_t tick; // Of that line.
    bool at_end;   // It is the end line, and `tick` is the last tick.

    const char *scene;
    VECTOR_OF(traced_node) nodes; // By the number of the name.
    VECTOR_OF(size_t) mentioned;  // The nodes of the line that was applied.
    event_list events;            // The same for events.
} trace_reader;

// Set the first three members, and the name and fault of the document. This reads the header and the line after it.
bool ofs_reader_start(trace_reader *reader);

// Applies the line that has been read if it is of that tick, and reads the next.
bool ofs_reader_advance(trace_reader *reader, uint64_t tick);

// NULL if the node is not in the trace at present.
const record *ofs_reader_record(const trace_reader *reader, size_t number);

void ofs_reader_free(trace_reader *reader);
void ofs_shared_names_free(shared_names *names);

#endif
