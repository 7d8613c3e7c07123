// Deciding which tracks a node has, after a change that one leaf's own track cannot follow.
#include "runner/exact/formulas.h"
#include "runner/exact/leaves.h"

enum {
    MAX_SUMMED_MOVES = 64,
};

static size_t move_sum_size(uint32_t count) {
    return sizeof(move_sum) + count * sizeof(double[2]);
}

void ofs_untrack_node(ofs_world *world, node_id id) {
    exact_state *exact = world->exact;
    exact_node *self = exact_node_at(world, id);
    if (self->untracked) {
        return;
    }
    self->untracked = true;
    reserved_or_halt(world, ARRAY_PUSH(&world->def.allocator, exact->untracked, id));
    for (pool_ref ref = self->leaves; ref; ref = leaf_at(world, ref)->older) {
        leaf *state = leaf_at(world, ref);
        if (state->track) {
            ofs_drop_track(world, &exact->tracks, state->track);
            state->track = 0;
        }
    }
    exact_extras *extras = exact_extras_of(world, self);
    if (extras && extras->track) {
        ofs_drop_track(world, &exact->tracks, extras->track);
        extras->track = 0;
    }
    if (extras && extras->move_sum) {
        pool_give(&world->pool, extras->move_sum,
                  move_sum_size(((const move_sum *)pool_at(&world->pool, extras->move_sum))->count));
        extras->move_sum = 0;
    }
}

static void list_overrides(ofs_world *world, node_id id) {
    exact_node *self = exact_node_at(world, id);
    if (!self->overrides_listed) {
        self->overrides_listed = true;
        reserved_or_halt(world, ARRAY_PUSH(&world->def.allocator, world->exact->overridden, id));
    }
}

// Works out the node's flags from its leaves.
static void summarise(ofs_world *world, node_id id) {
    exact_node *self = exact_node_at(world, id);
    if (self->stale) {
        ofs_show_leaves(world, id);
    }
    unsigned animated = 0;
    bool overlapping = false;
    bool has_overrides = false;
    for (pool_ref ref = self->leaves; ref; ref = leaf_at(world, ref)->older) {
        const leaf *state = leaf_at(world, ref);
        overlapping |= (animated & state->channels) || state->slot == IN_REWIND_PLAYER;
        animated |= state->channels;
        has_overrides |= state->overridden != 0;
        if (state->overridden && instance_ticks(view_leaf(world, ref).instance)) {
            list_overrides(world, id);
        }
    }
    self->animated = (channel_mask)animated;
    self->has_overrides = has_overrides;
    self->overlapping = overlapping || has_overrides;
}

void ofs_retrack_node(ofs_world *world, node_id id) {
    exact_node *self = exact_node_at(world, id);
    ofs_untrack_node(world, id);
    if (!has_many_leaves(world, self)) {
        summarise(world, id);
        return;
    }
    ofs_index_leaves(world, id);
    self->overlapping = true;
    if (self->has_overrides) {
        list_overrides(world, id);
    }
}

void ofs_leaves_changed(ofs_world *world, node_id id) {
    exact_node *self = exact_node_at(world, id);
    exact_extras *extras = exact_extras_of(world, self);
    if (extras) {
        extras->knows_offset = false;
    }
    self->stale = true;
    world->values_lag = world->values_lag || has_many_leaves(world, self);
    ofs_retrack_node(world, id);
}

void ofs_end_overrides(ofs_world *world) {
    index_array *overridden = &world->exact->overridden;
    while (overridden->count) {
        node_id id = overridden->items[--overridden->count];
        exact_node *self = exact_node_at(world, id);
        if (!self->overrides_listed) {
            continue; // Its slot has gone to another node.
        }
        if (self->stale) {
            ofs_show_leaves(world, id);
        }
        self->overrides_listed = false;
        if (self->indexed) {
            leaf_index_of(world, self)->overridden_downwards = 0;
        }
        for (pool_ref ref = self->leaves; ref; ref = leaf_at(world, ref)->older) {
            leaf *state = leaf_at(world, ref);
            count_turns(world, 2);
            state->overridden =
                state->overridden && !instance_ticks(view_leaf(world, ref).instance) ? state->overridden : 0;
        }
        ofs_untrack_node(world, id);
        summarise(world, id);
    }
}

typedef struct leaf_census {
    uint32_t moves;
    bool moves_tick, any_ticks;
    bool needs_node_track; // Some leaf cannot have a track of its own.
} leaf_census;

static leaf_census count_leaves(const ofs_world *world, const exact_node *self) {
    leaf_census census = {0};
    unsigned covered = 0;
    unsigned rewinding = 0;
    bool moves_in_plane = true;
    for (pool_ref ref = self->leaves; ref; ref = leaf_at(world, ref)->older) {
        const leaf_view leaf = view_leaf(world, ref);
        bool ticks = instance_ticks(leaf.instance);
        unsigned showing = leaf.state->channels & ~covered & ~leaf.state->overridden;
        if (moves_node(leaf.shape)) {
            census.moves++;
            census.moves_tick |= ticks;
            moves_in_plane = moves_in_plane && ofs_moves_in_plane(&leaf);
        }
        census.any_ticks |= ticks;
        // A rewind player's leaf can let an older one show through, and then the order of their writes matters.
        bool may_show_through = leaf.state->channels & rewinding & ~CHANNEL_POSITION;
        census.needs_node_track |=
            may_show_through || (!leaf.op && !ticks) || (showing && showing != leaf.state->channels);
        rewinding |= leaf.op ? 0 : leaf.state->channels;
        covered |= leaf.state->channels;
    }
    census.needs_node_track |= census.moves > MAX_SUMMED_MOVES || (census.moves > 1 && !moves_in_plane);
    return census;
}

static void track_whole(ofs_world *world, node_id id, track_formula formula, uint32_t target) {
    exact_extras *extras = ofs_exact_extras_to_write(world, id);
    const track_def def = {.kind = {.formula = (uint8_t)formula, .family = EASE_LINEAR}, .target = target};
    if (!world->halted) {
        extras->track = ofs_add_track(world, &world->exact->tracks, exact_node_at(world, id)->extras, &def);
    }
}

static void track_move_sum(ofs_world *world, node_id id, uint32_t count) {
    const exact_node *self = exact_node_at(world, id);
    pool_ref sum_ref = ofs_exact_extras_to_write(world, id)->move_sum = take_or_halt(world, move_sum_size(count));
    if (!sum_ref) {
        return;
    }
    move_sum *sum = pool_at(&world->pool, sum_ref);
    *sum = (move_sum){id, count, {self->base[0], self->base[1]}};
    uint32_t index = 0;
    for (pool_ref ref = self->leaves; ref; ref = leaf_at(world, ref)->older) {
        if (leaf_at(world, ref)->channels != CHANNEL_POSITION) {
            continue;
        }
        const leaf_view leaf = view_leaf(world, ref);
        if (instance_ticks(leaf.instance)) {
            ofs_track_leaf(world, ref, &leaf, pool_offset(sum_ref, move_sum_size(index)));
        } else {
            double offset[3];
            ofs_leaf_offset(world, &leaf, ofs_leaf_progress(world, &leaf), offset);
            memcpy(sum->offsets[index], offset, sizeof sum->offsets[index]);
        }
        index++;
    }
    track_whole(world, id, TRACK_MOVE_SUM, sum_ref);
}

static void track_node(ofs_world *world, node_id id) {
    const exact_node *self = exact_node_at(world, id);
    const leaf_census census = self->overlapping ? count_leaves(world, self) : (leaf_census){0};
    if (census.needs_node_track) {
        if (census.any_ticks) {
            track_whole(world, id, TRACK_NODE, id);
        }
        return;
    }
    if (census.moves > 1 && census.moves_tick) {
        track_move_sum(world, id, census.moves);
    }
    unsigned covered = census.moves > 1 ? CHANNEL_POSITION : 0;
    for (pool_ref ref = self->leaves; ref; ref = leaf_at(world, ref)->older) {
        const leaf_view leaf = view_leaf(world, ref);
        if ((leaf.state->channels & ~covered & ~leaf.state->overridden) && instance_ticks(leaf.instance)) {
            ofs_track_leaf(world, ref, &leaf, 0);
        }
        covered |= leaf.state->channels;
    }
}

void ofs_track_listed_nodes(ofs_world *world) {
    index_array *untracked = &world->exact->untracked;
    while (untracked->count && !world->halted) {
        node_id id = untracked->items[--untracked->count];
        exact_node *self = exact_node_at(world, id);
        if (!self->untracked) {
            continue; // Its slot has gone to another node.
        }
        if (self->overlapping) {
            summarise(world, id);
        }
        self->untracked = false;
        track_node(world, id);
    }
}
