// Evaluating the tracks, a block at a time: first the easing, then the formula, and then the writes to the nodes.
#include "runner/exact/formulas.h"
#include "runner/exact/leaves.h"
#include "runner/exact/rewind_player.h"
#include "runner/exact/track_paths.h"
#include "scene/properties.h"

enum {
    BLOCKS_AHEAD = 3, // Of the one that is being played, for prefetching.
};

_Static_assert(BATCH_SIZE == 64, "some tracks of a block are chosen by the bits of a word");

// A progress at least this far inside a step is in that step however it is rounded.
#define STEP_MARGIN 0x1p-10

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

static void play_sizes(ofs_world *world, const batch_job *job, const double *progress) {
    const uint32_t *targets = job->tracks->target;
    const size_t count = job->count;
    for (size_t i = 0; i < count; i++) {
        prefetch(&node_at(world, targets[i])->size);
    }
    point_batch sizes;
    world->kernels->lerp(job, progress, &sizes);
    for (size_t i = 0; i < count; i++) {
        node_at(world, targets[i])->size = (float_pair){(float)sizes.x[i], (float)sizes.y[i]};
        node_forget_transform_cache(world, targets[i]);
    }
}

static void play_extras(ofs_world *world, track_formula formula, const batch_job *job, const double *progress) {
    const size_t count = job->count;
    node_extras *targets[BATCH_SIZE];
    for (size_t i = 0; i < count; i++) {
        targets[i] = pool_at(&world->pool, job->tracks->target[i]);
        prefetch(&targets[i]->rotation_3d);
    }
    point_batch values;
    world->kernels->lerp(job, progress, &values);
    for (size_t i = 0; i < count; i++) {
        const float_pair pair = {(float)values.x[i], (float)values.y[i]};
        if (formula == TRACK_SKEW) {
            targets[i]->skew = pair;
        } else if (formula == TRACK_ROTATION_3D) {
            targets[i]->rotation_3d = pair;
        } else if (formula == TRACK_VALUE) {
            targets[i]->value = pair.x;
        } else {
            targets[i]->percent = clamped_percent(pair.x);
        }
    }
}

static void play_properties(ofs_world *world, const track_block *block, const double *progress) {
    for (uint32_t i = 0; i < block->count; i++) {
        prefetch(node_at(world, block->tracks.target[i]));
    }
    for (uint32_t i = 0; i < block->count; i++) {
        double numbers[PROPERTY_NUMBERS];
        read_track_numbers(block, i, numbers, PROPERTY_NUMBERS);
        double parts[3];
        for (uint32_t k = 0; k < 3; k++) {
            parts[k] = numbers[PROPERTY_FROM + k] + numbers[PROPERTY_CHANGE + k] * progress[i];
        }
        ofs_put_rounded(world, block->tracks.target[i], (ofs_property)numbers[PROPERTY_WHICH], parts);
    }
}

static bool is_well_inside(double along, double step) {
    return fabs(along - step - 0.5) < 0.5 - STEP_MARGIN;
}

// Evaluating a leaf singly follows several references. Doing each stage for all the leaves lets their waits overlap.
static void play_each_singly(ofs_world *world, const track_block *block, const double *progress, uint64_t chosen) {
    const bool prefetches = world->nodes->count > CACHED_NODES;
    leaf_view leaves[BATCH_SIZE];
    for (uint64_t left = prefetches ? chosen : 0; left; left &= left - 1) {
        const char *slot = pool_at(&world->pool, block->owners[__builtin_ctzll(left)]);
        prefetch_range(slot - offsetof(instance, slots) + offsetof(instance, op_list), 2 * (size_t)CACHE_LINE);
        prefetch_range(node_at(world, block->tracks.target[__builtin_ctzll(left)]), sizeof(node));
    }
    for (uint64_t left = chosen; left; left &= left - 1) {
        leaves[__builtin_ctzll(left)] = view_leaf(world, block->owners[__builtin_ctzll(left)]);
        prefetch(&leaves[__builtin_ctzll(left)].action->list);
    }
    for (uint64_t left = prefetches ? chosen : 0; left; left &= left - 1) {
        const leaf_view *leaf = &leaves[__builtin_ctzll(left)];
        if (leaf->shape->list_size) {
            prefetch_range(list_of(world, leaf->action), 2 * (size_t)CACHE_LINE);
        }
    }
    for (uint64_t left = chosen; left; left &= left - 1) {
        ofs_show_lone_leaf(world, &leaves[__builtin_ctzll(left)], progress[__builtin_ctzll(left)], false);
    }
}

// The numbers of steps are never wide.
static void play_steps(ofs_world *world, track_block *block, const double *progress) {
    float *numbers = numbers_in(block);
    const uint32_t count = block->count;
    uint64_t changing = 0;
    for (uint32_t i = 0; i < count; i++) {
        float *shown = &numbers[track_number_index(STEPS_NUMBERS, i, STEPS_SHOWN)];
        double along = progress[i] * numbers[track_number_index(STEPS_NUMBERS, i, STEPS_TOTAL)];
        if (UNLIKELY(!(*shown >= 0 && is_well_inside(along, *shown)))) {
            double step = progress[i] > 0 && progress[i] < 1 ? (int32_t)along : -1;
            *shown = is_well_inside(along, step) ? (float)step : -1;
            changing |= UINT64_C(1) << i;
        }
    }
    play_each_singly(world, block, progress, changing);
}

static void play_formula(ofs_world *world, track_block *block, const batch_job *job, const double *progress) {
    const track_formula formula = block->kind.formula;
    switch (formula) {
    case TRACK_POSITION:
    case TRACK_ROTATION:
    case TRACK_SCALE:
        world->kernels->lerp_into(job, progress, world->nodes->columns[formula].items);
        break;
    case TRACK_OPACITY:
        play_levels(world, job, progress, ALPHA, 1);
        break;
    case TRACK_COLOR:
        play_levels(world, job, progress, 0, 3);
        break;
    case TRACK_SIZE:
        play_sizes(world, job, progress);
        break;
    case TRACK_SKEW:
    case TRACK_ROTATION_3D:
    case TRACK_VALUE:
    case TRACK_PERCENT:
        play_extras(world, formula, job, progress);
        break;
    case TRACK_PROPERTY:
        play_properties(world, block, progress);
        break;
    case TRACK_STEPS:
        play_steps(world, block, progress);
        break;
    case TRACK_LEAF:
        play_each_singly(world, block, progress, UINT64_MAX >> (BATCH_SIZE - block->count));
        break;
    default:
        ofs_play_paths(world, block, job, progress);
    }
}

// These end on their goal, which a batch would only come near.
static bool has_goal(track_formula formula) {
    return formula == TRACK_ROTATION || formula == TRACK_SCALE || formula >= TRACK_SIZE;
}

OUT_OF_LINE static void play_rewind_leaves(ofs_world *world, track_block *block, const batch_job *job) {
    const track_formula formula = block->kind.formula;
    const uint32_t count = block->count;
    leaf_progress found[BATCH_SIZE];
    double progress[BATCH_SIZE] = {0};
    if (world->nodes->count > CACHED_NODES) {
        ofs_prefetch_rewind_leaves(world, block->owners, count);
    }
    bool batched = formula != TRACK_LEAF;
    for (uint32_t i = 0; i < count; i++) {
        found[i] = ofs_rewind_node_progress(world, leaf_at(world, block->owners[i]));
        progress[i] = found[i].value;
        batched &= fabs(progress[i]) <= 2 || targets_offset(formula); // Or a line might overflow unnoticed.
    }
    if (batched) {
        play_formula(world, block, job, progress);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!batched || (found[i].finished && has_goal(formula))) {
            const leaf_view leaf = view_leaf(world, block->owners[i]);
            ofs_show_lone_leaf(world, &leaf, found[i].value, found[i].finished);
        }
    }
}

// The formulas before TRACK_PROPERTY write without noting that their nodes have changed.
OUT_OF_LINE static void touch_targets(ofs_world *world, const track_block *block) {
    const track_formula formula = block->kind.formula;
    for (uint32_t i = 0; i < block->count && formula < TRACK_PROPERTY && !targets_offset(formula); i++) {
        node_touch(world,
                   targets_extras(formula) ? view_leaf(world, block->owners[i]).target : block->tracks.target[i]);
    }
}

static void play_block(ofs_world *world, track_block *block, const track_block *upcoming) {
    const track_kind kind = block->kind;
    const batch_job job = {.tracks = &block->tracks,
                           .upcoming = &upcoming->tracks,
                           .parameters_at = family_has_parameter(kind.family) ? parameters_at(kind) : 0,
                           .count = block->count,
                           .family = kind.family,
                           .mode = kind.mode,
                           .wide = kind.wide,
                           .now = (double)world->exact->now};
    if (kind.formula <= TRACK_SCALE && kind.family == EASE_LINEAR && kind.mode == EASE_IN) {
        world->kernels->lerp_into(&job, NULL, world->nodes->columns[kind.formula].items);
    } else if (kind.formula == TRACK_MOVE_SUM) {
        ofs_play_move_sums(world, block);
    } else if (kind.formula == TRACK_NODE) {
        for (uint32_t i = 0; i < block->count; i++) {
            ofs_show_leaves(world, block->tracks.target[i]);
        }
    } else if (kind.family == FAMILY_OF_REWIND_LEAVES) {
        play_rewind_leaves(world, block, &job);
    } else {
        double progress[BATCH_SIZE];
        world->kernels->ease(&job, progress);
        play_formula(world, block, &job, progress);
    }
    if (world->nodes->tracks_changes) {
        touch_targets(world, block);
    }
}

// Ticks go through the blocks forwards and backwards in turn: those played last are the ones still in the cache.
static void play_blocks(ofs_world *world, const index_array *blocks, bool forwards) {
    const size_t last = blocks->count - 1;
    for (size_t turn = 0; turn <= last; turn++) {
        size_t ahead = turn + BLOCKS_AHEAD < last ? turn + BLOCKS_AHEAD : last;
        const track_block *later = block_of(world, blocks->items[forwards ? ahead : last - ahead]);
        prefetch(&later->count);
        play_block(world, block_of(world, blocks->items[forwards ? turn : last - turn]), later);
    }
}

void ofs_play_tracks(ofs_world *world) {
    track_store *store = &world->exact->tracks;
    ofs_track_listed_nodes(world);
    if (world->halted) {
        return;
    }
    ofs_close_track_gaps(world, store);
    const bool forwards = world->tick % 2;
    for (uint32_t left = store->formulas_in_use & ~(1U << TRACK_MOVE_SUM); left;) {
        int formula = forwards ? __builtin_ctz(left) : 31 - __builtin_clz(left);
        left ^= 1U << formula;
        play_blocks(world, &store->blocks[formula], forwards);
    }
    if (store->blocks[TRACK_MOVE_SUM].count) {
        play_blocks(world, &store->blocks[TRACK_MOVE_SUM], forwards);
    }
}
