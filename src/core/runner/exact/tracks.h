// Tracks: the running leaves, packed by sink and easing so that a tick evaluates them in vector batches.
#ifndef OFS_EXACT_TRACKS_H
#define OFS_EXACT_TRACKS_H

#include "runner/exact/instance.h"

// A leaf's stretch of director time.
typedef struct window {
    double start, span;
} window;

// For a leaf whose instance ticks.
static inline window leaf_window(const ofs_world *world, const instance *instance, const op *op) {
    const scaled_clock *clock = &instance->clock;
    double before = (double)(op->time - clock->inner);
    double span = (double)op->action->flicks;
    if (clock->rate != 1) {
        double end = nearbyint((before + span) / clock->rate);
        before = nearbyint(before / clock->rate);
        span = end - before;
    }
    double start =
        clock->rate == 1 ? (double)(clock->outer + (op->time - clock->inner)) : (double)clock->outer + before;
    return span > 0 ? (window){start, span} : (window){(double)world->exact->now - 1, 1};
}

// These set the leaf's `track`, or the node's `crowd_track`.
void ofs_track_leaf(ofs_world *world, pool_ref leaf_ref, node_id id, window window);
void ofs_track_crowd(ofs_world *world, node_id id);

void ofs_drop_track(ofs_world *world, uint32_t track);

void ofs_prefetch_track(const ofs_world *world, uint32_t track);

// Writes the present values of every track to its node.
void ofs_play_tracks(ofs_world *world);

#endif
