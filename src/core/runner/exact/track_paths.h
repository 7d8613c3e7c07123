// Playing the tracks that move nodes along curves, and the moves that add up.
#ifndef OFS_EXACT_TRACK_PATHS_H
#define OFS_EXACT_TRACK_PATHS_H

#include "runner/exact/tracks.h"

// For the formulas from TRACK_BEZIER to TRACK_SPLINE_OFFSET.
void ofs_play_paths(ofs_world *world, track_block *block, const batch_job *job, const double *progress);
void ofs_play_move_sums(ofs_world *world, const track_block *block);

#endif
