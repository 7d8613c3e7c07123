// Reads a trace line by line, and folds it into the state that it describes.
#ifndef OFS_HARNESS_READER_H
#define OFS_HARNESS_READER_H

#include "trace/selection.h"

// Gives the next line, which is empty at the end. False after a fault.
typedef bool line_fn(void *source, span *line);

typedef struct trace_source {
    const char *name;  // For faults.
    const char *label; // For a difference: "the golden".
    line_fn *next_line;
    void *source;
} trace_source;

// Reads through an input, which must be open by the time that the source is used.
trace_source ofs_file_source(input *input, const char *path, const char *label);

typedef struct traced_node {
    record record;
    datum_list own;
    size_t line; // The last that mentioned it.
    bool present;
} traced_node;

// The strings in records and own fields last as long as `names`. Those of events last until the next line is applied.
typedef struct trace_reader {
    line_fn *next_line;
    void *source;
    shared_names *names;
    document document; // The line that has been read, but not applied.
    span unparsed;     // That line instead, if it may suit quick_reading.c.
    text rest_of_line;

    // A second reading, of a trace that is known to be well formed, may skip the nodes for which this is false.
    bool (*wants)(const void *context, size_t number);
    const void *wants_context;
    bool skips_world; // It may also leave that field as it was.

    cJSON *header;
    const char *profile, *host; // NULL if the header has none.
    double fps;                 // 0 if the header has none.
    uint64_t start;
    selection selection;
    field_set fields; // Those of the selection.

    uint64_t tick; // Of that line.
    bool at_end;   // It is the end line, and `tick` is the last tick.

    const char *scene;

    VECTOR_OF(traced_node) nodes; // By the number of the name.
    VECTOR_OF(size_t) mentioned;  // The nodes of the line that was applied.
    event_list events;            // The same for events,
    uint64_t hash;                // and for the hash,
    bool has_hash;                // if it has one.
    bool has_scene;               // A line has had one.
    bool is_resumed;              // The header has a `start`.
} trace_reader;

// Reads the header and the line after it. Readers that share `names` number nodes alike. Free it even if this fails.
bool ofs_reader_open(trace_reader *reader, trace_source source, shared_names *names, fault *fault);

// Applies the line that has been read if it is of that tick, and reads the next.
bool ofs_reader_advance(trace_reader *reader, uint64_t tick);

// Refuses a file that starts as Git LFS's stand-in for a file does. False after a fault.
bool ofs_refuse_lfs_pointer(fault *fault, const char *name, span start);

// The two halves of that.
bool ofs_reader_apply(trace_reader *reader);
bool ofs_reader_read_on(trace_reader *reader);

// NULL if the node is not in the trace at present.
const record *ofs_reader_record(const trace_reader *reader, size_t number);

// The fields of a host's own that are not null.
data ofs_reader_own(const trace_reader *reader, size_t number);

void ofs_reader_free(trace_reader *reader);

static inline bool ever_had_node(const trace_reader *reader, size_t node) {
    return node < reader->nodes.count && reader->nodes.items[node].line;
}

// quick_reading.c. The first says whether the line starts as most of Offstage's do. The second applies such a line,
// and is false if it has to be parsed as JSON after all.
bool ofs_quick_tick(span line, uint64_t *tick);
bool ofs_quick_apply(trace_reader *reader, span line);

// For that file. It notes that the line has the node. NULL after a fault.
traced_node *ofs_reader_mention(trace_reader *reader, const char *name);

static inline void begin_record(const trace_reader *reader, traced_node *node, bool is_present) {
    node->line = reader->document.line;
    if (!node->present) {
        node->record = ofs_default_record();
        node->own.count = 0;
    }
    node->present = is_present;
}

#endif
