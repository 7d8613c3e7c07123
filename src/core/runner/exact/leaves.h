// The running leaves of a node, and how they combine: moves add up, and of the others the newest wins.
//
// Usually no two leaves of a node write the same channel. Then each gets a track when it begins, and drops it when it
// ends. Otherwise the node is *overlapping*, as it also is under a rewind player, or while a value that was set
// *overrides* a leaf until the clock next moves. Any change to such a node drops all its tracks, and it gets new ones
// where the tick ends.
#ifndef OFS_EXACT_LEAVES_H
#define OFS_EXACT_LEAVES_H

#include "runner/exact/backup.h"
#include "runner/exact/leaf_index.h"

// The leaf must know its op and its slot, or be of a rewind node.
void ofs_begin_leaf(ofs_world *world, pool_ref ref);
// Leaves the node as the leaf has it at `progress`.
void ofs_end_leaf(ofs_world *world, pool_ref ref, double progress, bool finished);

// For a rewind player that runs backwards. The first undoes an end, or an undoing if `ended_at` is NULL. It puts the
// leaf under `newer`, or on top if that is 0.
void ofs_resume_leaf(ofs_world *world, pool_ref ref, pool_ref newer, const double *ended_at);
void ofs_undo_leaf(ofs_world *world, pool_ref ref, const backup *before);

// Stop all the leaves that go together, then finish: a leaf that is about to go must not show again in between.
void ofs_stop_leaf(ofs_world *world, pool_ref ref);
void ofs_finish_stopping(ofs_world *world);

// Moves the node, whatever else moves it.
void ofs_shift_node(ofs_world *world, node_id id, const double by[3]);
// The runner's `node_written`.
void ofs_exact_node_written(ofs_world *world, node_id id, unsigned channels);

// In showing.c.

double ofs_leaf_progress(const ofs_world *world, const leaf_view *leaf);
// Writes the node's values at the present instant: all of them, its position, or all but its position.
void ofs_show_leaves(ofs_world *world, node_id id);
void ofs_show_moves(ofs_world *world, node_id id);
void ofs_show_other_leaves(ofs_world *world, node_id id);
// Puts the node at its base plus `offset`.
void ofs_show_position(ofs_world *world, node_id id, const double offset[3]);
// For the only writer of its channels.
void ofs_show_lone_leaf(ofs_world *world, const leaf_view *leaf, double progress, bool finished);
// How far the running moves have taken the node.
void ofs_sum_offsets(ofs_world *world, node_id id, double sum[3]);
// Tells the listener for labelled actions of every leaf whose time runs, the oldest of each node first.
void ofs_report_running_leaves(ofs_world *world);

// In retracking.c.

// Drops the node's tracks, and lists it to get new ones.
void ofs_untrack_node(ofs_world *world, node_id id);
// The same, and works out afresh whether it is overlapping. With many leaves, that waits for the end of the tick.
void ofs_retrack_node(ofs_world *world, node_id id);
// The same, after showing the node's leaves. With many leaves, that waits until the node is read.
void ofs_leaves_changed(ofs_world *world, node_id id);
// Gives the listed nodes their tracks.
void ofs_track_listed_nodes(ofs_world *world);
// The clock is about to move: set values stop overriding the leaves that will move with it.
void ofs_end_overrides(ofs_world *world);

// In track_making.c and track_playing.c.

// For a leaf whose instance ticks. A move that adds up with others writes to `offset` in its `move_sum`; else pass 0.
void ofs_track_leaf(ofs_world *world, pool_ref ref, const leaf_view *leaf, pool_ref offset);
// Whether a move's track can write to a `move_sum`.
bool ofs_moves_in_plane(const leaf_view *leaf);
// Writes the present values of every track to its node.
void ofs_play_tracks(ofs_world *world);

// Calls the update of every host action whose time runs. In host_leaves.c.
void ofs_update_host_leaves(ofs_world *world);

// Going through a node's leaves counts 1 for each 256 against the limit of a step, and in full in ofs_world_work().
static inline void spend_on_leaves(ofs_world *world, uint32_t count) {
    count_turns(world, (uint64_t)count * TURNS_PER_UNIT_OF_WORK);
    spend_work(world, count / 256);
}

static inline double base_z_of(const ofs_world *world, const exact_node *self) {
    return self->in_depth ? ((const exact_extras *)pool_at(&world->pool, self->extras))->base_z : 0;
}

// Puts the leaf under `newer`, or on top if that is 0.
static inline void link_leaf(const ofs_world *world, exact_node *target, pool_ref ref, leaf *self, pool_ref newer) {
    pool_ref *link = newer ? &leaf_at(world, newer)->older : &target->leaves;
    self->track = 0;
    self->overridden = 0;
    self->newer = newer;
    self->older = *link;
    if (self->older) {
        leaf_at(world, self->older)->newer = ref;
    }
    *link = ref;
    target->animated |= self->channels;
    if (UNLIKELY(target->indexed)) {
        ofs_index_linked_leaf(world, target, self);
    }
}

static inline void unlink_leaf(ofs_world *world, exact_node *target, const leaf *self) {
    *(self->newer ? &leaf_at(world, self->newer)->older : &target->leaves) = self->older;
    if (self->older) {
        leaf_at(world, self->older)->newer = self->newer;
    }
    if (!target->overlapping) {
        target->animated &= (channel_mask)~self->channels;
    }
    if (UNLIKELY(target->indexed)) {
        ofs_index_unlinked_leaf(world, target, self);
    }
    if (self->track) {
        ofs_drop_track(world, &world->exact->tracks, self->track);
    }
}

// For a leaf of an op list whose instance ticks.
static inline time_window leaf_window(const ofs_world *world, const leaf_view *leaf) {
    const scaled_clock *clock = &leaf->instance->clock;
    double span = (double)own_flicks(leaf->shape, leaf->action);
    double start = (double)(clock->outer + (leaf->start - clock->inner));
    if (clock->rate != 1) {
        double before = (double)(leaf->start - clock->inner);
        double end = nearbyint((before + span) / clock->rate);
        before = nearbyint(before / clock->rate);
        span = end - before;
        start = (double)clock->outer + before;
    }
    return span > 0 ? (time_window){start, span} : (time_window){(double)world->exact->now - 1, 1};
}

// For a leaf that has just begun on a node that is not overlapping. One that ends within the tick needs no track.
static inline void track_unless_brief(ofs_world *world, const exact_node *target, pool_ref ref, const leaf_view *leaf) {
    if (!target->untracked && instance_ticks(leaf->instance) &&
        clock_outer_at(&leaf->instance->clock, flicks_add(leaf->start, own_flicks(leaf->shape, leaf->action))) >
            world->exact->horizon) {
        ofs_track_leaf(world, ref, leaf, 0);
    }
}

#endif
