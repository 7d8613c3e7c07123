// The loops that run over many nodes at once. kernels.c is compiled once for each vector width.
#ifndef OFS_MATH_KERNELS_H
#define OFS_MATH_KERNELS_H

#include "math/curves.h"

#include <offstage/transform.h>
#include <offstage/world.h>

enum {
    GROUP_SIZE = 4,  // The widest vector.
    BATCH_SIZE = 64, // The most that one call of a kernel takes.
};

typedef struct float_pair {
    float x, y;
} float_pair;

// Four running leaves. Each is at from + delta · ease((now - start) / span).
typedef struct track_group {
    double start[GROUP_SIZE], span[GROUP_SIZE];
    double from_x[GROUP_SIZE], from_y[GROUP_SIZE];
    double delta_x[GROUP_SIZE], delta_y[GROUP_SIZE];
    float parameter[GROUP_SIZE];
    uint32_t node[GROUP_SIZE];
} track_group;

typedef struct batch {
    const track_group *groups;
    const track_group *upcoming; // The next batch's, to be fetched meanwhile.
    uint32_t count;
    ease_family family;
    ease_mode mode;
    double now;
} batch;

// Nodes that have one angle and nothing unusual, and their parents' world transforms.
typedef struct pose_batch {
    double degrees[BATCH_SIZE];
    float x[BATCH_SIZE], y[BATCH_SIZE], scale_x[BATCH_SIZE], scale_y[BATCH_SIZE];
    float anchor_x[BATCH_SIZE], anchor_y[BATCH_SIZE], width[BATCH_SIZE], height[BATCH_SIZE];
    double parent[6][BATCH_SIZE]; // a, b, c, d, tx, ty
} pose_batch;

// Each reads, and writes to its arrays of doubles, up to the end of the last group that the count reaches into.
typedef struct kernel_set {
    void (*ease)(const batch *batch, double *progress);
    void (*blend)(const batch *batch, const double *progress, float_pair *column);
    // The same operations as scene/transform.c does on any node, less those that change nothing for these.
    void (*place)(const pose_batch *poses, ofs_affine *transforms);
} kernel_set;

const kernel_set *ofs_kernels_scalar(void);
const kernel_set *ofs_kernels_baseline(void);
const kernel_set *ofs_kernels_avx2(void);

// NULL if this build or this processor lacks the path.
const kernel_set *ofs_kernels_for(ofs_vector_path path);

#endif
