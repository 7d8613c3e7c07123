// What `test` and `lint` share: they judge a list of files on several threads, and report in the order of the paths.
#ifndef OFS_CLI_SESSION_H
#define OFS_CLI_SESSION_H

#include "outcome.h"

typedef struct report_options {
    filter_list filters;
    int64_t jobs;
    const char *junit, *report;
    bool tap, github;
} report_options;

// clang-format off
#define REPORT_OPTIONS(options)                                             \
    {"filter", take_filter, &(options).filters, .letter = 'k'},             \
    {"jobs", take_whole, &(options).jobs, 'j', 1, MAX_JOBS},                \
    {"tap", take_flag, .place = &(options).tap},                            \
    {"github", take_flag, .place = &(options).github},                      \
    {"junit", take_junit_path, .place = (void *)&(options).junit},          \
    {"report", take_html_path, .place = (void *)&(options).report}
// clang-format on

#define REPORT_HELP                                                                                                    \
    "  -k, --filter PATTERN  only paths that contain PATTERN, which may have * and ?\n"                                \
    "  -j, --jobs N          how many files to check at once (default: one for each core)\n"                           \
    "  --tap                 print the results as TAP\n"                                                               \
    "  --github              also print an annotation for GitHub Actions for each failure\n"                           \
    "  --junit FILE          write the results as JUnit XML\n"                                                         \
    "  --report FILE         write a web page that shows each failure\n"

// It is called on any thread, and writes its lines to `notes` with add_note().
typedef result judge_fn(const void *context, const test_case *test, FILE *notes);
ofs_note_fn add_note;

exit_status check_report_options(const report_options *options);

// `tally` has its command and options set, and nothing counted.
exit_status run_suite(const suite *suite, const report_options *options, tally tally, judge_fn *judge,
                      const void *context);

#endif
