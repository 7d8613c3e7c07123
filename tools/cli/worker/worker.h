// `offstage worker`: what command.c reads from the command line, and worker.c runs.
#ifndef OFS_CLI_WORKER_H
#define OFS_CLI_WORKER_H

#include "cli.h"

typedef struct worker_options {
    const char *host, *socket;
    int64_t port, database;
    const char *logs, *verdicts, *dead, *group, *name;
    int64_t jobs, attempts;
    double claim_after, report_every; // Seconds.
    bool deletes, drains;
    ofs_replayer_def replayer;
} worker_options;

// Only a build with hiredis has it.
exit_status run_worker(const worker_options *options);

#endif
