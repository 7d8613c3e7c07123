// The order of listeners: fixed priorities from the lowest, and nodes from the front of the drawing to its back.
#include "game/event.h"
#include "game/scene.h"

#include <stdlib.h>

typedef struct sort_entry {
    double first_key, second_key;
    size_t place; // Keeps equals in their order.
    cc_listener *listener;
} sort_entry;

static int compare_entries(const void *left, const void *right) {
    const sort_entry *a = left;
    const sort_entry *b = right;
    if (a->first_key != b->first_key) {
        return a->first_key < b->first_key ? -1 : 1;
    }
    if (a->second_key != b->second_key) {
        return a->second_key < b->second_key ? -1 : 1;
    }
    return a->place < b->place ? -1 : 1;
}

static sort_entry entry_for(cc_listener *listener, size_t place) {
    const cc_node *node = listener->node;
    if (!node) {
        return (sort_entry){listener->priority, 0, place, listener};
    }
    if (!node->touch_priority) {
        return (sort_entry){INFINITY, 0, place, listener};
    }
    return (sort_entry){isnan(node->global_z) ? 0 : -node->global_z, -(double)node->touch_priority, place, listener};
}

static void sort_list(game *game, listener_list *list) {
    sort_entry *entries = list->count ? malloc(list->count * sizeof *entries) : NULL;
    if (!list->count || !ofs_game_allocated(game, entries != NULL)) {
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        entries[i] = entry_for(list->items[i], i);
    }
    qsort(entries, list->count, sizeof *entries, compare_entries);
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = entries[i].listener;
    }
    game->work += 2 * list->count;
    free(entries);
}

// As in the engine, this sorts the children of hidden nodes too, and does not reach a widget's inner parts.
static void number_in_drawn_order(cc_node *node, uint32_t *count) {
    ofs_node_sort_children(world_of(node), CLASS_FUNCTION(node->ref.kind, container)(node)->handle);
    cc_node *child = ofs_cc_node_first_child(node);
    for (; child && node->listeners.count && ofs_cc_node_state(child).z_order < 0;
         child = ofs_cc_node_next_child(child)) {
        number_in_drawn_order(child, count);
    }
    node->touch_priority = ++*count;
    for (; child; child = ofs_cc_node_next_child(child)) {
        number_in_drawn_order(child, count);
    }
}

void ofs_dispatcher_sort(game *game, size_t group) {
    listener_group *lists = &game->dispatcher->groups.items[group];
    if (lists->fixed_unsorted) {
        sort_list(game, &lists->fixed);
        lists->fixed_unsorted = false;
    }
    cc_node *scene = lists->nodes_unsorted && lists->of_nodes.count ? ofs_shown_scenes(game).current : NULL;
    if (scene) {
        for (size_t i = 0; i < lists->of_nodes.count; i++) {
            if (lists->of_nodes.items[i]->node) {
                lists->of_nodes.items[i]->node->touch_priority = 0;
            }
        }
        uint32_t count = 0;
        number_in_drawn_order(scene, &count);
        sort_list(game, &lists->of_nodes);
        lists->nodes_unsorted = false;
    }
}
