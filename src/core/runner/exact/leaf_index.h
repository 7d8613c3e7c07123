// A node with many leaves gets an index of them, so that a change to one channel need not go through the leaves of all
// the others.
#ifndef OFS_EXACT_LEAF_INDEX_H
#define OFS_EXACT_LEAF_INDEX_H

#include "runner/exact/instance.h"

enum {
    FEW_LEAVES = 16,
};

// The leaves from `first` up to, but not including, `end`.
typedef struct leaf_range {
    pool_ref first, end;
} leaf_range;

typedef struct leaf_index {
    leaf_range without[CHANNEL_COUNT]; // A search for that channel can skip these.
    uint32_t move_count;
    // If a leaf is overridden on one of these channels, so is every older leaf of that channel.
    channel_mask overridden_downwards;
} leaf_index;

// Gives the node an index, which it keeps for life.
void ofs_index_leaves(ofs_world *world, node_id id);
void ofs_index_linked_leaf(const ofs_world *world, const exact_node *target, const leaf *fresh);
void ofs_index_unlinked_leaf(const ofs_world *world, const exact_node *target, const leaf *gone);
// The newest leaf that writes the channel, which is one bit; or 0. The node must have an index.
pool_ref ofs_newest_leaf(ofs_world *world, const exact_node *target, unsigned channel);

static inline leaf_index *leaf_index_of(const ofs_world *world, const exact_node *self) {
    return pool_at(&world->pool, exact_extras_of(world, self)->leaf_index);
}

// Going through all the leaves of such a node at each change to one of them would take quadratic time.
static inline bool has_many_leaves(const ofs_world *world, const exact_node *self) {
    pool_ref ref = self->leaves;
    for (int i = 0; i < FEW_LEAVES && ref; i++) {
        ref = leaf_at(world, ref)->older;
    }
    return ref != 0;
}

static inline unsigned lowest_channel(unsigned channels) {
    return channels & (0 - channels);
}

#endif
