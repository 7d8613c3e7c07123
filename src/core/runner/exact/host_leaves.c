// A host action is a leaf that writes nothing. Once a tick the host hears how far it has got.
#include "action/host.h"
#include "runner/exact/leaves.h"

#include <stdlib.h>

static bool wants_update(const ofs_world *world, pool_ref ref) {
    if (leaf_at(world, ref)->channels) {
        return false;
    }
    const leaf_view leaf = view_leaf(world, ref);
    return leaf.shape->kind == KIND_HOST && instance_ticks(leaf.instance);
}

// An earlier update may have stopped it.
static bool is_still_running(ofs_world *world, host_leaf found) {
    pool_ref ref = world->exact->host_leaf_ended ? exact_node_at(world, found.node)->leaves : found.leaf;
    while (ref && ref != found.leaf) {
        count_turns(world, 1);
        ref = leaf_at(world, ref)->older;
    }
    return ref && wants_update(world, ref);
}

// An endless action captures nothing, so `from` keeps the time of its last update, as a sum of three floats.
static double seconds_since_update(const ofs_world *world, const leaf_view *leaf) {
    float *from = leaf->state->from;
    double now = (double)(clock_inner_at(&leaf->instance->clock, world->exact->now) - leaf->start);
    double before = (double)from[0] + from[1] + from[2];
    double rest = now;
    for (int i = 0; i < 3; i++) {
        from[i] = (float)rest;
        rest -= from[i];
    }
    return (now - before) / OFS_FLICKS_PER_SECOND;
}

static int compare_starts(const void *left, const void *right) {
    const host_leaf *a = left;
    const host_leaf *b = right;
    return a->order != b->order ? (a->order < b->order ? -1 : 1) : (a->age > b->age ? -1 : 1);
}

// By node, and on a node in the order in which their actions were started.
static void find_host_leaves(ofs_world *world, node_id id) {
    exact_state *exact = world->exact;
    uint32_t first = exact->host_leaves.count;
    uint32_t age = 0;
    for (pool_ref ref = exact_node_at(world, id)->leaves; ref; ref = leaf_at(world, ref)->older, age++) {
        if (wants_update(world, ref)) {
            const host_leaf found = {id, ref, view_leaf(world, ref).instance->wakeup.order, age};
            reserved_or_halt(world, ARRAY_PUSH(&world->def.allocator, exact->host_leaves, found));
        }
    }
    count_turns(world, age);
    if (exact->host_leaves.count > first + 1) {
        qsort(exact->host_leaves.items + first, exact->host_leaves.count - first, sizeof(host_leaf), compare_starts);
    }
}

void ofs_update_host_leaves(ofs_world *world) {
    exact_state *exact = world->exact;
    exact->host_leaves.count = 0;
    exact->host_leaf_ended = false;
    count_turns(world, world->nodes->count / 4);
    for (node_id id = 1; id < world->nodes->count; id++) {
        if (exact_node_at(world, id)->leaves) {
            find_host_leaves(world, id);
        }
    }
    for (uint32_t i = 0; i < exact->host_leaves.count && !world->halted; i++) {
        const host_leaf found = exact->host_leaves.items[i];
        if (is_still_running(world, found)) {
            const leaf_view leaf = view_leaf(world, found.leaf);
            bool endless = leaf.shape->type == ACTION_HOST_ENDLESS;
            ofs_call_host_action(world, leaf.action, found.node, HOST_UPDATE,
                                 endless ? 0 : ofs_leaf_progress(world, &leaf),
                                 endless ? seconds_since_update(world, &leaf) : 0);
        }
    }
}
