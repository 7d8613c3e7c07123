// The table of the format's parts.
#include "scenario/part.h"

const scenario_part *ofs_scenario_part(size_t number) {
    static const scenario_part *const parts[PART_COUNT] = {
        [PART_ASSETS] = &ofs_asset_part,

        [PART_ACTORS] = &ofs_actor_part,

        [PART_REPLAY] = &ofs_replay_part,

        [PART_TRACE] = &ofs_trace_part,

        [PART_GOLDEN] = &ofs_golden_part,
    };
    return parts[number];
}
