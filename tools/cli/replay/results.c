#include "results.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define ERASE_LINE "\r\033[K"
#define SECONDS_BETWEEN_UPDATES 0.1

enum {
    LEAD_PER_JOB = 256,
};

bool open_results(results *results, size_t jobs) {
    const char *terminal = getenv("TERM");
    bool shows_progress = ofs_is_terminal(stderr) && !(terminal && strcmp(terminal, "dumb") == 0);
    *results = (struct results){
        .lock = THREAD_LOCK_INIT,
        .moved_on = THREAD_CONDITION_INIT,
        .early = calloc(jobs * LEAD_PER_JOB, sizeof(char *)),
        .ring_size = jobs * LEAD_PER_JOB,
        .shows_progress = shows_progress,
        .shares_terminal = shows_progress && ofs_is_terminal(stdout),
        .start = ofs_seconds_now(),
    };
    return results->early != NULL;
}

static void show_progress(results *results, const char *end) {
    unsigned long long ok = results->counts[OFS_REPLAY_OK];
    unsigned long long diverged = results->counts[OFS_REPLAY_DIVERGED];
    unsigned long long rejected = results->counts[OFS_REPLAY_REJECTED];
    results->last_shown = ofs_seconds_now();
    (void)fprintf(stderr, ERASE_LINE "%llu ok, %llu diverged, %llu rejected; %.0f logs a second%s", ok, diverged,
                  rejected, (double)(ok + diverged + rejected) / (results->last_shown - results->start + 1e-9), end);
    (void)fflush(stderr);
}

static void write_line(results *results, const char *line) {
    if (fputs(line, stdout) == EOF) {
        results->write_error = errno;
    }
    results->written++;
}

// Writes the line whose turn it is, and those that waited for it.
static void write_ready(results *results, const char *line) {
    if (results->shares_terminal) {
        (void)fputs(ERASE_LINE, stdout);
    }
    write_line(results, line);
    for (char **next = NULL; *(next = &results->early[results->written % results->ring_size]); *next = NULL) {
        write_line(results, *next);
        free(*next);
    }
    if (fflush(stdout) == EOF) {
        results->write_error = errno;
    }
    condition_wake_all(&results->moved_on);
}

static bool leave_in_ring(results *results, uint64_t number, const char *line) {
    return number - results->written < results->ring_size &&
           (results->early[number % results->ring_size] = strdup(line)) != NULL;
}

bool deliver_result(results *results, uint64_t number, ofs_replay_result result, const char *line) {
    lock_take(&results->lock);
    results->counts[result]++;
    while (number != results->written && !leave_in_ring(results, number, line)) {
        condition_wait(&results->moved_on, &results->lock);
    }
    if (number == results->written) {
        write_ready(results, line);
    }
    if (results->shares_terminal ||
        (results->shows_progress && ofs_seconds_now() - results->last_shown >= SECONDS_BETWEEN_UPDATES)) {
        show_progress(results, "");
    }
    bool can_write = !results->write_error;
    lock_release(&results->lock);
    return can_write;
}

exit_status close_results(results *results) {
    free((void *)results->early);
    if (results->shows_progress) {
        show_progress(results, "\n");
    }
    if (results->write_error) {
        return complain("cannot write to standard output: %s", strerror(results->write_error));
    }
    return results->counts[OFS_REPLAY_OK] == results->written ? EXIT_FINE : EXIT_DIFFERENT;
}
