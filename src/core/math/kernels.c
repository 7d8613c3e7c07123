#include "math/kernels.h"

#include "base/memory.h"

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

LANES_INLINE void ease_as(const batch_job *job, ease_family family, ease_mode mode, double *restrict progress) {
    const batch_job own = *job;
    for (uint32_t first = 0; first < own.count; first += GROUP_SIZE) {
        const time_group *times = &own.tracks->times[first / GROUP_SIZE];
        prefetch(&own.upcoming->times[first / GROUP_SIZE]);
        prefetch(&own.upcoming->node[first]);
        prefetch(&own.upcoming->narrow[first / GROUP_SIZE]);
        for (uint32_t lane = 0; lane < GROUP_SIZE; lane += LANE_COUNT) {
            lanes t = (own.now - lanes_load(times->start + lane)) / lanes_load(times->span + lane);
            lanes_store(progress + first + lane,
                        curve_at(family, mode, t, load_floats(own.tracks->parameter + first + lane)));
        }
    }
}

// In passes: one long chain of dependent operations for each track would leave the processor idle.
static void ease_by_rate(const batch_job *job, double *restrict progress) {
    const uint32_t count = job->count;
    const ease_mode mode = job->mode;
    double times[BATCH_SIZE];
    ease_as(job, EASE_LINEAR, EASE_IN, times);
    for (uint32_t i = 0; i < count; i += LANE_COUNT) {
        prefetch(&job->upcoming->parameter[i]);
        lanes rate = load_floats(job->tracks->parameter + i);
        lanes_store(progress + i, curve_rate_exponent(curve_fold(mode, lanes_load(times + i)), rate));
    }
    for (uint32_t i = 0; i < count; i += LANE_COUNT) {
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
        EASE_CASE(EASE_LINEAR);
    case EASE_RATE:
        ease_by_rate(job, progress);
        break;
    default:
        ease_as(job, job->family, job->mode, progress);
    }
}

LANES_INLINE lanes load_part(const track_batch *tracks, bool wide, uint32_t group, line_part part, uint32_t lane) {
    return wide ? lanes_load(tracks->wide[group][part] + lane) : load_floats(tracks->narrow[group][part] + lane);
}

LANES_INLINE void blend_group(const track_batch *tracks, bool wide, uint32_t group, uint32_t count,
                              const double *progress, float_pair *restrict column) {
    for (uint32_t lane = 0; lane < count; lane += LANE_COUNT) {
        size_t first = (size_t)group * GROUP_SIZE + lane;
        lanes t = lanes_load(progress + first);
        double x[LANE_COUNT];
        double y[LANE_COUNT];
        lanes_store(x,
                    load_part(tracks, wide, group, FROM_X, lane) + load_part(tracks, wide, group, DELTA_X, lane) * t);
        lanes_store(y,
                    load_part(tracks, wide, group, FROM_Y, lane) + load_part(tracks, wide, group, DELTA_Y, lane) * t);
        float_pair values[LANE_COUNT];
        for (uint32_t i = 0; i < LANE_COUNT; i++) {
            values[i] = (float_pair){(float)x[i], (float)y[i]};
        }
        for (uint32_t i = 0; i < LANE_COUNT && lane + i < count; i++) {
            column[tracks->node[first + i]] = values[i];
        }
    }
}

LANES_INLINE void blend_as(const batch_job *job, bool wide, const double *progress, float_pair *restrict column) {
    const batch_job own = *job;
    for (uint32_t group = 0; group < own.count / GROUP_SIZE; group++) {
        if (wide) {
            prefetch(own.upcoming->wide[BATCH_SIZE / GROUP_SIZE / 2 + group / 2][group % 2 ? DELTA_X : FROM_X]);
        }
        blend_group(own.tracks, wide, group, GROUP_SIZE, progress, column);
    }
    blend_group(own.tracks, wide, own.count / GROUP_SIZE, own.count % GROUP_SIZE, progress, column);
}

static void blend(const batch_job *job, const double *progress, float_pair *column) {
    if (job->wide) {
        blend_as(job, true, progress, column);
    } else {
        blend_as(job, false, progress, column);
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
    static const kernel_set kernels = {ease, blend, place};
    return &kernels;
}
