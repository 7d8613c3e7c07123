#include "math/kernels.h"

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

LANES_INLINE void ease_as(const batch *batch, ease_family family, double *restrict progress) {
    const struct batch own = *batch;
    for (uint32_t first = 0; first < own.count; first += GROUP_SIZE) {
        const track_group *group = &own.groups[first / GROUP_SIZE];
        for (size_t line = 0; line < sizeof *group; line += 64) {
            __builtin_prefetch((const char *)&own.upcoming[first / GROUP_SIZE] + line);
        }
        for (uint32_t lane = 0; lane < GROUP_SIZE; lane += LANE_COUNT) {
            lanes t = (own.now - lanes_load(group->start + lane)) / lanes_load(group->span + lane);
            lanes_store(progress + first + lane, curve_at(family, own.mode, t, load_floats(group->parameter + lane)));
        }
    }
}

// In passes: one long chain of dependent operations for each track would leave the processor idle.
static void ease_by_rate(const batch *batch, double *restrict progress) {
    const uint32_t count = batch->count;
    const ease_mode mode = batch->mode;
    double times[BATCH_SIZE];
    ease_as(&(struct batch){batch->groups, batch->upcoming, count, EASE_LINEAR, EASE_IN, batch->now}, EASE_LINEAR,
            times);
    for (uint32_t i = 0; i < count; i += LANE_COUNT) {
        lanes rate = load_floats(batch->groups[i / GROUP_SIZE].parameter + i % GROUP_SIZE);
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
        ease_as(batch, family, progress);                                                                              \
        break

static void ease(const batch *batch, double *progress) {
    switch (batch->family) {
        EASE_CASE(EASE_SINE);
        EASE_CASE(EASE_BACK);
        EASE_CASE(EASE_LINEAR);
    case EASE_RATE:
        ease_by_rate(batch, progress);
        break;
    default:
        ease_as(batch, batch->family, progress);
    }
}

LANES_INLINE void blend_group(const track_group *group, uint32_t count, const double *progress,
                              float_pair *restrict column) {
    for (uint32_t lane = 0; lane < count; lane += LANE_COUNT) {
        lanes t = lanes_load(progress + lane);
        double x[LANE_COUNT];
        double y[LANE_COUNT];
        lanes_store(x, lanes_load(group->from_x + lane) + lanes_load(group->delta_x + lane) * t);
        lanes_store(y, lanes_load(group->from_y + lane) + lanes_load(group->delta_y + lane) * t);
        float_pair values[LANE_COUNT];
        for (uint32_t i = 0; i < LANE_COUNT; i++) {
            values[i] = (float_pair){(float)x[i], (float)y[i]};
        }
        for (uint32_t i = 0; i < LANE_COUNT && lane + i < count; i++) {
            column[group->node[lane + i]] = values[i];
        }
    }
}

static void blend(const batch *batch, const double *progress, float_pair *column) {
    const track_group *group = batch->groups;
    uint32_t left = batch->count;
    for (; left >= GROUP_SIZE; left -= GROUP_SIZE, progress += GROUP_SIZE) {
        blend_group(group++, GROUP_SIZE, progress, column);
    }
    blend_group(group, left, progress, column);
}

// Adding 0 turns -0 into 0, the one way in which leaving operations out could show.
LANES_INLINE void store_floats(float *to, lanes value) {
    double wide[LANE_COUNT];
    lanes_store(wide, value);
    for (int i = 0; i < LANE_COUNT; i++) {
        to[i] = (float)wide[i] + 0;
    }
}

static void place(const pose_batch *poses, ofs_affine *transforms) {
    double sines[BATCH_SIZE];
    double cosines[BATCH_SIZE];
    float parts[6][BATCH_SIZE];
    for (uint32_t i = 0; i < BATCH_SIZE; i += LANE_COUNT) {
        lanes_turn turn = turn_of_degrees(lanes_load(poses->degrees + i));
        lanes_store(sines + i, turn.sine);
        lanes_store(cosines + i, turn.cosine);
    }
    for (uint32_t i = 0; i < BATCH_SIZE; i += LANE_COUNT) {
        lanes a = lanes_load(cosines + i) * load_floats(poses->scale_x + i);
        lanes b = -lanes_load(sines + i) * load_floats(poses->scale_x + i);
        lanes c = lanes_load(sines + i) * load_floats(poses->scale_y + i);
        lanes d = lanes_load(cosines + i) * load_floats(poses->scale_y + i);
        lanes anchor_x = load_floats(poses->width + i) * load_floats(poses->anchor_x + i);
        lanes anchor_y = load_floats(poses->height + i) * load_floats(poses->anchor_y + i);
        lanes x = load_floats(poses->x + i) - (a * anchor_x + c * anchor_y);
        lanes y = load_floats(poses->y + i) - (b * anchor_x + d * anchor_y);
        for (int row = 0; row < 2; row++) {
            lanes right = lanes_load(poses->parent[row] + i);
            lanes up = lanes_load(poses->parent[2 + row] + i);
            store_floats(parts[row] + i, right * a + up * b);
            store_floats(parts[2 + row] + i, right * c + up * d);
            store_floats(parts[4 + row] + i, right * x + up * y + lanes_load(poses->parent[4 + row] + i));
        }
    }
    for (uint32_t i = 0; i < BATCH_SIZE; i++) {
        transforms[i] = (ofs_affine){parts[0][i], parts[1][i], parts[2][i], parts[3][i], parts[4][i], parts[5][i]};
    }
}

const kernel_set *KERNEL_SET(void) {
    static const kernel_set kernels = {ease, blend, place};
    return &kernels;
}
