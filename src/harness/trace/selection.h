// The part of a run that a trace records. A scenario's "record" and a trace's header spell it with the same keys.
#ifndef OFS_HARNESS_SELECTION_H
#define OFS_HARNESS_SELECTION_H

#include "support/name_set.h"
#include "trace/events.h"

// An entry of "nodes" that has `*` or `?`. "dialog/**" is the node "dialog" and all that are below it.
typedef struct node_pattern {
    const char *written;
    char *root; // Of a subtree; itself a pattern. Otherwise NULL.
} node_pattern;

// All zeros selects everything. The names point into the document that it was read from.
typedef struct selection {
    bool chooses_nodes, chooses_fields, omits_events;
    bool has_extra_events;
    bool is_from_record; // Not from a recorder that has no other fields to give.
    bool has_subtrees;
    name_set nodes; // As they are written, with the patterns.
    VECTOR_OF(node_pattern) patterns;
    field_set fields;
    name_set own_fields;
    name_set declared_fields;  // A host's own, even if a standard field has the same name.
    field_set replaced_fields; // Those standard fields.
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
bool ofs_selections_name_same_nodes(const selection *a, const selection *b);

// Whether an entry of "nodes" fits the name. It does not know which nodes are below the root of a subtree.
bool ofs_selects_node(const selection *selection, const char *name);
bool ofs_pattern_fits(const node_pattern *pattern, const char *name);
bool ofs_is_subtree_root(const selection *selection, const char *name);

// The standard field with that name, or NOT_FOUND if there is none or the host has declared its own.
size_t ofs_standard_field(const selection *selection, const char *name);

static inline bool selects_everything(const selection *selection) {
    return !selection->chooses_nodes && !selection->chooses_fields && !selection->omits_events && selection->every <= 1;
}

static inline field_set selected_fields(const selection *selection) {
    return (selection->chooses_fields ? selection->fields : ALL_FIELDS) & ~selection->replaced_fields;
}

static inline bool selects_own_field(const selection *selection, const char *key) {
    return !selection->chooses_fields || ofs_name_set_find(&selection->own_fields, key) != NOT_FOUND ||
           (selection->fields & GAME_FIELDS & ofs_field_bit(key));
}

// With subtrees, it is for the caller to leave out the events of other nodes.
static inline bool selects_event(const selection *selection, const event *event) {
    return !selection->omits_events && (!event->source.is_extra || selection->has_extra_events) &&
           (!event->node || !selection->chooses_nodes || selection->has_subtrees ||
            ofs_selects_node(selection, event->node));
}

// A trace also has the nodes' values at its first and last tick.
static inline bool selects_tick(const selection *selection, uint64_t tick) {
    return selection->every <= 1 || tick % selection->every == 0;
}

#endif
