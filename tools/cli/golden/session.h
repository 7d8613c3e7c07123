// What `test` and `lint` share: they judge a list of files on several threads, and report in the order of the paths.
#ifndef OFS_CLI_SESSION_H
#define OFS_CLI_SESSION_H

#include "discover.h"
#include "outcome.h"

typedef struct suite_options {
    filter_list filters;
    int64_t jobs;
    reports reports;
} suite_options;

// clang-format off
#define SUITE_OPTIONS(options)                                              \
    {"filter", take_filter, &(options).filters, .letter = 'k'},             \
    {"jobs", take_whole, &(options).jobs, 'j', 1, MAX_JOBS},                \
    REPORT_OPTIONS((options).reports)
// clang-format on

#define SUITE_HELP                                                                                                     \
    "  -k, --filter PATTERN  only paths that contain PATTERN, which may have * and ?\n"                                \
    "  -j, --jobs N          how many files to check at once (default: one for each core)\n" REPORT_HELP

// It is called on any thread.
typedef result judge_case_fn(const void *context, const test_case *test, outcome *outcome, FILE *notes);

exit_status run_suite(const suite *suite, const suite_options *options, judge_case_fn *judge, const void *context);

#endif
