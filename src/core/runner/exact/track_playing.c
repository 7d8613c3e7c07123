// Evaluating the tracks, a block at a time: first the easing, then the formula, and then the writes to the nodes.
#include "runner/exact/formulas.h"
#include "runner/exact/leaves.h"

enum {
    BLOCKS_AHEAD = 3, // Of the one that is being played, for prefetching.
};

// A progress at least this far inside a step is in that step however it is rounded.
#define STEP_MARGIN 0x1p-10

static void put_position(ofs_world *world, float_pair *positions, node_id id, double x, double y) {
    if (UNLIKELY(!(fabs(x) + fabs(y) <= FLT_MAX))) {
        ofs_show_moves(world, id); // Which halts the world if they really do not fit.
    } else {
        positions[id] = (float_pair){(float)x, (float)y};
    }
}

static void find_spline_points(const ofs_world *world, const track_block *block, const double *progress,
                               point_batch *points) {
    const ofs_point *lists[BATCH_SIZE];
    for (uint32_t i = 0; i < block->count; i++) {
        lists[i] = pool_at(&world->pool, (pool_ref)track_number(block, i, SPLINE_POINTS));
        prefetch(lists[i]);
    }
    for (uint32_t i = 0; i < block->count; i++) {
        double point[2];
        ofs_spline_point(lists[i], (uint32_t)track_number(block, i, SPLINE_LAST_POINT),
                         track_number(block, i, SPLINE_TENSION), progress[i], point);
        points->x[i] = track_number(block, i, LINE_FROM) + (point[0] - track_number(block, i, SPLINE_ORIGIN));
        points->y[i] = track_number(block, i, LINE_FROM + 1) + (point[1] - track_number(block, i, SPLINE_ORIGIN + 1));
    }
}

static void play_paths(ofs_world *world, const track_block *block, const batch_job *job, const double *progress) {
    const track_formula formula = block->kind.formula;
    const uint32_t *targets = block->tracks.target;
    point_batch points;
    if (formula == TRACK_SPLINE || formula == TRACK_SPLINE_OFFSET) {
        find_spline_points(world, block, progress, &points);
    } else if (formula == TRACK_MOVE_OFFSET) {
        world->kernels->lerp(job, progress, &points);
    } else {
        (formula == TRACK_JUMP || formula == TRACK_JUMP_OFFSET ? world->kernels->jump
                                                               : world->kernels->bezier)(job, progress, &points);
    }
    const uint32_t count = job->count;
    float_pair *positions = column_at(world, OFS_PROPERTY_POSITION, 0);
    for (uint32_t i = 0; i < count && formula < TRACK_MOVE_OFFSET; i++) {
        put_position(world, positions, targets[i], points.x[i], points.y[i]);
    }
    for (uint32_t i = 0; i < count && formula >= TRACK_MOVE_OFFSET; i++) {
        double *offset = pool_at(&world->pool, targets[i]);
        offset[0] = points.x[i];
        offset[1] = points.y[i];
    }
}

static void play_move_sums(ofs_world *world, const track_block *block) {
    float_pair *positions = column_at(world, OFS_PROPERTY_POSITION, 0);
    for (uint32_t i = 0; i < block->count; i++) {
        prefetch(pool_at(&world->pool, block->tracks.target[i]));
    }
    for (uint32_t i = 0; i < block->count; i++) {
        const move_sum *sum = pool_at(&world->pool, block->tracks.target[i]);
        double x = 0;
        double y = 0;
        for (uint32_t k = 0; k < sum->count; k++) {
            x += sum->offsets[k][0];
            y += sum->offsets[k][1];
        }
        put_position(world, positions, sum->node, sum->base[0] + x, sum->base[1] + y);
        node_touch(world, sum->node);
    }
}

static void play_levels(const ofs_world *world, const batch_job *job, const double *progress, uint32_t first,
                        uint32_t levels) {
    node_color *colors = world->nodes->colors.items;
    const uint32_t *targets = job->tracks->target;
    const uint32_t count = job->count;
    for (uint32_t which = 0; which < levels; which++) {
        double values[BATCH_SIZE];
        world->kernels->level(job, progress, which, levels, values);
        for (uint32_t i = 0; i < count; i++) {
            colors[targets[i]].rgba[first + which] = (uint8_t)(int)values[i];
        }
    }
}

static void play_properties(ofs_world *world, const track_block *block, const double *progress) {
    for (uint32_t i = 0; i < block->count; i++) {
        prefetch(node_at(world, block->tracks.target[i]));
    }
    for (uint32_t i = 0; i < block->count; i++) {
        double parts[3];
        for (uint32_t k = 0; k < 3; k++) {
            parts[k] =
                track_number(block, i, PROPERTY_FROM + k) + track_number(block, i, PROPERTY_CHANGE + k) * progress[i];
        }
        ofs_put_rounded(world, block->tracks.target[i], (ofs_property)track_number(block, i, PROPERTY_WHICH), parts);
    }
}

static void play_singly(ofs_world *world, const track_block *block, uint32_t index, double progress) {
    const leaf_view leaf = view_leaf(world, block->owners[index]);
    ofs_show_lone_leaf(world, &leaf, progress);
}

static void play_steps(ofs_world *world, track_block *block, const double *progress) {
    for (uint32_t i = 0; i < block->count; i++) {
        double along = progress[i] > 0 ? lanes_clamp(progress[i], 0, 1) * track_number(block, i, STEPS_TOTAL) : 0;
        double step = (int32_t)along;
        step = along - step > STEP_MARGIN && along - step < 1 - STEP_MARGIN ? step : -1;
        if (step < 0 || step != track_number(block, i, STEPS_SHOWN)) {
            set_track_number(block, i, STEPS_SHOWN, step);
            play_singly(world, block, i, progress[i]);
        }
    }
}

// Returns whether it wrote its targets without noting that they have changed.
static bool play_formula(ofs_world *world, track_block *block, const batch_job *job, const double *progress) {
    const track_formula formula = block->kind.formula;
    switch (formula) {
    case TRACK_POSITION:
    case TRACK_ROTATION:
    case TRACK_SCALE:
        world->kernels->lerp_into(job, progress, world->nodes->columns[formula].items);
        return true;
    case TRACK_OPACITY:
        play_levels(world, job, progress, ALPHA, 1);
        return true;
    case TRACK_COLOR:
        play_levels(world, job, progress, 0, 3);
        return true;
    case TRACK_PROPERTY:
        play_properties(world, block, progress);
        return false;
    case TRACK_STEPS:
        play_steps(world, block, progress);
        return false;
    case TRACK_LEAF:
        for (uint32_t i = 0; i < block->count; i++) {
            play_singly(world, block, i, progress[i]);
        }
        return false;
    default:
        play_paths(world, block, job, progress);
        return formula < TRACK_MOVE_OFFSET;
    }
}

static void play_block(ofs_world *world, track_block *block, const track_block *upcoming) {
    const uint32_t *targets = block->tracks.target;
    const track_kind kind = block->kind;
    if (kind.formula == TRACK_MOVE_SUM) {
        play_move_sums(world, block);
        return;
    }
    if (kind.formula == TRACK_NODE) {
        for (uint32_t i = 0; i < block->count; i++) {
            ofs_show_leaves(world, targets[i]);
        }
        return;
    }
    double progress[BATCH_SIZE];
    const batch_job job = {&block->tracks, &upcoming->tracks,        block->count, kind.family, kind.mode,
                           kind.wide,      (double)world->exact->now};
    world->kernels->ease(&job, progress);
    if (play_formula(world, block, &job, progress) && world->nodes->tracks_changes) {
        for (uint32_t i = 0; i < block->count; i++) {
            node_touch(world, targets[i]);
        }
    }
}

// Ticks go through the blocks forwards and backwards in turn: those played last are the ones still in the cache.
static uint32_t in_turn(const ofs_world *world, uint32_t turn, uint32_t count) {
    turn = turn < count ? turn : count - 1;
    return world->tick % 2 ? turn : count - 1 - turn;
}

static void play_blocks(ofs_world *world, const index_array *blocks) {
    for (uint32_t turn = 0; turn < blocks->count; turn++) {
        const track_block *later = block_of(world, blocks->items[in_turn(world, turn + BLOCKS_AHEAD, blocks->count)]);
        prefetch(&later->count);
        play_block(world, block_of(world, blocks->items[in_turn(world, turn, blocks->count)]), later);
    }
}

void ofs_play_tracks(ofs_world *world) {
    track_store *store = &world->exact->tracks;
    ofs_track_listed_nodes(world);
    if (world->halted) {
        return;
    }
    ofs_close_track_gaps(world, store);
    for (uint32_t turn = 0; turn < TRACK_MOVE_SUM && store->block_count; turn++) {
        play_blocks(world, &store->blocks[in_turn(world, turn, TRACK_MOVE_SUM)]);
    }
    play_blocks(world, &store->blocks[TRACK_MOVE_SUM]);
}
