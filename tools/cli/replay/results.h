// Writes the results of several threads in the order of their logs, with a line of progress on a terminal.
#ifndef OFS_CLI_RESULTS_H
#define OFS_CLI_RESULTS_H

#include "cli.h"
#include "platform/threads.h"

typedef struct results {
    thread_lock lock;
    thread_condition moved_on;
    char **early; // A ring of results that wait for an earlier one. It bounds how far ahead the threads can get.
    size_t ring_size;
    uint64_t written;
    uint64_t counts[OFS_REPLAY_OK + 1];
    int write_error;
    bool shows_progress, shares_terminal;
    double start, last_shown; // Seconds.
} results;

// False when memory runs out.
bool open_results(results *results, size_t jobs);

// Logs are numbered from 0, with no gap. False once nothing more can be written.
bool deliver_result(results *results, uint64_t number, ofs_replay_result result, const char *line);

exit_status close_results(results *results);

#endif
