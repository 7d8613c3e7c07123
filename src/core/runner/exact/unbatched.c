// Deciding which tracks a node has.
#include "runner/exact/leaves.h"
#include "runner/exact/tracks.h"

void ofs_crowd_node(ofs_world *world, node_id id) {
    node *node = node_at(world, id);
    for (pool_ref ref = node->leaves; ref && !node->crowded; ref = leaf_at(world, ref)->next) {
        leaf *leaf = leaf_at(world, ref);
        if (leaf->track) {
            ofs_drop_track(world, leaf->track);
        }
        leaf->held = 0;
    }
    node->crowded = true;
}

static void list_as_holding(ofs_world *world, node_id id) {
    node_extras *extras = ofs_extras_to_write(world, id);
    if (!extras->holds_listed && !ARRAY_PUSH(&world->def.allocator, world->exact->holding, id)) {
        ofs_halt_for_memory(world);
    }
    extras->holds_listed = true;
}

static void track_each(ofs_world *world, node_id id) {
    for (pool_ref ref = node_at(world, id)->leaves; ref; ref = leaf_at(world, ref)->next) {
        const leaf *leaf = leaf_at(world, ref);
        const instance *instance = instance_at(world, leaf->instance);
        if (instance_ticks(instance)) {
            ofs_track_leaf(world, ref, id, leaf_window(world, instance, leaf->op));
        }
    }
}

void ofs_retrack_node(ofs_world *world, node_id id) {
    ofs_crowd_node(world, id);
    node *node = node_at(world, id);
    unsigned animated = 0;
    bool crowded = false;
    bool ticks = false;
    uint32_t count = 0;
    for (pool_ref ref = node->leaves; ref; ref = leaf_at(world, ref)->next, count++) {
        const leaf *leaf = leaf_at(world, ref);
        crowded |= (animated & leaf->op->action->channels) || leaf->held || leaf->op->code == OP_REWIND_NODE;
        animated |= leaf->op->action->channels;
        if (instance_ticks(instance_at(world, leaf->instance))) {
            ticks = true;
            if (leaf->held) {
                list_as_holding(world, id);
            }
        }
    }
    spend_on_leaves(world, count);
    node->animated = (channel_mask)animated;
    node->crowded = crowded;
    if (crowded && ticks) {
        ofs_track_crowd(world, id);
        return;
    }
    if (extras_of(world, node)->crowd_track) {
        ofs_drop_track(world, extras_of(world, node)->crowd_track);
        ofs_extras_to_write(world, id)->crowd_track = 0;
    }
    if (!crowded) {
        track_each(world, id);
    }
}

void ofs_release_holds(ofs_world *world) {
    index_array *holding = &world->exact->holding;
    while (holding->count) {
        node_id id = holding->items[--holding->count];
        const node *node = node_at(world, id);
        if (!extras_of(world, node)->holds_listed) {
            continue; // Its slot has gone to another node.
        }
        ofs_extras_to_write(world, id)->holds_listed = false;
        for (pool_ref ref = node->leaves; ref && node->crowded; ref = leaf_at(world, ref)->next) {
            leaf *leaf = leaf_at(world, ref);
            leaf->held = instance_ticks(instance_at(world, leaf->instance)) ? 0 : leaf->held;
        }
        ofs_retrack_node(world, id);
    }
}
