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

// The ticks of a large world wait for memory more than for arithmetic. So the times of four tracks fill one cache line,
// and their other numbers are floats whenever that is exact.
typedef struct time_group {
    double start[GROUP_SIZE], span[GROUP_SIZE];
} time_group;

// Running leaves of one formula and one easing. A track's progress is ease((now - start) / span).
// Their numbers follow the batch in memory, as float or double [BATCH_SIZE / GROUP_SIZE][numbers of a
// track][GROUP_SIZE].
typedef struct track_batch {
    time_group times[BATCH_SIZE / GROUP_SIZE];
    uint32_t target[BATCH_SIZE];
} track_batch;

// The numbers of a track, by formula.
enum {
    LINE_FROM = 0, // x and y.
    LINE_CHANGE = 2,
    LINE_NUMBERS = 4,

    LEVEL_NUMBERS = 2, // From and change, for opacity or for each of red, green and blue.

    BEZIER_CONTROL_1 = 2, // These follow LINE_FROM, and are relative to it.
    BEZIER_CONTROL_2 = 4,
    BEZIER_END = 6,
    BEZIER_NUMBERS = 8,

    JUMP_HEIGHT = LINE_NUMBERS,
    JUMP_COUNT,
    JUMP_NUMBERS,

    SPLINE_ORIGIN = 2, // x and y, after LINE_FROM.
    SPLINE_TENSION = 4,
    SPLINE_POINTS, // A pool reference.
    SPLINE_LAST_POINT,
    SPLINE_SEGMENT, // The one that it was last in.
    SPLINE_AROUND,  // The four points that shape that segment.
    SPLINE_NUMBERS = SPLINE_AROUND + 8,
};

typedef struct batch_job {
    const track_batch *tracks;
    const track_batch *upcoming; // To be prefetched, on the guess that they are of the same kind.
    size_t parameters_at;        // Bytes from `tracks` to each one's rate or period; 0 if the easing has none.
    uint32_t count;
    ease_family family;
    ease_mode mode;
    bool wide; // The numbers are doubles.
    double now;
} batch_job;

typedef struct point_batch {
    double x[BATCH_SIZE], y[BATCH_SIZE];
} point_batch;

static inline size_t track_number_index(uint32_t numbers_per_track, uint32_t track, uint32_t which) {
    return ((size_t)(track / GROUP_SIZE) * numbers_per_track + which) * GROUP_SIZE + track % GROUP_SIZE;
}

typedef void point_kernel(const batch_job *job, const double *progress, point_batch *points);

// Nodes that have one angle and nothing unusual, and their parents' world transforms.
typedef struct pose_batch {
    double degrees[BATCH_SIZE];
    float_pair position[BATCH_SIZE], scale[BATCH_SIZE], anchor[BATCH_SIZE], size[BATCH_SIZE];
    double parent[6][BATCH_SIZE]; // a, b, c, d, tx, ty
} pose_batch;

// Each reads, and writes to its arrays of doubles, up to the end of the last group that the count reaches into.
typedef struct kernel_set {
    void (*ease)(const batch_job *job, double *progress);
    // Writes each track's point on its line to its target in the column. If they have no easing, pass no progress.
    void (*lerp_into)(const batch_job *job, const double *progress, float_pair *column);
    point_kernel *lerp, *bezier, *jump;
    // Also gives how far each is along its SPLINE_SEGMENT. Its point is right if that is from 0 to less than 1.
    void (*spline)(const batch_job *job, const double *progress, point_batch *points, double *shares);
    // Level `which` of the `count` that each track has. Cutting off the fraction gives the nearest from 0 to 255.
    void (*level)(const batch_job *job, const double *progress, uint32_t which, uint32_t count, double *levels);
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
