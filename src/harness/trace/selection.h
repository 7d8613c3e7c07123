// The part of a run that a trace records. A scenario's "record" and a trace's header spell it with the same keys.
#ifndef OFS_HARNESS_SELECTION_H
#define OFS_HARNESS_SELECTION_H

#include "support/name_set.h"
#include "trace/events.h"

// All zeros selects everything. The names point into the document that it was read from.
typedef struct selection {
    bool chooses_nodes, chooses_fields, omits_events;
    bool has_extra_events;
    bool is_from_record; // Not from a recorder that has no other fields to give.
    name_set nodes;
    field_set fields;
    name_set own_fields;
    uint64_t every;
} selection;

// Reads a "record" object, which may be NULL. `nodes` are those that it may name; NULL allows any. A host may name
// fields of its own. Free it even if this fails.
bool ofs_selection_read(const document *document, const cJSON *object, const name_set *nodes, bool of_host,
                        selection *selection);

// The same for a header, which has other keys too.
bool ofs_selection_read_header(const document *document, bool of_host, selection *selection);

void ofs_selection_free(selection *selection);

// Adds its keys to a header, each after a comma.
void ofs_selection_write(text *text, const selection *selection);

bool ofs_selections_are_equal(const selection *a, const selection *b);

static inline bool selects_everything(const selection *selection) {
    return !selection->chooses_nodes && !selection->chooses_fields && !selection->omits_events && selection->every <= 1;
}

static inline field_set selected_fields(const selection *selection) {
    return selection->chooses_fields ? selection->fields : ALL_FIELDS;
}

static inline bool selects_own_field(const selection *selection, const char *key) {
    return !selection->chooses_fields || ofs_name_set_find(&selection->own_fields, key) != NOT_FOUND;
}

static inline bool selects_node(const selection *selection, const char *name) {
    return !selection->chooses_nodes || ofs_name_set_find(&selection->nodes, name) != NOT_FOUND;
}

static inline bool selects_event(const selection *selection, const event *event) {
    return !selection->omits_events && (!event->source.is_extra || selection->has_extra_events) &&
           (!event->node || selects_node(selection, event->node));
}

// A trace also has the nodes' values at its first and last tick.
static inline bool selects_tick(const selection *selection, uint64_t tick) {
    return selection->every <= 1 || tick % selection->every == 0;
}

#endif
