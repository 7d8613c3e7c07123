// The check that a scenario can be rolled back at any tick.
#ifndef OFS_HARNESS_ROLLBACK_H
#define OFS_HARNESS_ROLLBACK_H

#include "support/text.h"

#include <offstage/scenario.h>

// At every tick, restores the snapshot of `depth` ticks before and replays. Describes the first way in which that
// differs from an unbroken run in `difference`, which stays empty if there is none. False after a fault.
bool ofs_check_rollback(const ofs_scenario_def *def, uint64_t depth, text *difference, fault *fault);

#endif
