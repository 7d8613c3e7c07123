// Each job has its own connection and holds one entry at a time, so a crash counts against the log that caused it.
#include "worker.h"

#include "queue.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SERVER_REJECTION(cause)                                                                                        \
    "{\"offstage_verdict\":1,\"result\":\"rejected\",\"reason\":\"server\",\"cause\":\"" cause "\"}"
#define GIVE_UP(job, entry, cause) finish(job, entry, OFS_REPLAY_REJECTED, SERVER_REJECTION(cause), cause)

enum {
    WAIT_MS = 250, // For a new entry. A signal is noticed after this long at most.
    DRAIN_WAIT_MS = 10,
    NAME_SIZE = 300,
};

static atomic_bool stopping;

typedef struct counts {
    atomic_ullong results[OFS_REPLAY_OK + 1], dead, claimed, outages;
} counts;

typedef struct job {
    const worker_options *options;
    counts *counts;
    queue queue;
    ofs_replayer *replayer;
    double next_claim, next_report; // As ofs_seconds_now() gives them.
} job;

static void finish(job *job, const queue_entry *entry, ofs_replay_result result, const char *verdict,
                   const char *failure) {
    if (!finish_entry(&job->queue, entry, verdict, failure)) {
        return;
    }
    job->counts->results[result]++;
    if (failure) {
        job->counts->dead++;
        complain("entry %s went to %s: %s", entry->id, job->options->dead, failure);
    }
}

static bool read_text(const queue_entry *entry, const char *name, const char **text) {
    const redisReply *value = reply_field(entry->fields, name);
    *text = value ? value->str : NULL;
    return !value || strlen(value->str) == value->len;
}

static bool read_seed(const char *text, uint64_t *seed) {
    char *end = NULL;
    errno = 0;
    *seed = strtoull(text, &end, text[0] == '0' && tolower((unsigned char)text[1]) == 'x' ? 16 : 10);
    return isdigit((unsigned char)text[0]) && !*end && !errno;
}

static bool read_match(const queue_entry *entry, ofs_expected_match *match) {
    const char *seed = NULL;
    ofs_expected_match_init(match, sizeof *match);
    if (!read_text(entry, "id", &match->id) || !read_text(entry, "scenario", &match->scenario) ||
        !read_text(entry, "seed", &seed)) {
        return false;
    }
    match->has_seed = seed != NULL;
    return !seed || read_seed(seed, &match->seed);
}

// A failure of this server leaves the entry pending, so that it is claimed later, perhaps by a worker that can do
// better.
static void play(job *job, const queue_entry *entry, const redisReply *log, const ofs_expected_match *match) {
    ofs_replay_verdict verdict;
    ofs_replayer_begin_match(job->replayer, log->str, log->len, match);
    ofs_replay_result result = ofs_replayer_finish(job->replayer, &verdict, sizeof verdict);
    bool has_failed = strcmp(verdict.reason, "server") == 0;
    if (has_failed && entry->attempt < job->options->attempts) {
        complain("entry %s will be tried again: %s", entry->id, verdict.cause);
    } else {
        finish(job, entry, result, verdict.json, has_failed ? verdict.cause : NULL);
    }
}

static void judge(job *job, const queue_entry *entry) {
    const redisReply *log = reply_field(entry->fields, "log");
    ofs_expected_match match;
    if (!log) {
        GIVE_UP(job, entry, "the entry has no field named log");
    } else if (!read_match(entry, &match)) {
        GIVE_UP(job, entry, "the entry's seed must be a whole number of 64 bits, and its id and scenario must be text");
    } else if (entry->attempt > job->options->attempts) {
        GIVE_UP(job, entry, "every worker that took the log stopped, or took too long");
    } else {
        play(job, entry, log, &match);
    }
}

static bool take_entry(job *job, queue_entry *entry) {
    if (ofs_seconds_now() >= job->next_claim) {
        if (claim_entry(&job->queue, entry)) {
            job->counts->claimed++;
            return true;
        }
        job->next_claim = ofs_seconds_now() + fmin(job->options->claim_after / 2, 1);
    }
    return !stopping && take_new_entry(&job->queue, job->options->drains ? DRAIN_WAIT_MS : WAIT_MS, entry);
}

static void print_count(const char *name, long long count) {
    if (count < 0) {
        printf(",\"%s\":null", name);
    } else {
        printf(",\"%s\":%lld", name, count);
    }
}

static void report(const counts *counts, backlog backlog) {
    printf("{\"ok\":%llu,\"diverged\":%llu,\"rejected\":%llu,\"dead\":%llu,\"claimed\":%llu,\"outages\":%llu",
           counts->results[OFS_REPLAY_OK], counts->results[OFS_REPLAY_DIVERGED], counts->results[OFS_REPLAY_REJECTED],
           counts->dead, counts->claimed, counts->outages);
    print_count("lag", backlog.lag);
    print_count("pending", backlog.pending);
    (void)puts("}");
    (void)fflush(stdout);
}

static bool is_drained(job *job) {
    backlog backlog = read_backlog(&job->queue);
    return backlog.pending == 0 && backlog.lag <= 0;
}

static void *work(void *context) {
    job *job = context;
    connection *connection = &job->queue.connection;
    while (!stopping) {
        queue_entry entry;
        if (take_entry(job, &entry)) {
            judge(job, &entry);
            freeReplyObject(entry.reply);
        } else if (job->options->drains && !stopping && is_drained(job)) {
            break;
        }
        job->counts->outages += connection->outages;
        connection->outages = 0;
        if (connection->has_failed) {
            stopping = true;
        } else if (!stopping && ofs_seconds_now() >= job->next_report) {
            report(job->counts, read_backlog(&job->queue));
            job->next_report = ofs_seconds_now() + job->options->report_every;
        }
    }
    return NULL;
}

static exit_status run_prepared_jobs(job *jobs, size_t count) {
    ofs_catch_stop_requests(&stopping);
    run_jobs(work, jobs, sizeof *jobs, count);
    stopping = true;
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].queue.connection.has_failed) {
            return EXIT_BAD;
        }
    }
    queue *queue = &jobs[0].queue;
    backlog backlog = {-1, -1};
    if (queue->connection.context) {
        leave_group(queue);
        backlog = read_backlog(queue);
    }
    report(jobs[0].counts, backlog);
    return EXIT_FINE;
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *usual_name(char name[NAME_SIZE]) {
    ofs_process_name(name, NAME_SIZE);
    return name;
}

exit_status run_worker(const worker_options *options) {
    const redis_address address = {options->host,     options->port,           options->socket,
                                   options->database, variable(USER_VARIABLE), variable(PASSWORD_VARIABLE)};
    char name[NAME_SIZE];
    const queue_def def = {
        .logs = options->logs,
        .verdicts = options->verdicts,
        .dead = options->dead,
        .group = options->group,
        .consumer = options->name ? options->name : usual_name(name),
        .claim_after_ms = (int64_t)(options->claim_after * 1000),
        .deletes = options->deletes,
    };
    counts counts = {0};
    const size_t count = (size_t)options->jobs;
    job *jobs = calloc(count, sizeof *jobs);
    if (!jobs) {
        return complain("%s", ofs_status_text(OFS_ERROR_MEMORY));
    }
    exit_status status = EXIT_FINE;
    for (size_t i = 0; i < count && !status; i++) {
        char message[OFS_MESSAGE_SIZE];
        jobs[i] = (job){options,
                        &counts,
                        {&def, {.address = &address, .stopping = &stopping}},
                        .next_report = i ? HUGE_VAL : ofs_seconds_now() + options->report_every};
        if (ofs_replayer_create(&options->replayer, &jobs[i].replayer, message, sizeof message)) {
            status = complain("%s", message);
        }
    }
    status = status ? status : run_prepared_jobs(jobs, count);
    for (size_t i = 0; i < count; i++) {
        ofs_replayer_destroy(jobs[i].replayer);
        close_connection(&jobs[i].queue.connection);
    }
    free(jobs);
    return status;
}
