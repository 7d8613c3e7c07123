// A server's side.
#ifndef OFS_HARNESS_REPLAY_REPLAYER_H
#define OFS_HARNESS_REPLAY_REPLAYER_H

#include "replay/match.h"
#include "replay/scenario_cache.h"

#define LOG_NAME "log" // For messages.

// What a rejection is put down to.
typedef enum reason {
    REASON_INVALID,
    REASON_UNKNOWN_SCENARIO,
    REASON_OTHER_VERSION,
    REASON_OTHER_MATCH,
    REASON_UNFINISHED,
    REASON_LIMIT,
    REASON_UNPLAYABLE,
    REASON_SERVER,
} reason;

struct ofs_replayer {
    ofs_replayer_def def;
    scenario_cache scenario_cache;
    cached_scenario only;                       // The def's scenario, if it has one.
    char only_name[OFS_MAX_LOG_NAME_BYTES + 1]; // The def's name for that; or empty.

    // Of the present log. The match has no scenario until the log has passed all checks.
    match match;
    char scenario_name[OFS_MAX_LOG_NAME_BYTES + 1]; // For the verdict; empty if it is not known.
    fault rejection;
    reason reason;
    text line, cause;
};

// verdict.c. The log has been rejected, has diverged, or has been played to its end.
ofs_replay_result ofs_give_verdict(ofs_replayer *replayer, ofs_replay_verdict *verdict);

// Takes over the fault of the scenario as the log's rejection.
void ofs_reject_as_unplayable(ofs_replayer *replayer);

#endif
