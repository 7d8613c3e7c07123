#include "session.h"

#include "platform/threads.h"

#include <stdlib.h>

typedef struct session {
    const suite *suite;
    judge_case_fn *judge;
    const void *context;
    outcome *outcomes;
    thread_lock lock; // Guards what follows, and the output.
    bool *is_ready;
    size_t started;
    reports reports;
} session;

static result judge_case(outcome *outcome, FILE *notes, const void *context) {
    const session *session = context;
    return session->judge(session->context, &session->suite->cases[outcome - session->outcomes], outcome, notes);
}

static void *work(void *context) {
    session *session = context;
    const suite *suite = session->suite;
    lock_take(&session->lock);
    while (session->started < suite->count) {
        size_t index = session->started++;
        lock_release(&session->lock);
        find_outcome(&session->outcomes[index], case_name(&suite->cases[index]), judge_case, session);
        lock_take(&session->lock);
        session->is_ready[index] = session->outcomes[index].result != RESULT_PENDING;
        while (session->reports.count < suite->count && session->is_ready[session->reports.count]) {
            report_next(&session->reports, true);
        }
    }
    lock_release(&session->lock);
    return NULL;
}

exit_status run_suite(const suite *suite, const suite_options *options, judge_case_fn *judge, const void *context) {
    size_t count = suite->count;
    session session = {.suite = suite,
                       .judge = judge,
                       .context = context,
                       .outcomes = calloc(count, sizeof(outcome)),
                       .lock = THREAD_LOCK_INIT,
                       .is_ready = calloc(count, sizeof(bool)),
                       .reports = options->reports};
    session.reports.outcomes = session.outcomes;
    if (session.outcomes && session.is_ready) {
        begin_reports(&session.reports, count);
        run_jobs(work, &session, 0, (size_t)options->jobs < count ? (size_t)options->jobs : count);
    }
    exit_status status =
        session.reports.count < count ? complain("out of memory") : end_reports(&session.reports, true);
    for (size_t i = 0; session.outcomes && i < count; i++) {
        outcome_free(&session.outcomes[i]);
    }
    free(session.outcomes);
    free(session.is_ready);
    return status;
}
