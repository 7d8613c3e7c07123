#include "session.h"

#include "console.h"
#include "platform/threads.h"

#include <stdlib.h>
#include <string.h>

typedef struct session {
    const report_options *options;
    const suite *suite;
    judge_fn *judge;
    const void *context;
    outcome *outcomes;
    thread_lock lock; // Guards what follows, the outcomes and the output.
    size_t started;
    tally printed;
} session;

void add_note(const char *text, void *context) {
    print_line(context, "", text);
}

exit_status check_report_options(const report_options *options) {
    if (is_same_destination(options->junit, options->report)) {
        return complain("--junit and --report each need a file of their own");
    }
    return EXIT_FINE;
}

// The name and the notes share one block, which starts at `name`. The result stays pending if memory runs out.
static outcome examine(const session *session, const test_case *test) {
    outcome outcome = {.test = test};
    size_t size = 0;
    FILE *texts = ofs_open_memory_file(&outcome.name, &size);
    if (texts) {
        print_text(texts, "", case_name(test));
        (void)putc('\0', texts);
        double start = ofs_seconds_now();
        result result = session->judge(session->context, test, texts);
        outcome.seconds = ofs_seconds_now() - start;
        bool whole = !ferror(texts);
        if (fclose(texts) == 0 && whole && outcome.name) {
            outcome.result = result;
            outcome.notes = outcome.name + strlen(outcome.name) + 1;
        }
    }
    return outcome;
}

static void print_those_ready(session *session) {
    tally *printed = &session->printed;
    while (printed->count < session->suite->count && session->outcomes[printed->count].result != RESULT_PENDING) {
        const outcome *outcome = &session->outcomes[printed->count++];
        printed->results[outcome->result]++;
        if (session->options->tap) {
            print_tap(outcome, printed->count);
        } else {
            print_plain(outcome);
        }
        if (session->options->github) {
            print_annotation(outcome, printed->command);
        }
    }
}

static void *work(void *context) {
    session *session = context;
    lock_take(&session->lock);
    while (session->started < session->suite->count) {
        size_t index = session->started++;
        lock_release(&session->lock);
        outcome found = examine(session, &session->suite->cases[index]);
        lock_take(&session->lock);
        session->outcomes[index] = found;
        print_those_ready(session);
    }
    lock_release(&session->lock);
    return NULL;
}

static exit_status conclude(const report_options *options, tally *tally) {
    exit_status status = tally->results[RESULT_ERROR]    ? EXIT_BAD
                         : tally->results[RESULT_FAILED] ? EXIT_DIFFERENT
                                                         : EXIT_FINE;
    (void)fputs(options->tap ? "# " : "", stdout);
    print_in(status ? INK_RED : INK_GREEN, summary_of(tally).text);
    (void)putchar('\n');
    if (options->junit && write_file(options->junit, FILE_JUNIT, fill_junit, tally)) {
        status = EXIT_BAD;
    }
    if (options->report && write_file(options->report, FILE_PAGE, fill_report, tally)) {
        status = EXIT_BAD;
    }
    return status;
}

static exit_status run_session(session *session) {
    size_t count = session->suite->count;
    session->printed.outcomes = session->outcomes = calloc(count, sizeof(outcome));
    if (!session->outcomes) {
        return complain("out of memory");
    }
    if (session->options->tap) {
        printf("TAP version 13\n1..%zu\n", count);
    }
    size_t jobs = (size_t)session->options->jobs;
    run_jobs(work, session, 0, jobs < count ? jobs : count);
    exit_status status =
        session->printed.count < count ? complain("out of memory") : conclude(session->options, &session->printed);
    for (size_t i = 0; i < count; i++) {
        free(session->outcomes[i].name);
    }
    free(session->outcomes);
    return status;
}

exit_status run_suite(const suite *suite, const report_options *options, tally tally, judge_fn *judge,
                      const void *context) {
    return run_session(&(session){options, suite, judge, context, .lock = THREAD_LOCK_INIT, .printed = tally});
}
