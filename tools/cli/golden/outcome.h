// What `offstage test` or `lint` found, and the forms in which it is told.
#ifndef OFS_CLI_OUTCOME_H
#define OFS_CLI_OUTCOME_H

#include "discover.h"

typedef enum result {
    RESULT_PENDING,
    RESULT_PASSED,
    RESULT_UPDATED,
    RESULT_STRAY, // A golden with no scenario, where that is no failure.
    RESULT_FAILED,
    RESULT_ERROR,
    RESULT_COUNT,
} result;

// Its texts have been through print_text(), so they are UTF-8 with no control character but the line ends of `notes`.
typedef struct outcome {
    const test_case *test;
    result result;
    char *name;
    char *notes; // Whole lines. After an error, its message.
    double seconds;
} outcome;

typedef struct tally {
    const char *command;              // Such as "offstage test".
    const ofs_scenario_def *scenario; // The options that all were tested with.
    const ofs_test_def *test;
    const outcome *outcomes;
    size_t count;
    size_t results[RESULT_COUNT];
} tally;

static inline bool has_failed(const outcome *outcome) {
    return outcome->result >= RESULT_FAILED;
}

typedef struct summary {
    char text[128];
} summary;

// progress.c: on standard output, as the results come.
void print_plain(const outcome *outcome);
void print_tap(const outcome *outcome, size_t number);
void print_annotation(const outcome *outcome, const char *command);
summary summary_of(const tally *tally);

// junit.c and report.c: files, at the end. Their context is the tally.
fill_fn fill_junit, fill_report;

#endif
