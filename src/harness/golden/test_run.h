// One test of a run, which is a scenario's or a trace file's. test.c and review.c decide what comes of it.
#ifndef OFS_HARNESS_TEST_RUN_H
#define OFS_HARNESS_TEST_RUN_H

#include "diff/trace_diff.h"
#include "golden/checker.h"

#include <offstage/golden.h>

// A test file that names a command, which writes a trace. All zeros for any other test.
typedef struct program_test {
    document document;
    checks checks;
    uint64_t last_tick;
} program_test;

// It points into itself, so it must not be copied.
typedef struct test_run {
    ofs_test_def def;
    origin run;
    const ofs_scenario_def *scenario; // NULL for a trace file.
    fault fault;
    notes notes;
    text new_path; // Empty if there is no golden's path.

    program_test program;
    FILE *own_copy; // Of the run's trace.

    // From the first pass.
    bool has_golden, has_expectations, same_bytes;
    bool has_values, has_own_events; // The trace has a value of a node, or an event that is no lifecycle hook.
    failure_list failures;
    bool fails_rollback;   // A review would not find that out, so no new trace is left.
    shared_names reported; // The failed loads, errors and warnings that have been met.
    uint64_t error_count, errors_shown;
    text warnings, golden_warnings; // For ofs_note_all(). The second are given only when a golden is written.

    trace_diff trace_diff;
} test_run;

static inline void give_verdict(ofs_verdict *place, ofs_verdict verdict) {
    if (place) {
        *place = verdict;
    }
}

// Checks the def. Close the test run even if this fails.
bool ofs_test_run_open(test_run *test_run, const ofs_test_def *def, ofs_verdict *verdict);
ofs_status ofs_test_run_close(test_run *test_run, char *message, size_t message_size);

// first_pass.c. Goes through the run once: checks its expectations, and whether it has the very bytes of that file.
bool ofs_test_run_first_pass(test_run *test_run, const char *golden);

// Compares the run with the golden by meaning. A difference is then in the trace diff's headline; so is the fault of a
// malformed golden if that `may_be_malformed`.
bool ofs_test_run_compare(test_run *test_run, bool will_report, bool may_be_malformed);

// How the person has the golden written.
const char *ofs_update_advice(const test_run *test_run);

// The difference with its diagnosis, then the expectations that do not hold.
bool ofs_test_run_report(test_run *test_run);

// warnings.c. The first pass calls the first after each tick, and the second at its end. The third is for the run's
// trace, which is at `path`, when it is or may become the golden.
void ofs_watch_events(test_run *test_run, const ofs_scenario *scenario, uint64_t tick);
void ofs_conclude_errors(test_run *test_run);
void ofs_test_run_warn(test_run *test_run, const char *path);

// Replaces the file with a trace, whole or not at all.
bool ofs_save_trace(const origin *origin, const char *path, fault *fault);

// What a trace file says of how it was made.
typedef struct trace_settings {
    double fps;     // 0 if it has none.
    size_t profile; // NOT_FOUND if it has none of Offstage's.
    bool has_hashes;
} trace_settings;

bool ofs_read_trace_settings(const char *path, trace_settings *trace_settings, fault *fault);

// program.c. Reads the test file. Its checks are read once `test_run->run` is the trace, whose end they may refer to.
bool ofs_read_program_file(test_run *test_run, const char *path);
bool ofs_read_program_checks(test_run *test_run);

// test.c. It is a fault to write a golden that no change could fail.
bool ofs_is_worth_keeping(test_run *test_run);

// Tests `test_run->run`, and gives the verdict.
void ofs_test_run_decide(test_run *test_run, ofs_verdict *verdict);

// ofs_trace_test() or ofs_scenario_test(), for any origin that can be read again.
ofs_status ofs_test_origin(origin run, const ofs_test_def *def, ofs_verdict *verdict, char *message,
                           size_t message_size);

#endif
