#include "exact/prefetch.h"

#include "exact/tracks.h"
#include "scene/store.h"

enum {
    USUAL_SLOTS = 3,
};

static void prefetch_around(const ofs_world *world, const strand *strand) {
    prefetch_range(node_at(world, strand->target), offsetof(node, first_child));
    for (const op *op = strand->next_op; op->code == OP_END && op->time == strand->next_op->time; op++) {
        uint32_t track = strand->slots[op->slot].track;
        // The node may be crowded, and then that is a mask of channels, which is too small to be a track.
        if (track >> CHANNEL_COUNT) {
            ofs_prefetch_track(world, track);
        }
        if (op->action->property < COLUMN_COUNT) {
            prefetch(column_at(world, op->action->property, strand->target));
        }
    }
}

// The processor fetches neighbours by itself.
static bool is_contiguous(const chain *chain) {
    heap_ref first = chain->alarms[chain->first];
    heap_ref last = chain->alarms[chain->count - 1];
    size_t apart = (first < last ? last - first : first - last) * (size_t)HEAP_GRAIN;
    return apart < (size_t)(chain->count - chain->first) * (sizeof(strand) + USUAL_SLOTS * sizeof(leaf));
}

void ofs_prefetch_chain(const ofs_world *world, const chain *chain) {
    if (is_contiguous(chain)) {
        return;
    }
    for (uint32_t i = chain->first; i < chain->count; i++) {
        if (chain->alarms[i]) {
            prefetch_range(alarm_at(world, chain->alarms[i]), sizeof(strand) + USUAL_SLOTS * sizeof(leaf));
        }
    }
    for (uint32_t i = chain->first; i < chain->count; i++) {
        if (chain->alarms[i] && alarm_at(world, chain->alarms[i])->kind == ALARM_STRAND) {
            prefetch_around(world, strand_at(world, chain->alarms[i]));
        }
    }
}
