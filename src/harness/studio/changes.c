// Finding the same node in two files, and the changes to the tree. A node is known by its action tag, which the editor
// keeps when the node is renamed or moved; failing that, by its name and its parent.
#include "studio/changes.h"

#include <stdlib.h>

void ofs_send_change(comparison *comparison) {
    const char *line = ofs_text_string(&comparison->line);
    if (comparison->line.failed) {
        ofs_fault_of_memory(comparison->fault);
    }
    if (!comparison->fault->status) {
        comparison->report(line, comparison->context);
    }
    text_clear(&comparison->line);
}

void ofs_add_node_path(text *line, const file_side *side, size_t number) {
    const listed_node *listed = &side->nodes.items[number];
    if (listed->parent != NOT_FOUND && listed->parent != 0) {
        ofs_add_node_path(line, side, listed->parent);
        text_add(line, "/");
    }
    text_add(line, *listed->node->name ? listed->node->name : "(no name)");
}

static void list_nodes(comparison *comparison, file_side *side, const studio_node *node, size_t parent) {
    size_t number = side->nodes.count;
    if (!VECTOR_ADD(side->nodes, ((listed_node){node, parent, NOT_FOUND, 0}))) {
        ofs_fault_of_memory(comparison->fault);
        return;
    }
    size_t tag = ofs_share_name(&side->tags, ofs_double_text(node->action_tag).digits, comparison->fault);
    if (tag == side->by_tag.count && !VECTOR_ADD(side->by_tag, number)) {
        ofs_fault_of_memory(comparison->fault);
    }
    for (size_t i = 0; i < node->child_count && !comparison->fault->status; i++) {
        list_nodes(comparison, side, &node->children[i], number);
    }
    side->nodes.items[number].end = side->nodes.count;
}

size_t ofs_listed_with_tag(const file_side *side, int32_t action_tag) {
    size_t tag = ofs_name_set_find(&side->tags.set, ofs_double_text(action_tag).digits);
    return tag == NOT_FOUND ? NOT_FOUND : side->by_tag.items[tag];
}

static void pair(comparison *comparison, size_t before, size_t after) {
    comparison->before.nodes.items[before].partner = after;
    comparison->after.nodes.items[after].partner = before;
}

static void pair_by_name(comparison *comparison, size_t number) {
    const listed_node *before = comparison->before.nodes.items;
    const listed_node *listed = &comparison->after.nodes.items[number];
    size_t parent = comparison->after.nodes.items[listed->parent].partner;
    for (size_t i = parent + 1; parent != NOT_FOUND && i < before[parent].end; i = before[i].end) {
        if (before[i].partner == NOT_FOUND && strcmp(before[i].node->name, listed->node->name) == 0) {
            pair(comparison, i, number);
            return;
        }
    }
}

static void pair_nodes(comparison *comparison) {
    const file_side *after = &comparison->after;
    pair(comparison, 0, 0);
    for (size_t i = 1; i < after->nodes.count; i++) {
        int32_t tag = after->nodes.items[i].node->action_tag;
        size_t before = ofs_listed_with_tag(&comparison->before, tag);
        if (before != NOT_FOUND && comparison->before.nodes.items[before].partner == NOT_FOUND) {
            pair(comparison, before, i);
        }
    }
    for (size_t i = 1; i < after->nodes.count; i++) {
        if (after->nodes.items[i].partner == NOT_FOUND) {
            pair_by_name(comparison, i);
        }
    }
}

// One line stands for a node and the descendants that came or went with it.
static void describe_unpaired(comparison *comparison, const file_side *side, const char *verb) {
    const listed_node *nodes = side->nodes.items;
    for (size_t i = 1; i < side->nodes.count; i++) {
        if (nodes[i].partner != NOT_FOUND || nodes[nodes[i].parent].partner == NOT_FOUND) {
            continue;
        }
        size_t others = 0;
        for (size_t k = i + 1; k < nodes[i].end; k++) {
            others += nodes[k].partner == NOT_FOUND;
        }
        ofs_add_node_path(&comparison->line, side, i);
        ofs_text_format(&comparison->line, ": %s (%s", verb, nodes[i].node->class_name);
        if (others) {
            ofs_text_format(&comparison->line, ", with %zu node%s inside", others, others == 1 ? "" : "s");
        }
        text_add(&comparison->line, ")");
        ofs_send_change(comparison);
    }
}

static void describe_place(comparison *comparison, size_t number) {
    const listed_node *before = comparison->before.nodes.items;
    const listed_node *after = comparison->after.nodes.items;
    size_t former_parent = before[after[number].partner].parent;
    if (number && after[after[number].parent].partner != former_parent) {
        ofs_add_node_path(&comparison->line, &comparison->after, number);
        text_add(&comparison->line, ": moved here from ");
        ofs_add_node_path(&comparison->line, &comparison->before, former_parent);
        ofs_send_change(comparison);
    }
    size_t previous = NOT_FOUND;
    for (size_t i = number + 1; i < after[number].end; i = after[i].end) {
        if (after[i].partner == NOT_FOUND || before[after[i].partner].parent != after[number].partner) {
            continue;
        }
        if (previous != NOT_FOUND && after[i].partner < after[previous].partner) {
            ofs_add_node_path(&comparison->line, &comparison->after, i);
            ofs_text_format(&comparison->line, ": the order has changed, and it now comes after %s",
                            after[previous].node->name);
            ofs_send_change(comparison);
        }
        previous = i;
    }
}

static void free_side(file_side *side) {
    free(side->nodes.items);
    free(side->by_tag.items);
    ofs_shared_names_free(&side->tags);
}

bool ofs_studio_describe_changes(const studio_file *before, const studio_file *after, const char *clip,
                                 ofs_note_fn *report, void *context, fault *fault) {
    comparison comparison = {{.file = before}, {.file = after}, clip, report, context, fault, {0}};
    list_nodes(&comparison, &comparison.before, &before->root, NOT_FOUND);
    list_nodes(&comparison, &comparison.after, &after->root, NOT_FOUND);
    if (!fault->status) {
        pair_nodes(&comparison);
        describe_unpaired(&comparison, &comparison.before, "removed");
        describe_unpaired(&comparison, &comparison.after, "added");
        for (size_t i = 0; i < comparison.after.nodes.count; i++) {
            if (comparison.after.nodes.items[i].partner != NOT_FOUND) {
                describe_place(&comparison, i);
                ofs_describe_field_changes(&comparison, i);
            }
        }
        ofs_describe_animation_changes(&comparison);
    }
    free_side(&comparison.before);
    free_side(&comparison.after);
    free(comparison.line.items);
    return !fault->status;
}
