#include "runner/exact/prefetch.h"

#include "runner/exact/tracks.h"
#include "scene/store.h"

enum {
    USUAL_SLOTS = 3,
};

static void prefetch_around(const ofs_world *world, const instance *instance) {
    prefetch_range(node_at(world, instance->target), offsetof(node, first_child));
    for (const op *op = instance->next_op; op->code == OP_END && op->time == instance->next_op->time; op++) {
        uint32_t track = instance->slots[op->slot].track;
        // The node may be crowded, and then that is a mask of channels, which is too small to be a track.
        if (track >> CHANNEL_COUNT) {
            ofs_prefetch_track(world, track);
        }
        if (op->action->property < COLUMN_COUNT) {
            prefetch(column_at(world, op->action->property, instance->target));
        }
    }
}

// The processor fetches neighbours by itself.
static bool is_contiguous(const chain *chain) {
    pool_ref first = chain->wakeups[chain->first];
    pool_ref last = chain->wakeups[chain->count - 1];
    size_t apart = (first < last ? last - first : first - last) * (size_t)POOL_GRAIN;
    return apart < (size_t)(chain->count - chain->first) * (sizeof(instance) + USUAL_SLOTS * sizeof(leaf));
}

void ofs_prefetch_chain(const ofs_world *world, const chain *chain) {
    if (is_contiguous(chain)) {
        return;
    }
    for (uint32_t i = chain->first; i < chain->count; i++) {
        if (chain->wakeups[i]) {
            prefetch_range(wakeup_at(world, chain->wakeups[i]), sizeof(instance) + USUAL_SLOTS * sizeof(leaf));
        }
    }
    for (uint32_t i = chain->first; i < chain->count; i++) {
        if (chain->wakeups[i] && wakeup_at(world, chain->wakeups[i])->kind == WAKEUP_INSTANCE) {
            prefetch_around(world, instance_at(world, chain->wakeups[i]));
        }
    }
}
