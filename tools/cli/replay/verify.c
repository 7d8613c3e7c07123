// `offstage verify`. Each job takes a line, plays it and delivers the result, so no thread only reads or writes.
#include "lines.h"
#include "log_limits.h"
#include "results.h"

#include <limits.h>
#include <stdlib.h>

typedef struct pipeline {
    thread_lock reading;
    line_source source;
    size_t line_room;
    uint64_t lines_read;
    results results;
} pipeline;

typedef struct job {
    pipeline *pipeline;
    ofs_replayer *replayer;
    char *line; // Only the pages that a line reaches take memory.
} job;

static bool verify_next(job *job) {
    pipeline *pipeline = job->pipeline;
    lock_take(&pipeline->reading);
    size_t size = read_line(&pipeline->source, job->line, pipeline->line_room);
    uint64_t number = pipeline->lines_read++;
    lock_release(&pipeline->reading);
    if (!size) {
        return false;
    }
    ofs_replay_verdict verdict;
    ofs_replayer_begin(job->replayer, job->line, size);
    ofs_replay_result result = ofs_replayer_finish(job->replayer, &verdict, sizeof verdict);
    return deliver_result(&pipeline->results, number, result, verdict.json);
}

static void *work(void *job) {
    while (verify_next(job)) {
    }
    return NULL;
}

static exit_status prepare_job(job *job, pipeline *pipeline, const ofs_replayer_def *def) {
    char message[OFS_MESSAGE_SIZE];
    job->pipeline = pipeline;
    if (ofs_replayer_create(def, &job->replayer, message, sizeof message)) {
        return complain("%s", message);
    }
    job->line = malloc(pipeline->line_room);
    return job->line ? EXIT_FINE : complain("%s", ofs_status_text(OFS_ERROR_MEMORY));
}

static exit_status run_pipeline(pipeline *pipeline, job *jobs, size_t count) {
    if (!open_results(&pipeline->results, count)) {
        return complain("%s", ofs_status_text(OFS_ERROR_MEMORY));
    }
    run_jobs(work, jobs, sizeof *jobs, count);
    close_lines(&pipeline->source);
    exit_status status = close_results(&pipeline->results);
    if (pipeline->source.failed) {
        return EXIT_BAD;
    }
    return pipeline->results.written ? status : complain("there is no log to verify: the input is empty");
}

static exit_status verify_files(const ofs_replayer_def *def, char *const *operands, size_t job_count) {
    pipeline pipeline = {
        .reading = THREAD_LOCK_INIT,
        .source = {.operands = operands},
        .line_room = bytes_worth_reading(def),
    };
    job jobs[MAX_JOBS] = {0};
    exit_status status = EXIT_FINE;
    for (size_t i = 0; i < job_count && !status; i++) {
        status = prepare_job(&jobs[i], &pipeline, def);
    }
    status = status ? status : run_pipeline(&pipeline, jobs, job_count);
    for (size_t i = 0; i < job_count; i++) {
        ofs_replayer_destroy(jobs[i].replayer);
        free(jobs[i].line);
    }
    return status;
}

static exit_status verify(int argc, char **argv) {
    const char *folder = NULL;
    int64_t jobs = usual_job_count();
    bool shows_work = false;
    log_limits limits = {0};
    const cli_option options[] = {
        {"scenarios", take_text, .place = &folder},
        {"jobs", take_whole, &jobs, .letter = 'j', .min = 1, .max = MAX_JOBS},
        {"show-work", take_flag, .place = &shows_work},
        LOG_LIMIT_OPTIONS(limits),
        {0},
    };
    command_line line;
    if (!parse_command_line(&verify_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (!folder) {
        return complain("verify needs --scenarios DIR, the folder of the scenarios that logs may name");
    }
    ofs_replayer_def def = replayer_def(folder, &limits);
    def.shows_work = shows_work;
    char *const standard_input[] = {"-", NULL};
    return verify_files(&def, line.operand_count ? line.operands : standard_input, (size_t)jobs);
}

const subcommand verify_subcommand = {
    .name = "verify",
    .synopsis = "verify [FILE...]",
    .summary = "judge players' replay logs",
    .max_operands = INT_MAX,
    .operands = "files of logs",
    .help = "Usage: offstage verify --scenarios DIR [--jobs N] [--show-work] [LIMIT...] [FILE...]\n"
            "\n"
            "Reads replay logs, one a line, from each FILE or from standard input. Writes a line of JSON for each,\n"
            "in order and as soon as it is ready: ok, diverged or rejected. Exits with 1 unless all are ok.\n"
            "\n"
            "  --scenarios DIR    the folder that holds NAME.scenario.json for a log's NAME\n"
            "  -j, --jobs N       how many logs to play at once; by default, one for each processor\n"
            "  --show-work        add to each verdict the work that its log took\n" LOG_LIMIT_HELP,
    .perform = verify,
};
