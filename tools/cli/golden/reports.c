// Telling outcomes in all the forms that were asked for.
#include "console.h"
#include "outcome.h"

#include <stdlib.h>
#include <string.h>

// The name and the notes share one block, which starts at `name`.
void find_outcome(outcome *outcome, const char *name, judge_fn *judge, const void *context) {
    size_t size = 0;
    FILE *texts = ofs_open_memory_file(&outcome->name, &size);
    if (!texts) {
        return;
    }
    print_text(texts, "", name);
    (void)putc('\0', texts);
    double start = ofs_seconds_now();
    result result = judge(outcome, texts, context);
    outcome->seconds = ofs_seconds_now() - start;
    bool whole = !ferror(texts);
    if (fclose(texts) == 0 && whole && outcome->name) {
        outcome->result = result;
        outcome->notes = outcome->name + strlen(outcome->name) + 1;
    }
}

void add_note(const char *text, void *context) {
    print_line(context, "", text);
}

void outcome_free(outcome *outcome) {
    free(outcome->name);
    if (outcome->failed_run) {
        (void)fclose(outcome->failed_run);
    }
}

static bool is_standard_output(const char *path) {
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 || strcmp(path, "/dev/fd/1") == 0);
}

exit_status check_reports(const reports *reports) {
    if (is_same_destination(reports->junit, reports->page) ||
        (is_standard_output(reports->junit) && is_standard_output(reports->page))) {
        return complain("--junit and --report each need a file of their own");
    }
    if (is_standard_output(reports->junit) || is_standard_output(reports->page)) {
        move_console_to_stderr();
    }
    return EXIT_FINE;
}

void begin_reports(const reports *reports, size_t count) {
    if (reports->tap) {
        (void)fprintf(console(), "TAP version 13\n1..%zu\n", count);
    }
}

void report_next(reports *reports, bool as_plain_line) {
    const outcome *outcome = &reports->outcomes[reports->count++];
    reports->results[outcome->result]++;
    if (reports->tap) {
        print_tap(outcome, reports->count);
    } else if (as_plain_line) {
        print_plain(outcome);
    } else {
        print_notes(outcome, "");
    }
}

static exit_status fill_page(FILE *page, void *context) {
    const reports *reports = context;
    begin_page(page, reports->title);
    for (size_t i = 0; i < reports->count; i++) {
        const outcome *outcome = &reports->outcomes[i];
        const page_case shown = {
            .title = outcome->name,
            .diagnosis = outcome->notes,
            .run = outcome->shown_run,
            .golden = outcome->shown_golden,
            .tolerances = reports->tolerances,
            .tolerance_count = reports->tolerance_count,
            .omits_art = reports->omits_art,
        };
        if (has_failed(outcome)) {
            (void)add_case(page, &shown, NULL); // What cannot be shown is explained on the page.
        }
    }
    end_page(page, summary_of(reports).text);
    return EXIT_FINE;
}

exit_status end_reports(reports *reports, bool with_summary) {
    exit_status status = reports->results[RESULT_ERROR]    ? EXIT_BAD
                         : reports->results[RESULT_FAILED] ? EXIT_DIFFERENT
                                                           : EXIT_FINE;
    if (reports->github) {
        print_annotations(reports);
    }
    if (with_summary) {
        (void)fputs(reports->tap ? "# " : "", console());
        print_in(status ? INK_RED : INK_GREEN, summary_of(reports).text);
        (void)putc('\n', console());
    }
    if (reports->junit && write_file(reports->junit, FILE_JUNIT, fill_junit, reports)) {
        status = EXIT_BAD;
    }
    if (reports->page && write_file(reports->page, FILE_PAGE, fill_page, reports)) {
        status = EXIT_BAD;
    }
    return status;
}
