// The runs of `offstage explore`, on several threads, with the same results for any number of them.
#ifndef OFS_CLI_EXPLORE_SEARCH_H
#define OFS_CLI_EXPLORE_SEARCH_H

#include "explore/line_coverage.h"
#include "explore/play.h"
#include "golden/outcome.h"

// A distinct finding, with the shortest play that has shown it.
typedef struct discovery {
    finding finding;
    input_list inputs;
    uint64_t seed;
    size_t runs; // That had it.
    size_t first_run;
} discovery;

// The start of a run that reached something new. Later runs go on from it.
typedef struct promising_start {
    size_t run;
    input_list inputs;
    uint64_t seed;
} promising_start;

// Set the members up to `jobs`, and the locks. Leave the rest zero.
typedef struct search {
    const base_scenario *base;
    size_t run_count;
    uint64_t seed;
    bool is_uniform, shows_progress;
    const atomic_bool *stopping;
    size_t jobs;

    line_coverage coverage;
    VECTOR_OF(discovery) discoveries;
    size_t runs_done, inputs_given;
    fault fault;

    thread_lock lock;
    thread_condition run_merged;
    size_t started;
    play **finished; // By run: those that wait for an earlier one.
    VECTOR_OF(promising_start) starts;
    shared_names features;
} search;

// Plays the runs, and then shrinks what they found. Ctrl-C cuts both short.
void run_search(search *search);
void search_free(search *search);

// findings.c. Writes a scenario for each discovery into the folder, and tells of them.
exit_status report_discoveries(search *search, const char *folder, reports *reports);

#endif
