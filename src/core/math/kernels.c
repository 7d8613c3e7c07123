#include "math/kernels.h"

#include "base/memory.h"
#include "math/leaf_curves.h"

#ifndef KERNEL_SET
#define KERNEL_SET ofs_kernels_scalar
#endif

LANES_INLINE lanes load_floats(const float *from) {
#if LANE_COUNT == 4
    return (lanes){from[0], from[1], from[2], from[3]};
#elif LANE_COUNT == 2
    return (lanes){from[0], from[1]};
#else
    return from[0];
#endif
}

// Rounds the first `count` lanes, and writes each to its target in the column.
LANES_INLINE void scatter_pairs(float_pair *restrict column, const uint32_t *targets, size_t count, lanes x, lanes y) {
#if LANE_COUNT == 4
    typedef float floats __attribute__((vector_size(16)));
    typedef uint64_t two_pairs __attribute__((vector_size(16)));
    floats xs = __builtin_convertvector(x, floats);
    floats ys = __builtin_convertvector(y, floats);
    two_pairs low = (two_pairs)(floats){xs[0], ys[0], xs[1], ys[1]};
    two_pairs high = (two_pairs)(floats){xs[2], ys[2], xs[3], ys[3]};
    const uint64_t pairs[] = {low[0], low[1], high[0], high[1]};
#elif LANE_COUNT == 2
    const float_pair pairs[] = {{(float)x[0], (float)y[0]}, {(float)x[1], (float)y[1]}};
#else
    const float_pair pairs[] = {{(float)x, (float)y}};
#endif
    for (size_t i = 0; i < LANE_COUNT && i < count; i++) {
        memcpy(&column[targets[i]], &pairs[i], sizeof(float_pair));
    }
}

LANES_INLINE lanes time_at(const batch_job *job, size_t group, size_t lane) {
    const time_group *times = &job->tracks->times[group];
    return (job->now - lanes_load(times->start + lane)) / lanes_load(times->span + lane);
}

LANES_INLINE void prefetch_times(const batch_job *job, size_t group) {
    prefetch(&job->upcoming->times[group]);
    prefetch(&job->upcoming->target[group * GROUP_SIZE]);
}

LANES_INLINE const float *parameters_in(const track_batch *tracks, const batch_job *job) {
    return (const void *)((const char *)tracks + job->parameters_at);
}

LANES_INLINE void ease_as(const batch_job *job, ease_family family, ease_mode mode, double *restrict progress) {
    const batch_job own = *job;
    const size_t groups = (own.count + GROUP_SIZE - 1) / GROUP_SIZE;
    for (size_t group = 0; group < groups; group++) {
        prefetch_times(&own, group);
        for (size_t lane = 0; lane < GROUP_SIZE; lane += LANE_COUNT) {
            size_t first = group * GROUP_SIZE + lane;
            lanes parameter =
                family == EASE_ELASTIC ? load_floats(parameters_in(own.tracks, &own) + first) : lanes_of(0);
            lanes_store(progress + first, curve_at(family, mode, time_at(&own, group, lane), parameter));
        }
    }
}

// In passes: one long chain of dependent operations for each track would leave the processor idle.
static void ease_by_rate(const batch_job *job, double *restrict progress) {
    const size_t count = job->count;
    const ease_mode mode = job->mode;
    const float *rates = parameters_in(job->tracks, job);
    const float *upcoming_rates = parameters_in(job->upcoming, job);
    double times[BATCH_SIZE];
    ease_as(job, EASE_LINEAR, EASE_IN, times);
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        prefetch(upcoming_rates + i);
        lanes rate = load_floats(rates + i);
        lanes_store(progress + i, curve_rate_exponent(curve_fold(mode, lanes_load(times + i)), rate));
    }
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        lanes_store(progress + i,
                    curve_unfold(mode, lanes_load(times + i), curve_rate_power(lanes_load(progress + i))));
    }
}

// Each case has its own copy of the loop, with no choice of family left in it.
#define EASE_CASE(family)                                                                                              \
    case family:                                                                                                       \
        ease_as(job, family, job->mode, progress);                                                                     \
        break

static void ease(const batch_job *job, double *progress) {
    switch (job->family) {
        EASE_CASE(EASE_SINE);
        EASE_CASE(EASE_BACK);
        EASE_CASE(EASE_QUADRATIC);
        EASE_CASE(EASE_LINEAR);
    case EASE_RATE:
        ease_by_rate(job, progress);
        break;
    default:
        ease_as(job, job->family, job->mode, progress);
    }
}

// Reads the numbers of a batch. `wide` and `per_track` are constants in each copy of a loop.
typedef struct number_reader {
    const void *numbers;
    const char *upcoming;
    bool wide;
    uint32_t per_track;
} number_reader;

LANES_INLINE number_reader reader_of(const batch_job *job, bool wide, uint32_t per_track) {
    return (number_reader){job->tracks + 1, (const char *)(job->upcoming + 1), wide, per_track};
}

LANES_INLINE lanes number_at(number_reader reader, size_t group, size_t lane, size_t which) {
    size_t index = (group * reader.per_track + which) * GROUP_SIZE + lane;
    return reader.wide ? lanes_load((const double *)reader.numbers + index)
                       : load_floats((const float *)reader.numbers + index);
}

LANES_INLINE void prefetch_group(number_reader reader, size_t group) {
    size_t size = (size_t)reader.per_track * GROUP_SIZE * (reader.wide ? sizeof(double) : sizeof(float));
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        prefetch(reader.upcoming + group * size + offset);
    }
}

LANES_INLINE lanes line_at(number_reader reader, size_t group, size_t lane, size_t axis, lanes t) {
    return number_at(reader, group, lane, LINE_FROM + axis) + number_at(reader, group, lane, LINE_CHANGE + axis) * t;
}

// With no `progress`, the tracks have no easing.
LANES_INLINE void lerp_group_into(const batch_job *job, number_reader reader, size_t group, size_t count,
                                  const double *progress, float_pair *restrict column) {
    for (size_t lane = 0; lane < count; lane += LANE_COUNT) {
        size_t first = group * GROUP_SIZE + lane;
        lanes t = progress ? lanes_load(progress + first) : time_at(job, group, lane);
        scatter_pairs(column, job->tracks->target + first, count - lane, line_at(reader, group, lane, 0, t),
                      line_at(reader, group, lane, 1, t));
    }
}

LANES_INLINE void lerp_into_as(const batch_job *job, bool wide, const double *progress, float_pair *restrict column) {
    const batch_job own = *job;
    const number_reader reader = reader_of(job, wide, LINE_NUMBERS);
    const size_t whole_groups = own.count / GROUP_SIZE;
    for (size_t group = 0; group < whole_groups; group++) {
        if (!progress) {
            prefetch_times(&own, group);
        }
        prefetch_group(reader, group);
        lerp_group_into(&own, reader, group, GROUP_SIZE, progress, column);
    }
    lerp_group_into(&own, reader, whole_groups, own.count % GROUP_SIZE, progress, column);
}

static void lerp_into(const batch_job *job, const double *progress, float_pair *column) {
    if (!progress && job->wide) {
        lerp_into_as(job, true, NULL, column);
    } else if (!progress) {
        lerp_into_as(job, false, NULL, column);
    } else if (job->wide) {
        lerp_into_as(job, true, progress, column);
    } else {
        lerp_into_as(job, false, progress, column);
    }
}

// One axis of a track's point. Its formula is known by how many numbers it has.
LANES_INLINE lanes path_at(number_reader reader, size_t group, size_t lane, size_t axis, lanes t) {
    lanes from = number_at(reader, group, lane, LINE_FROM + axis);
    if (reader.per_track == BEZIER_NUMBERS) {
        return from + bezier_from_zero(number_at(reader, group, lane, BEZIER_CONTROL_1 + axis),
                                       number_at(reader, group, lane, BEZIER_CONTROL_2 + axis),
                                       number_at(reader, group, lane, BEZIER_END + axis), t);
    }
    lanes offset = number_at(reader, group, lane, LINE_CHANGE + axis) * t;
    if (reader.per_track == JUMP_NUMBERS && axis == 1) {
        offset += jump_lift(number_at(reader, group, lane, JUMP_HEIGHT), number_at(reader, group, lane, JUMP_COUNT), t);
    }
    return from + offset;
}

LANES_INLINE void points_as(number_reader reader, uint32_t count, const double *progress,
                            point_batch *restrict points) {
    for (size_t group = 0; group * GROUP_SIZE < count; group++) {
        prefetch_group(reader, group);
        for (size_t lane = 0; lane < GROUP_SIZE; lane += LANE_COUNT) {
            size_t first = group * GROUP_SIZE + lane;
            lanes t = lanes_load(progress + first);
            lanes_store(points->x + first, path_at(reader, group, lane, 0, t));
            lanes_store(points->y + first, path_at(reader, group, lane, 1, t));
        }
    }
}

LANES_INLINE void points_of(const batch_job *job, uint32_t per_track, const double *progress, point_batch *points) {
    if (job->wide) {
        points_as(reader_of(job, true, per_track), job->count, progress, points);
    } else {
        points_as(reader_of(job, false, per_track), job->count, progress, points);
    }
}

static void lerp(const batch_job *job, const double *progress, point_batch *points) {
    points_of(job, LINE_NUMBERS, progress, points);
}

static void bezier(const batch_job *job, const double *progress, point_batch *points) {
    points_of(job, BEZIER_NUMBERS, progress, points);
}

static void jump(const batch_job *job, const double *progress, point_batch *points) {
    points_of(job, JUMP_NUMBERS, progress, points);
}

LANES_INLINE lanes spline_at(number_reader reader, size_t group, size_t lane, size_t axis, lanes share) {
    lanes around[4];
    for (size_t i = 0; i < 4; i++) {
        around[i] = number_at(reader, group, lane, SPLINE_AROUND + 2 * i + axis);
    }
    lanes point = spline_segment_at(around, number_at(reader, group, lane, SPLINE_TENSION), share);
    return number_at(reader, group, lane, LINE_FROM + axis) +
           (point - number_at(reader, group, lane, SPLINE_ORIGIN + axis));
}

LANES_INLINE void spline_as(number_reader reader, size_t count, const double *progress, point_batch *restrict points,
                            double *restrict shares) {
    for (size_t group = 0; group * GROUP_SIZE < count; group++) {
        prefetch_group(reader, group);
        for (size_t lane = 0; lane < GROUP_SIZE; lane += LANE_COUNT) {
            size_t first = group * GROUP_SIZE + lane;
            lanes along = lanes_load(progress + first) * number_at(reader, group, lane, SPLINE_LAST_POINT);
            lanes share = snap_to_whole(along) - number_at(reader, group, lane, SPLINE_SEGMENT);
            lanes_store(shares + first, share);
            lanes_store(points->x + first, spline_at(reader, group, lane, 0, share));
            lanes_store(points->y + first, spline_at(reader, group, lane, 1, share));
        }
    }
}

static void spline(const batch_job *job, const double *progress, point_batch *points, double *shares) {
    if (job->wide) {
        spline_as(reader_of(job, true, SPLINE_NUMBERS), job->count, progress, points, shares);
    } else {
        spline_as(reader_of(job, false, SPLINE_NUMBERS), job->count, progress, points, shares);
    }
}

// The numbers of a level are never wide. A forged snapshot can lead to a progress of NaN, which gives level 0.
static void level(const batch_job *job, const double *progress, uint32_t which, uint32_t count,
                  double *restrict levels) {
    const number_reader reader = reader_of(job, false, count * LEVEL_NUMBERS);
    const uint32_t groups = (job->count + GROUP_SIZE - 1) / GROUP_SIZE;
    for (uint32_t group = 0; group < groups; group++) {
        prefetch(reader.upcoming + ((size_t)group * count + which) * LEVEL_NUMBERS * GROUP_SIZE * sizeof(float));
        for (uint32_t lane = 0; lane < GROUP_SIZE; lane += LANE_COUNT) {
            size_t first = (size_t)group * GROUP_SIZE + lane;
            lanes from = number_at(reader, group, lane, (size_t)which * LEVEL_NUMBERS);
            lanes change = number_at(reader, group, lane, (size_t)which * LEVEL_NUMBERS + 1);
            lanes value = from + change * lanes_load(progress + first);
            lanes_store(levels + first, level_before_cut(LANES_SELECT(value > 0, value, lanes_of(0))));
        }
    }
}

typedef struct lane_pairs {
    lanes x, y;
} lane_pairs;

LANES_INLINE lane_pairs load_pairs(const float_pair *from) {
#if LANE_COUNT == 4
    lanes low = {from[0].x, from[0].y, from[1].x, from[1].y};
    lanes high = {from[2].x, from[2].y, from[3].x, from[3].y};
    return (lane_pairs){{low[0], low[2], high[0], high[2]}, {low[1], low[3], high[1], high[3]}};
#elif LANE_COUNT == 2
    return (lane_pairs){{from[0].x, from[1].x}, {from[0].y, from[1].y}};
#else
    return (lane_pairs){from->x, from->y};
#endif
}

// Adding 0 turns -0 into 0, the one way in which leaving operations out could show.
LANES_INLINE void store_column(ofs_affine *transforms, size_t offset, lanes x, lanes y) {
    double wide[2][LANE_COUNT];
    lanes_store(wide[0], x);
    lanes_store(wide[1], y);
    float_pair pairs[LANE_COUNT];
    for (int i = 0; i < LANE_COUNT; i++) {
        pairs[i] = (float_pair){(float)wide[0][i] + 0, (float)wide[1][i] + 0};
    }
    for (int i = 0; i < LANE_COUNT; i++) {
        memcpy((char *)&transforms[i] + offset, &pairs[i], sizeof pairs[i]);
    }
}

static bool place(const pose_batch *poses, ofs_affine *restrict transforms) {
    double sines[BATCH_SIZE];
    double cosines[BATCH_SIZE];
    lanes total = lanes_of(0);
    for (uint32_t i = 0; i < BATCH_SIZE; i += LANE_COUNT) {
        prefetch_range(transforms + i, LANE_COUNT * sizeof *transforms);
        lanes_turn turn = turn_of_degrees(lanes_load(poses->degrees + i));
        lanes_store(sines + i, turn.sine);
        lanes_store(cosines + i, turn.cosine);
    }
    for (uint32_t i = 0; i < BATCH_SIZE; i += LANE_COUNT) {
        lane_pairs position = load_pairs(poses->position + i);
        lane_pairs scale = load_pairs(poses->scale + i);
        lane_pairs anchor = load_pairs(poses->anchor + i);
        lane_pairs size = load_pairs(poses->size + i);
        lanes a = lanes_load(cosines + i) * scale.x;
        lanes b = -lanes_load(sines + i) * scale.x;
        lanes c = lanes_load(sines + i) * scale.y;
        lanes d = lanes_load(cosines + i) * scale.y;
        lanes x = position.x - (a * (size.x * anchor.x) + c * (size.y * anchor.y));
        lanes y = position.y - (b * (size.x * anchor.x) + d * (size.y * anchor.y));
        lanes world[6];
        for (int row = 0; row < 2; row++) {
            lanes right = lanes_load(poses->parent[row] + i);
            lanes up = lanes_load(poses->parent[2 + row] + i);
            world[row] = right * a + up * b;
            world[2 + row] = right * c + up * d;
            world[4 + row] = right * x + up * y + lanes_load(poses->parent[4 + row] + i);
            total += lanes_abs(world[row]) + lanes_abs(world[2 + row]) + lanes_abs(world[4 + row]);
        }
        store_column(transforms + i, offsetof(ofs_affine, a), world[0], world[1]);
        store_column(transforms + i, offsetof(ofs_affine, c), world[2], world[3]);
        store_column(transforms + i, offsetof(ofs_affine, tx), world[4], world[5]);
    }
    double totals[LANE_COUNT];
    lanes_store(totals, total);
    bool fits = true;
    for (int i = 0; i < LANE_COUNT; i++) {
        fits &= totals[i] <= FLT_MAX;
    }
    return fits;
}

const kernel_set *KERNEL_SET(void) {
    static const kernel_set kernels = {ease, lerp_into, lerp, bezier, jump, spline, level, place};
    return &kernels;
}
