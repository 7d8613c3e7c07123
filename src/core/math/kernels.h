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

// A large world's ticks wait on memory more than on arithmetic. So four tracks' times fill one cache line, as their
// values do if floats hold them exactly, and a kernel touches only what it needs.
typedef struct time_group {
    double start[GROUP_SIZE], span[GROUP_SIZE];
} time_group;

typedef enum line_part {
    FROM_X,
    FROM_Y,
    DELTA_X,
    DELTA_Y,
    LINE_PARTS,
} line_part;

// Running leaves. Each is at from + delta · ease((now - start) / span).
typedef struct track_batch {
    time_group times[BATCH_SIZE / GROUP_SIZE];
    uint32_t node[BATCH_SIZE];
    float parameter[BATCH_SIZE];
    union {
        float narrow[BATCH_SIZE / GROUP_SIZE][LINE_PARTS][GROUP_SIZE];
        double wide[BATCH_SIZE / GROUP_SIZE][LINE_PARTS][GROUP_SIZE];
    };
} track_batch;

typedef struct batch_job {
    const track_batch *tracks;
    const track_batch *upcoming; // To be fetched meanwhile, on the guess that they are of the same kind.
    uint32_t count;
    ease_family family;
    ease_mode mode;
    bool wide;
    double now;
} batch_job;

// Nodes that have one angle and nothing unusual, and their parents' world transforms.
typedef struct pose_batch {
    double degrees[BATCH_SIZE];
    float_pair position[BATCH_SIZE], scale[BATCH_SIZE], anchor[BATCH_SIZE], size[BATCH_SIZE];
    double parent[6][BATCH_SIZE]; // a, b, c, d, tx, ty
} pose_batch;

// Each reads, and writes to its arrays of doubles, up to the end of the last group that the count reaches into.
typedef struct kernel_set {
    void (*ease)(const batch_job *job, double *progress);
    void (*blend)(const batch_job *job, const double *progress, float_pair *column);
    // The same operations as scene/transform.c does on any node, less those that change nothing for these.
    // If it returns true, every result is finite.
    bool (*place)(const pose_batch *poses, ofs_affine *transforms);
} kernel_set;

const kernel_set *ofs_kernels_scalar(void);
const kernel_set *ofs_kernels_baseline(void);
const kernel_set *ofs_kernels_avx2(void);

// NULL if this build or this processor lacks the path.
const kernel_set *ofs_kernels_for(ofs_vector_path path);

#endif
