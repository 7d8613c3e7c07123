// What `test`, `lint` or `diff` found, and the forms in which it is told.
#ifndef OFS_CLI_OUTCOME_H
#define OFS_CLI_OUTCOME_H

#include "viewer/page.h"

typedef enum result {
    RESULT_PENDING,
    RESULT_PASSED,
    RESULT_UPDATED,
    RESULT_STRAY,   // A golden with no scenario, where that is no failure.
    RESULT_SKIPPED, // A golden of another program's test, which has left no run to compare.
    RESULT_FAILED,
    RESULT_ERROR,
    RESULT_COUNT,
} result;

// Its texts have been through print_text(), so they are UTF-8 with no control character but the line ends of `notes`.
typedef struct outcome {
    result result;
    char *name;
    char *notes; // Whole lines. After an error, its message.
    double seconds;
    const char *golden;
    bool has_only_expectations;

    // For the web page.
    page_trace shown_run, shown_golden;
    ofs_scenario_def scenario;  // `shown_run` may point here.
    FILE *failed_run;           // Or to this temporary file,
    short_path failed_run_path; // by this path.
} outcome;

// Runs `judge`, which writes its notes to the file, and sets the result, the name, the notes and the time. The result
// stays pending if memory runs out.
typedef result judge_fn(outcome *outcome, FILE *notes, const void *context);
void find_outcome(outcome *outcome, const char *name, judge_fn *judge, const void *context);
ofs_note_fn add_note; // Its context is that file.
void outcome_free(outcome *outcome);

static inline bool has_failed(const outcome *outcome) {
    return outcome->result >= RESULT_FAILED;
}

// The outcomes that have been told so far, and where to tell them.
typedef struct reports {
    const char *junit, *page;
    bool tap, github;

    const char *title; // "offstage test"
    const ofs_tolerance *tolerances;
    size_t tolerance_count;
    const outcome *outcomes;
    size_t count;
    size_t results[RESULT_COUNT];
    bool omits_art; // From the page.
} reports;

#define REPORT_OPTIONS(reports)                                                                                        \
    {"tap", take_flag, .place = &(reports).tap}, {"github", take_flag, .place = &(reports).github},                    \
        {"no-art", take_flag, .place = &(reports).omits_art},                                                          \
        {"junit", take_junit_path, .place = (void *)&(reports).junit}, {                                               \
        "report", take_html_path, .place = (void *)&(reports).page                                                     \
    }

#define REPORT_HELP                                                                                                    \
    "  --tap                 print the results as TAP\n"                                                               \
    "  --github              also print an annotation for GitHub Actions for each failure\n"                           \
    "  --junit FILE          write the results as JUnit XML; with -, the rest goes to standard error\n"                \
    "  --report FILE         write a web page that shows each failure\n"                                               \
    "  --no-art              leave the game's pictures and fonts out of that page\n"

// reports.c. Call the first once the options have been read, and the next two for each outcome in turn.
exit_status check_reports(const reports *reports);
void begin_reports(const reports *reports, size_t count);
void report_next(reports *reports, bool as_plain_line);
exit_status end_reports(reports *reports, bool with_summary);

typedef struct summary {
    char text[160];
} summary;

// progress.c: on the console.
void print_plain(const outcome *outcome);
void print_notes(const outcome *outcome, const char *lead);
void print_tap(const outcome *outcome, size_t number);
void print_annotations(const reports *reports);
summary summary_of(const reports *reports);

// junit.c. Its context is the reports.
fill_fn fill_junit;

#endif
