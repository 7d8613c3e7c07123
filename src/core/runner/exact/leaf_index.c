#include "runner/exact/leaf_index.h"

void ofs_index_leaves(ofs_world *world, node_id id) {
    exact_node *self = exact_node_at(world, id);
    if (self->indexed) {
        return;
    }
    exact_extras *extras = ofs_exact_extras_to_write(world, id);
    extras->leaf_index = self->extras ? take_or_halt(world, sizeof(leaf_index)) : 0;
    if (!extras->leaf_index) {
        return;
    }
    self->indexed = true;
    leaf_index *index = leaf_index_of(world, self);
    *index = (leaf_index){0};
    for (pool_ref ref = self->leaves; ref; ref = leaf_at(world, ref)->older) {
        index->move_count += leaf_at(world, ref)->channels == CHANNEL_POSITION;
    }
}

void ofs_index_linked_leaf(const ofs_world *world, const exact_node *target, const leaf *fresh) {
    leaf_index *index = leaf_index_of(world, target);
    index->move_count += fresh->channels == CHANNEL_POSITION;
    for (unsigned left = fresh->newer ? fresh->channels : 0; left; left &= left - 1) {
        index->without[__builtin_ctz(left)] = (leaf_range){0};
        index->overridden_downwards &= (channel_mask)~lowest_channel(left);
    }
}

static void step_past(const ofs_world *world, pool_ref *ref, const leaf *gone) {
    if (*ref && leaf_at(world, *ref) == gone) {
        *ref = gone->older;
    }
}

void ofs_index_unlinked_leaf(const ofs_world *world, const exact_node *target, const leaf *gone) {
    leaf_index *index = leaf_index_of(world, target);
    index->move_count -= gone->channels == CHANNEL_POSITION;
    for (int bit = 0; bit < CHANNEL_COUNT; bit++) {
        step_past(world, &index->without[bit].first, gone);
        step_past(world, &index->without[bit].end, gone);
    }
}

pool_ref ofs_newest_leaf(ofs_world *world, const exact_node *target, unsigned channel) {
    leaf_range *known = &leaf_index_of(world, target)->without[__builtin_ctz(channel)];
    bool skipped = false;
    uint32_t visited = 0;
    pool_ref ref = target->leaves;
    for (; ref && !(leaf_at(world, ref)->channels & channel); visited++) {
        const bool skips = !skipped && ref == known->first;
        ref = skips ? known->end : leaf_at(world, ref)->older;
        skipped |= skips;
    }
    count_turns(world, visited);
    if (skipped || visited > FEW_LEAVES) {
        *known = (leaf_range){target->leaves, ref};
    }
    return ref;
}
