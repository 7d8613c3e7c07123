// The order of children: by z, then by arrival. Sorting waits until the order is needed, so that adding stays cheap.
// Most engines sort only when they draw; `needs_draw` marks the paths on which that would change anything.
#include "scene/tree.h"

static bool comes_before(const node *a, const node *b) {
    return a->z_order != b->z_order ? a->z_order < b->z_order : a->arrival < b->arrival;
}

// Takes `count` nodes from the list at `*rest`, and returns them as a stably sorted list.
static node_id merge_sort(ofs_world *world, node_id *rest, uint32_t count) {
    if (count == 1) {
        node_id only = *rest;
        *rest = node_at(world, only)->next;
        node_at(world, only)->next = 0;
        return only;
    }
    node_id left = merge_sort(world, rest, count / 2);
    node_id right = merge_sort(world, rest, count - count / 2);
    node_id first = 0;
    node_id *tail = &first;
    while (left && right) {
        node_id *taken = comes_before(node_at(world, right), node_at(world, left)) ? &right : &left;
        *tail = *taken;
        tail = &node_at(world, *taken)->next;
        *taken = *tail;
    }
    *tail = left ? left : right;
    return first;
}

static void sort_children(ofs_world *world, node_id id) {
    node *parent = node_at(world, id);
    uint32_t count = 0;
    for (node_id child = parent->first_child; child; child = node_at(world, child)->next) {
        count++;
    }
    for (uint32_t left = count; left; left /= 4) { // Two passes of merging take about one turn for each node.
        count_turns(world, count);
    }
    node_id sorted = count ? merge_sort(world, &parent->first_child, count) : 0;
    while (sorted) {
        node_id child = sorted;
        sorted = node_at(world, child)->next;
        ofs_append_child(world, id, child);
    }
    parent->unsorted = false;
}

static void request_draw(ofs_world *world, node_id id) {
    for (; id && !node_at(world, id)->needs_draw; id = node_at(world, id)->parent) {
        node_at(world, id)->needs_draw = true;
        count_turns(world, 1);
    }
}

void ofs_note_shown(ofs_world *world, node_id id) {
    if (node_at(world, id)->needs_draw) {
        request_draw(world, node_at(world, id)->parent);
    }
}

void ofs_note_arrival(ofs_world *world, node_id id) {
    node *child = node_at(world, id);
    if (!child->parent) {
        return;
    }
    child->arrival = ++world->nodes->arrivals;
    bool forgets = world->rules->child_order == ORDER_DRAWING_FORGETS_ARRIVAL;
    bool last_and_in_place = !child->next && child->z_order >= node_at(world, child->previous)->z_order;
    if (forgets || !last_and_in_place) {
        node_at(world, child->parent)->unsorted = true;
        request_draw(world, child->parent);
    }
    child->needs_draw |= forgets;
    ofs_note_shown(world, id);
}

node_id ofs_first_child_in_order(ofs_world *world, node_id id) {
    if (node_at(world, id)->unsorted && world->rules->child_order == ORDER_ALWAYS_SORTED) {
        sort_children(world, id);
    }
    return node_at(world, id)->first_child;
}

ofs_status ofs_node_sort_children(ofs_world *world, ofs_node handle) {
    node_id id = node_to_change(world, handle);
    if (!id) {
        return refusal(world);
    }
    if (node_at(world, id)->unsorted) {
        sort_children(world, id);
    }
    return OFS_OK;
}

void ofs_draw(ofs_world *world, node_id id) {
    node *node = node_at(world, id);
    if (!node->needs_draw || !node->visible || world->rules->child_order == ORDER_ALWAYS_SORTED) {
        return;
    }
    node->needs_draw = false;
    if (node->unsorted) {
        sort_children(world, id);
    }
    uint32_t count = 0;
    for (node_id child = node->first_child; child; child = node_at(world, child)->next, count++) {
        ofs_draw(world, child);
    }
    count_turns(world, count);
    if (world->rules->child_order == ORDER_DRAWING_FORGETS_ARRIVAL) {
        node->arrival = 0;
    }
}
