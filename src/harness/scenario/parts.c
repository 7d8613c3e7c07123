// The table of the format's parts.
#include "scenario/part.h"

const scenario_part *const ofs_scenario_parts[PART_COUNT] = {
    [PART_ASSETS] = &ofs_asset_part, [PART_ACTORS] = &ofs_actor_part,  [PART_REPLAY] = &ofs_replay_part,
    [PART_TRACE] = &ofs_trace_part,  [PART_GOLDEN] = &ofs_golden_part,
};
