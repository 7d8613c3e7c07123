#include "runner/exact/track_paths.h"

#include "runner/exact/formulas.h"
#include "runner/exact/leaves.h"

static inline void put_position(ofs_world *world, float_pair *positions, node_id id, double x, double y) {
    if (UNLIKELY(!(fabs(x) + fabs(y) <= FLT_MAX))) {
        ofs_show_moves(world, id); // Which halts the world if they really do not fit.
    } else {
        positions[id] = (float_pair){(float)x, (float)y};
    }
}

// The track has left the segment whose points it holds.
OUT_OF_LINE static void change_segment(const ofs_world *world, track_block *block, uint32_t i, double progress,
                                       point_batch *points) {
    const ofs_point *list = pool_at(&world->pool, (pool_ref)track_number(block, i, SPLINE_POINTS));
    const uint32_t last = (uint32_t)track_number(block, i, SPLINE_LAST_POINT);
    const uint32_t segment = ofs_spline_segment(last, progress);
    double around[8];
    ofs_points_around(list, last, segment, around);
    set_track_number(block, i, SPLINE_SEGMENT, segment);
    for (uint32_t k = 0; k < COUNT_OF(around); k++) {
        set_track_number(block, i, SPLINE_AROUND + k, around[k]);
    }
    double point[2];
    ofs_spline_point(list, last, track_number(block, i, SPLINE_TENSION), progress, point);
    points->x[i] = track_number(block, i, LINE_FROM) + (point[0] - track_number(block, i, SPLINE_ORIGIN));
    points->y[i] = track_number(block, i, LINE_FROM + 1) + (point[1] - track_number(block, i, SPLINE_ORIGIN + 1));
}

static void find_spline_points(const ofs_world *world, track_block *block, const batch_job *job, const double *progress,
                               point_batch *points) {
    double shares[BATCH_SIZE];
    world->kernels->spline(job, progress, points, shares);
    for (uint32_t i = 0; i < job->count; i++) {
        if (UNLIKELY(!(shares[i] >= 0 && shares[i] < 1))) {
            change_segment(world, block, i, progress[i], points);
        }
    }
}

void ofs_play_paths(ofs_world *world, track_block *block, const batch_job *job, const double *progress) {
    const track_formula formula = block->kind.formula;
    const uint32_t *targets = block->tracks.target;
    const size_t count = job->count;
    point_batch points;
    if (formula == TRACK_SPLINE || formula == TRACK_SPLINE_OFFSET) {
        find_spline_points(world, block, job, progress, &points);
    } else if (formula == TRACK_MOVE_OFFSET) {
        world->kernels->lerp(job, progress, &points);
    } else {
        (formula == TRACK_JUMP || formula == TRACK_JUMP_OFFSET ? world->kernels->jump
                                                               : world->kernels->bezier)(job, progress, &points);
    }
    if (targets_offset(formula)) {
        for (size_t i = 0; i < count; i++) {
            double *offset = pool_at(&world->pool, targets[i]);
            offset[0] = points.x[i];
            offset[1] = points.y[i];
        }
        return;
    }
    float_pair *positions = column_at(world, OFS_PROPERTY_POSITION, 0);
    for (size_t i = 0; i < count; i++) {
        put_position(world, positions, targets[i], points.x[i], points.y[i]);
    }
}

void ofs_play_move_sums(ofs_world *world, const track_block *block) {
    float_pair *positions = column_at(world, OFS_PROPERTY_POSITION, 0);
    const size_t count = block->count;
    const move_sum *sums[BATCH_SIZE];
    for (size_t i = 0; i < count; i++) {
        prefetch(sums[i] = pool_at(&world->pool, block->tracks.target[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const move_sum *sum = sums[i];
        // A sum has two moves at least.
        double x = sum->offsets[0][0] + sum->offsets[1][0];
        double y = sum->offsets[0][1] + sum->offsets[1][1];
        for (size_t k = 2; UNLIKELY(k < sum->count); k++) {
            x += sum->offsets[k][0];
            y += sum->offsets[k][1];
        }
        put_position(world, positions, sum->node, sum->base[0] + x, sum->base[1] + y);
    }
    for (size_t i = 0; i < count && world->nodes->tracks_changes; i++) {
        node_touch(world, sums[i]->node);
    }
}
