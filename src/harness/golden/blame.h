// Finding what wrote a value, by playing the scenario again with every action labelled.
#ifndef OFS_HARNESS_BLAME_H
#define OFS_HARNESS_BLAME_H

#include "diff/diagnosis.h"
#include "scenario/scenario.h"

// A field of a node after a tick, or an event in it.
typedef struct blame_query {
    uint64_t tick;
    const char *node; // With no event either, there is nothing to look into.
    size_t field;
    const char
        *event;    // In place of the node and the field: an event of the tick as JSON, or "" for one that is missing.
    bool is_brief; // Another query has already said what else is known of the run.
} blame_query;

#define NO_BLAME_QUERY ((blame_query){0})

// Adds a line for each action, command or transition that wrote it last, with its place in the scenario or the script.
bool ofs_note_blame(const ofs_scenario_def *def, blame_query query, notes *notes, fault *fault);

// blame_script.c. The scenario is labelled, and has not been built.
void ofs_blame_script(ofs_scenario *scenario, blame_query query, notes *notes);

// compare.c. ofs_diagnose(), and then what wrote the value if the newer side is that scenario, which may be NULL.
bool ofs_diagnose_and_blame(trace_diff *trace_diff, const ofs_scenario_def *scenario, notes *notes);

// The scenario plugin's hook.
void ofs_blame_hears_command(ofs_scenario *scenario, const command *command);

#endif
