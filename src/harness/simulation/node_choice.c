#include "simulation/node_choice.h"

#include <stdlib.h>

static bool is_in_subtree(const selection *selection, const recorder *recorder, size_t number) {
    const record *record = present_record(recorder, number);
    while (record && !ofs_is_subtree_root(selection, name_of_number(recorder->table, number))) {
        number = record->parent_number;
        record = present_record(recorder, number);
    }
    return record != NULL;
}

static void note_used_entries(node_choice *choice, const char *name, fault *fault) {
    const selection *selection = choice->selection;
    size_t entry = ofs_name_set_find(&selection->nodes, name);
    bool enough =
        entry == NOT_FOUND || ofs_name_set_include(&choice->used_entries, selection->nodes.names.items[entry]);
    for (size_t i = 0; i < selection->patterns.count; i++) {
        const node_pattern *pattern = &selection->patterns.items[i];
        enough &= !ofs_pattern_fits(pattern, name) || ofs_name_set_include(&choice->used_entries, pattern->written);
    }
    if (!enough) {
        ofs_fault_of_memory(fault);
    }
}

static bool choose(node_choice *choice, const recorder *recorder, size_t number) {
    const selection *selection = choice->selection;
    const char *name = name_of_number(recorder->table, number);
    bool is_chosen = ofs_selects_node(selection, name);
    if (is_chosen) {
        note_used_entries(choice, name, recorder->fault);
    }
    if (selection->has_subtrees) {
        is_chosen = is_chosen || ofs_name_set_find(&choice->in_subtrees.set, name) != NOT_FOUND ||
                    is_in_subtree(selection, recorder, number);
        if (is_chosen) {
            ofs_share_name(&choice->in_subtrees, name, recorder->fault);
        }
    }
    choice->is_chosen.items[number] = is_chosen;
    return is_chosen;
}

bool ofs_node_choice_update(node_choice *choice, const recorder *recorder, bool *has_grown) {
    if (!choice->selection->chooses_nodes) {
        return true;
    }
    while (choice->is_chosen.count < recorder->nodes.count) {
        if (!VECTOR_ADD(choice->is_chosen, false)) {
            return false;
        }
    }
    for (size_t i = 0; i < recorder->visited.count; i++) {
        size_t number = recorder->visited.items[i];
        const recorded_node *node = &recorder->nodes.items[number];
        if (node->presence == NODE_ARRIVED) {
            choose(choice, recorder, number);
        } else if ((node->changes & FIELD_BIT(FIELD_PARENT)) && !choice->is_chosen.items[number]) {
            *has_grown |= choose(choice, recorder, number); // It has brought its children with it.
        }
    }
    for (size_t number = 0; *has_grown && number < recorder->nodes.count; number++) {
        if (present_record(recorder, number)) {
            choose(choice, recorder, number);
        } else if (!recorder->is_visited.items[number]) {
            choice->is_chosen.items[number] = false;
        }
    }
    return !recorder->fault->status;
}

bool ofs_node_choice_has(const node_choice *choice, size_t number) {
    if (number == TRANSITION_NUMBER || !choice->selection->chooses_nodes) {
        return ofs_selects_node(choice->selection, TRANSITION_NAME);
    }
    return number < choice->is_chosen.count && choice->is_chosen.items[number];
}

bool ofs_node_choice_filter(node_choice *choice, const event_list **events) {
    if (!choice->selection->has_subtrees) {
        return true;
    }
    choice->events.count = 0;
    for (size_t i = 0; i < (*events)->count; i++) {
        const event *event = &(*events)->items[i];
        bool is_chosen = !event->node || ofs_name_set_find(&choice->in_subtrees.set, event->node) != NOT_FOUND;
        if (is_chosen && !VECTOR_ADD(choice->events, *event)) {
            return false;
        }
    }
    *events = &choice->events;
    return true;
}

void ofs_node_choice_free(node_choice *choice) {
    free(choice->is_chosen.items);
    ofs_shared_names_free(&choice->in_subtrees);
    ofs_name_set_free(&choice->used_entries);
    ofs_event_list_free(&choice->events);
}
