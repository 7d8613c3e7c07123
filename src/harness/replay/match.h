// A scenario played by a log. Clients and servers both play through this, so they cannot differ in how they do it.
#ifndef OFS_HARNESS_REPLAY_MATCH_H
#define OFS_HARNESS_REPLAY_MATCH_H

#include "replay/log.h"
#include "replay/scenario_hash.h"

#define NO_TICK UINT64_MAX

// What a match has come to. It is fixed at the tick in which the match is over, or else at the log's last.
typedef struct match_result {
    uint64_t tick; // NO_TICK until then.
    double seconds;
    uint64_t hash;
    fault error; // Of a Lua expression in the outcome.
} match_result;

// What a match keeps from one log to the next is all before `next_input`.
typedef struct match {
    ofs_scenario *scenario;
    const scenario_version *version;
    replay_log log;
    uint64_t checkpoint_interval; // If it is not 0, checkpoints are made instead of checked.
    uint64_t max_work;
    text outcome;    // Of `result`, as JSON.
    text divergence; // The verdict's keys for an outcome value that differs; empty if it is the hash that does.
    text scratch;

    size_t next_input, next_arrival;
    size_t checkpoints_held;
    bool has_diverged;
    bool has_ended;        // By the scenario's `over`, or by the host's rules.
    bool is_misconfigured; // The scenario's fault is the server's, not the player's.
    match_result result;
    uint64_t hash;  // At the last checkpoint.
    int64_t flicks; // Before the present tick.
    uint64_t first_work, work;
    uint64_t lua_errors;
    fault first_lua_error, outcome_error, ending_error; // Only their texts matter.
} match;

// A reset that failed halfway may have left a scenario without its settings. This loads them again.
bool ofs_repair_scenario(ofs_scenario *scenario, fault *fault);

// These leave their faults in the scenario. Starting resets it, and plays nothing.
bool ofs_match_start(match *match);
bool ofs_match_play(match *match);

// For the scenario's plugin.
void ofs_match_limit_world(match *match);
void ofs_match_give_inputs(match *match, uint64_t tick);
void ofs_match_check_file(match *match, const char *path);

// Writes the log with a checkpoint at the present tick, which is its last.
bool ofs_match_write_log(match *match, text *line, const char **string, fault *fault);

void ofs_match_free(match *match);

static inline bool match_is_played(const match *match) {
    return next_tick(match->scenario) > match->log.ticks;
}

#endif
