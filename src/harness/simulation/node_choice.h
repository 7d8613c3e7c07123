// Which of a simulation's nodes a selection takes. A node that has once been in a chosen subtree stays chosen.
#ifndef OFS_HARNESS_NODE_CHOICE_H
#define OFS_HARNESS_NODE_CHOICE_H

#include "trace/recorder.h"
#include "trace/selection.h"

// Set `selection`, and leave the rest zero.
typedef struct node_choice {
    const selection *selection;
    VECTOR_OF(bool) is_chosen; // By number.
    shared_names in_subtrees;  // The names of the chosen nodes, if the selection has subtrees.
    name_set used_entries;     // Those of the selection's "nodes" that have fitted a node.
    event_list events;
} node_choice;

// Call it after each update of the recorder. `*has_grown` is set if it has chosen a node that the recorder did not
// visit. False when memory runs out.
bool ofs_node_choice_update(node_choice *choice, const recorder *recorder, bool *has_grown);

bool ofs_node_choice_has(const node_choice *choice, size_t number);

// May replace the list with one that lacks the events of other nodes. False when memory runs out.
bool ofs_node_choice_filter(node_choice *choice, const event_list **events);

void ofs_node_choice_free(node_choice *choice);

#endif
