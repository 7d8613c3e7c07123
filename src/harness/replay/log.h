// A replay log in memory, and its JSON.
#ifndef OFS_HARNESS_REPLAY_LOG_H
#define OFS_HARNESS_REPLAY_LOG_H

#include "replay/settings.h"

#include <offstage/replay.h>

#define SCENARIO_SUFFIX ".scenario.json"
#define FIXED_STEP_ONLY "the scenario has a fixed step; its \"replay\" gives no bounds for \"dt\""

typedef struct logged_input {
    uint64_t tick;
    size_t input;
    size_t first_argument;
} logged_input;

typedef struct checkpoint {
    uint64_t tick;
    bool has_hash;
    uint64_t hash;
    const cJSON *claims;                // In a log that was read: its outcome values, or NULL.
    size_t outcome_start, outcome_size; // In one that is being made: where they are in `outcomes`.
} checkpoint;

typedef struct input_usage {
    uint64_t count, last_tick;
} input_usage;

// A rate allows that many inputs at once, and as many again in each second.
typedef struct rate_usage {
    double used;    // What time has not paid back yet.
    double seconds; // When the last input came.
} rate_usage;

// Starts as all zeros. Its lists keep their memory from one log to the next.
typedef struct replay_log {
    char scenario[OFS_MAX_LOG_NAME_BYTES + 1], id[OFS_MAX_LOG_NAME_BYTES + 1]; // Empty until they are known.
    uint64_t scenario_hash, seed, ticks;
    VECTOR_OF(logged_input) inputs;
    VECTOR_OF(argument) arguments;
    VECTOR_OF(input_usage) usage; // For each declared input.
    VECTOR_OF(double) dts;        // Of the ticks from 1 on, or none.
    VECTOR_OF(checkpoint) checkpoints;
    cJSON *claims; // Holds those of the checkpoints.
    text outcomes;
    char warning[OFS_MAX_LOG_NAME_BYTES + 1]; // From the client, or empty.

    // Only for a game.
    double size[2];               // The screen, or zeros for the scenario's.
    bool has_arrivals;            // Without them, pictures arrive as in any run.
    VECTOR_OF(uint64_t) arrivals; // The tick in which each picture that loads in the background arrived.
    rate_usage rates[RATE_COUNT];
    size_t moves;       // How many inputs count as RATE_MOVES.
    size_t timed_ticks; // How many of the dts are in `timed_seconds`.
    double timed_seconds;
} replay_log;

// What a log is held to.
typedef struct log_terms {
    const ofs_scenario *scenario;
    uint64_t max_ticks, max_inputs;
    bool is_draft;
} log_terms;

// log.c
void ofs_log_clear(replay_log *log);
void ofs_log_free(replay_log *log);

// Writes the name that a scenario's file gives it, or nothing if the file is not NAME.scenario.json.
void ofs_name_after_file(char name[OFS_MAX_LOG_NAME_BYTES + 1], const char *path);

// Why the text cannot be a log's `scenario` or `id`, or NULL.
const char *ofs_scenario_name_problem(const char *name);
const char *ofs_log_id_problem(const char *id);

// Adds an input if the scenario allows it. `item` is the place for a fault; it and `with` may be NULL.
bool ofs_log_add_input(replay_log *log, const ofs_scenario *scenario, const document *document, const cJSON *item,
                       logged_input input, const cJSON *with);

// Inputs after the last tick are left out.
void ofs_log_write(text *text, const replay_log *log, const replay_settings *settings);
void ofs_text_add_seed(text *text, uint64_t seed);

// log_reader.c. The head is what can be read without the scenario.
bool ofs_log_read_head(replay_log *log, const document *document, bool is_draft);
bool ofs_log_read_body(replay_log *log, const document *document, const log_terms *terms);

#endif
