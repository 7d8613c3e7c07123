// Finding which of Offstage's easings some samples are.
#ifndef OFS_CLI_MATCH_H
#define OFS_CLI_MATCH_H

#include "curve.h"
#include "ease/samples.h"

// How far samples are from a curve. Samples that are not finite are passed over.
typedef struct distance {
    double mean, max;
    double max_at;   // The time of the widest gap.
    double from, to; // The first and the last time with a gap of over a tenth of that.
} distance;

// The easing of that profile that is nearest, with its best rate or period. A straight line is EaseIn with a rate of 1.
// False if no sample is finite.
bool find_nearest_curve(const samples *easing, ofs_profile profile, curve *nearest);

distance distance_between(const samples *easing, curve *curve);

#endif
