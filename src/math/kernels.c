#include "math/kernels.h"

#ifndef KERNEL_SET
#define KERNEL_SET ofs_kernels_scalar
#endif

LANES_INLINE lanes load_floats(const float *from) {
    double wide[LANE_COUNT];
    for (int i = 0; i < LANE_COUNT; i++) {
        wide[i] = from[i];
    }
    return lanes_load(wide);
}

LANES_INLINE void ease_as(const track_group *groups, uint32_t count, ease_family family, ease_mode mode, double now,
                          double *progress) {
    for (uint32_t i = 0; i < count; i += LANE_COUNT) {
        const track_group *group = &groups[i / GROUP_SIZE];
        uint32_t lane = i % GROUP_SIZE;
        lanes t = (now - lanes_load(group->start + lane)) / lanes_load(group->span + lane);
        lanes_store(progress + i, curve_at(family, mode, t, load_floats(group->parameter + lane)));
    }
}

// Each case has its own copy of the loop, with no choice of family left in it.
#define EASE_CASE(family)                                                                                              \
    case family:                                                                                                       \
        ease_as(groups, count, family, mode, now, progress);                                                           \
        break

static void ease(const track_group *groups, uint32_t count, ease_family family, ease_mode mode, double now,
                 double *progress) {
    switch (family) {
        EASE_CASE(EASE_RATE);
        EASE_CASE(EASE_SINE);
        EASE_CASE(EASE_BACK);
        EASE_CASE(EASE_LINEAR);
    default:
        ease_as(groups, count, family, mode, now, progress);
    }
}

static void blend(const track_group *groups, uint32_t count, const double *progress, float_pair *column) {
    for (uint32_t i = 0; i < count; i += LANE_COUNT) {
        const track_group *group = &groups[i / GROUP_SIZE];
        uint32_t lane = i % GROUP_SIZE;
        lanes t = lanes_load(progress + i);
        double x[LANE_COUNT];
        double y[LANE_COUNT];
        lanes_store(x, lanes_load(group->from_x + lane) + lanes_load(group->delta_x + lane) * t);
        lanes_store(y, lanes_load(group->from_y + lane) + lanes_load(group->delta_y + lane) * t);
        for (uint32_t k = 0; k < LANE_COUNT && i + k < count; k++) {
            column[group->node[lane + k]] = (float_pair){(float)x[k], (float)y[k]};
        }
    }
}

static void sin_cos(const double *degrees, uint32_t count, double *sines, double *cosines) {
    for (uint32_t i = 0; i < count; i += LANE_COUNT) {
        lanes angle = lanes_load(degrees + i);
        lanes_store(sines + i, cos_of_turn(angle - 90, 360));
        lanes_store(cosines + i, cos_of_turn(angle, 360));
    }
}

const kernel_set *KERNEL_SET(void) {
    static const kernel_set kernels = {ease, blend, sin_cos};
    return &kernels;
}
