// A scenario played by a log. Clients and servers both play through this, so they cannot differ in how they do it.
#ifndef OFS_HARNESS_REPLAY_MATCH_H
#define OFS_HARNESS_REPLAY_MATCH_H

#include "replay/log.h"

typedef struct match {
    ofs_scenario *scenario;
    replay_log log;
    uint64_t checkpoint_interval; // If it is not 0, checkpoints are made instead of checked.
    uint64_t max_work;

    size_t next_input;
    size_t checkpoints_held;
    bool has_diverged;
    uint64_t hash; // The world's at the last checkpoint that was checked.
    uint64_t work, last_world_work;
} match;

// These leave their faults in the scenario. Starting resets it, and plays nothing.
bool ofs_match_start(match *match);
bool ofs_match_play(match *match);
void ofs_match_give_inputs(match *match, uint64_t tick);

// Writes the log with a checkpoint at the present tick, which is its last.
bool ofs_match_write_log(match *match, text *line, const char **string, fault *fault);

static inline bool match_is_over(const match *match) {
    return next_tick(match->scenario) > match->log.ticks;
}

#endif
