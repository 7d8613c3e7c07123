// The scenario that is explored, and the scenarios that are made from it.
#ifndef OFS_HARNESS_BASE_SCENARIO_H
#define OFS_HARNESS_BASE_SCENARIO_H

#include "explore/bot_input.h"
#include "scripted/scripted.h"

typedef struct base_scenario {
    ofs_scenario_def def; // Its `text` is what a run loads: the user's scenario, with only its rules as expectations.
    text json;
    cJSON *root; // The user's.

    double fps;
    uint64_t seed;
    bool has_timeline;
    uint64_t first_tick, last_tick; // In which the bot acts.
    uint64_t instruction_limit;
} base_scenario;

// `def` names the file. Free the base even if this fails.
bool ofs_base_scenario_open(base_scenario *base, const ofs_scenario_def *def, double seconds, fault *fault);
void ofs_base_scenario_free(base_scenario *base);

typedef struct scenario_recipe {
    const char *description;
    const char
        *way_back; // From the new file's folder to that of the user's scenario: "" or a path with a slash at its end.
    const input_list *inputs;
    uint64_t seed, last_tick;
    const char *expectation; // As JSON.
} scenario_recipe;

// Adds a scenario that does what the user's does, and then the inputs.
void ofs_base_scenario_write(const base_scenario *base, const scenario_recipe *recipe, text *json);

#endif
