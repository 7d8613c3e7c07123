// A host action is a leaf that writes nothing. Once a tick the host hears how far it has got.
#include "action/host.h"
#include "runner/exact/leaves.h"

static bool wants_update(const ofs_world *world, pool_ref ref) {
    const leaf *self = leaf_at(world, ref);
    return self->op->action->kind == KIND_HOST && instance_ticks(instance_at(world, self->instance));
}

// An earlier update may have stopped it.
static bool is_still_running(const ofs_world *world, host_leaf found) {
    pool_ref ref = node_at(world, found.node)->leaves;
    while (ref && ref != found.leaf) {
        ref = leaf_at(world, ref)->next;
    }
    return ref && wants_update(world, ref);
}

// An endless action captures nothing, so `from` keeps the time of its last update, as a sum of three floats.
static double seconds_since_update(const ofs_world *world, leaf *self) {
    double now =
        (double)(clock_inner_at(&instance_at(world, self->instance)->clock, world->exact->now) - self->op->time);
    double before = (double)self->from[0] + self->from[1] + self->from[2];
    double rest = now;
    for (size_t i = 0; i < COUNT_OF(self->from); i++) {
        self->from[i] = (float)rest;
        rest -= self->from[i];
    }
    return (now - before) / OFS_FLICKS_PER_SECOND;
}

static int compare_starts(const ofs_world *world, host_leaf a, host_leaf b) {
    uint64_t first = wakeup_at(world, leaf_at(world, a.leaf)->instance)->order;
    uint64_t second = wakeup_at(world, leaf_at(world, b.leaf)->instance)->order;
    return (first > second) - (first < second);
}

// By node, and on a node in the order in which their actions were started.
static void find_host_leaves(ofs_world *world, node_id id) {
    exact_state *exact = world->exact;
    uint32_t first = exact->host_leaves.count;
    for (pool_ref ref = node_at(world, id)->leaves; ref; ref = leaf_at(world, ref)->next) {
        const host_leaf found = {id, ref};
        if (!wants_update(world, ref)) {
            continue;
        }
        if (!ARRAY_PUSH(&world->def.allocator, exact->host_leaves, found)) {
            ofs_halt_for_memory(world);
            return;
        }
        host_leaf *items = exact->host_leaves.items;
        for (uint32_t i = exact->host_leaves.count - 1; i > first && compare_starts(world, found, items[i - 1]) <= 0;
             i--) {
            items[i] = items[i - 1];
            items[i - 1] = found;
        }
    }
}

void ofs_update_host_leaves(ofs_world *world) {
    exact_state *exact = world->exact;
    exact->host_leaves.count = 0;
    count_turns(world, world->nodes->count / 4);
    for (node_id id = 1; id < world->nodes->count; id++) {
        if (node_at(world, id)->leaves) {
            find_host_leaves(world, id);
        }
    }
    for (uint32_t i = 0; i < exact->host_leaves.count && !world->halted; i++) {
        const host_leaf found = exact->host_leaves.items[i];
        if (is_still_running(world, found)) {
            leaf *self = leaf_at(world, found.leaf);
            bool endless = self->op->action->spec.type == ACTION_HOST_ENDLESS;
            ofs_call_host_action(world, self->op->action, found.node, HOST_UPDATE,
                                 endless ? 0 : ofs_leaf_progress(world, self),
                                 endless ? seconds_since_update(world, self) : 0);
        }
    }
}
