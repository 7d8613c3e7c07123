// The parts of a trace's lines, for all who write one.
#ifndef OFS_HARNESS_LINES_H
#define OFS_HARNESS_LINES_H

#include "trace/selection.h"

typedef struct trace_header {
    const char *profile, *host; // Each may be NULL.
    double fps;                 // Or 0.
    bool is_resumed;
    uint64_t start;
    const selection *selection;
} trace_header;

// All of a tick's line but the nodes.
typedef struct tick_line {
    uint64_t tick;
    uint64_t hash;
    bool has_hash, has_scene;
    const char *scene;
    const event_list *events;
} tick_line;

void ofs_write_header(text *text, const trace_header *header);

// The nodes go between the two. A line that turns out to say nothing is taken back, to `start`.
void ofs_begin_line(text *text, const tick_line *line);
void ofs_end_line(text *text, const tick_line *line, const selection *selection, size_t start, bool has_nodes);

// The opening for the first, and a comma for each later one.
static inline void add_before_item(text *text, const char *opening, bool *has_items) {
    if (*has_items) {
        text_add(text, ",");
    } else {
        text_add(text, opening);
    }
    *has_items = true;
}

static inline void add_before_node(text *text, bool *has_nodes) {
    add_before_item(text, ",\"nodes\":{", has_nodes);
}

void ofs_write_end(text *text, uint64_t last_tick);

#endif
