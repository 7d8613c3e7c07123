// A replay log in memory, and its JSON.
#ifndef OFS_HARNESS_REPLAY_LOG_H
#define OFS_HARNESS_REPLAY_LOG_H

#include "replay/rules.h"

#include <offstage/replay.h>

#define SCENARIO_SUFFIX ".scenario.json"
#define FIXED_STEP_ONLY "the scenario has a fixed step; its \"replay\" gives no bounds for \"dt\""

typedef struct logged_input {
    uint64_t tick;
    size_t input;
    size_t first_argument;
} logged_input;

typedef struct checkpoint {
    uint64_t tick, hash;
} checkpoint;

typedef struct input_usage {
    uint64_t count, last_tick;
} input_usage;

// Starts as all zeros. Its lists keep their memory from one log to the next.
typedef struct replay_log {
    char scenario[OFS_MAX_LOG_NAME_BYTES + 1], id[OFS_MAX_LOG_NAME_BYTES + 1]; // Empty until they are known.
    uint64_t scenario_hash, seed, ticks;
    VECTOR_OF(logged_input) inputs;
    VECTOR_OF(argument) arguments;
    VECTOR_OF(input_usage) usage; // For each declared input.
    VECTOR_OF(double) dts;        // Of the ticks from 1 on, or none.
    VECTOR_OF(checkpoint) checkpoints;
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

// Why the text cannot be a log's `scenario` or `id`, or NULL.
const char *ofs_scenario_name_problem(const char *name);
const char *ofs_log_id_problem(const char *id);

// Adds an input if the rules allow it. `item` is the place for a fault; it and `with` may be NULL.
bool ofs_log_add_input(replay_log *log, const replay_rules *rules, const document *document, const cJSON *item,
                       logged_input input, const cJSON *with);

// Inputs after the last tick are left out.
void ofs_log_write(text *text, const replay_log *log, const replay_rules *rules);
void ofs_text_add_seed(text *text, uint64_t seed);

// log_reader.c. The head is what can be read without the scenario.
bool ofs_log_read_head(replay_log *log, const document *document, bool is_draft);
bool ofs_log_read_body(replay_log *log, const document *document, const log_terms *terms);

// scenario_hash.c
bool ofs_hash_scenario(const ofs_scenario *scenario, uint64_t *hash, fault *fault);

#endif
