// The running leaves of a node, and how they combine: movers add up, and of the others the newest wins.
//
// While no two leaves write the same channel, each has a track of its own. Otherwise the node is *crowded*, as it also
// is under a rewind player or while a set value is held: then one track evaluates all its leaves singly, to the same
// bits.
#ifndef OFS_EXACT_LEAVES_H
#define OFS_EXACT_LEAVES_H

#include "runner/exact/backup.h"
#include "runner/exact/tracks.h"
#include "scene/store.h"

// Walking a great crowd again and again counts a little against the limit of a step, and in full in ofs_world_work().
static inline void spend_on_leaves(ofs_world *world, uint32_t count) {
    count_turns(world, (uint64_t)count * TURNS_PER_UNIT_OF_WORK);
    spend_work(world, count / 256);
}

// The leaf must have its op and its instance.
void ofs_begin_leaf(ofs_world *world, pool_ref ref, node_id id);
// Leaves the node as the leaf has it at `progress`.
void ofs_end_leaf(ofs_world *world, pool_ref ref, node_id id, double progress, bool finished);

// For a rewind player that runs backwards. The first undoes an end, or an undoing if `ended_at` is NULL. It puts the
// leaf under `newer`, or on top if that is 0.
void ofs_resume_leaf(ofs_world *world, pool_ref ref, node_id id, pool_ref newer, const double *ended_at);
void ofs_undo_leaf(ofs_world *world, pool_ref ref, node_id id, const backup *before);

// Stop all the leaves that go together, then finish: a leaf that is about to go must not show again in between.
void ofs_stop_leaf(ofs_world *world, pool_ref ref);
void ofs_finish_stopping(ofs_world *world);

// Writes the node's values at the present instant.
void ofs_show_leaves(ofs_world *world, node_id id);
// For the only writer of its channels.
void ofs_show_lone_leaf(ofs_world *world, const leaf *leaf, node_id id, double progress);
// Moves the node, whatever else moves it.
void ofs_shift_node(ofs_world *world, node_id id, const double by[3]);

// Works out afresh whether the node is crowded, and gives it the tracks that it needs. In unbatched.c, with the next
// two.
void ofs_retrack_node(ofs_world *world, node_id id);
void ofs_crowd_node(ofs_world *world, node_id id);
// The clock is about to move: ends the showing of set values over leaves that will move with it.
void ofs_release_holds(ofs_world *world);

double ofs_leaf_progress(const ofs_world *world, const leaf *leaf);

// Calls the update of every host action whose time runs. In host_leaves.c.
void ofs_update_host_leaves(ofs_world *world);

// Tells the listener for labelled actions of every leaf whose time runs, the oldest of each node first.
void ofs_report_running_leaves(ofs_world *world);

void ofs_exact_overwritten(ofs_world *world, node_id id, channel_mask channels);

static inline void link_leaf(leaf *leaf, pool_ref ref, node *node, pool_ref *link) {
    leaf->next = *link;
    leaf->track = 0;
    *link = ref;
    node->animated |= leaf->op->action->channels;
}

// Returns the channels that newer leaves write.
static inline channel_mask unlink_leaf(ofs_world *world, node *node, pool_ref ref) {
    channel_mask covered = 0;
    pool_ref *link = &node->leaves;
    for (; *link != ref; link = &leaf_at(world, *link)->next) {
        covered |= leaf_at(world, *link)->op->action->channels;
        count_turns(world, 1);
    }
    const leaf *leaf = leaf_at(world, ref);
    *link = leaf->next;
    if (!node->crowded) {
        node->animated &= (channel_mask)~leaf->op->action->channels;
        if (leaf->track) {
            ofs_drop_track(world, leaf->track);
        }
    }
    return covered;
}

// A leaf that will be over before the tick ends is never evaluated in a batch.
static inline void track_unless_brief(ofs_world *world, const instance *instance, pool_ref ref, node_id id) {
    const op *op = leaf_at(world, ref)->op;
    if (instance_ticks(instance) &&
        clock_outer_at(&instance->clock, flicks_add(op->time, op->action->flicks)) > world->exact->horizon) {
        ofs_track_leaf(world, ref, id, leaf_window(world, instance, op));
    }
}

#endif
