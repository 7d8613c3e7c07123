// `offstage replay`
#include "log_limits.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct request {
    const char *path, *output;
    ofs_trace_def trace;
    bool records;
    int64_t checkpoint_interval;
    ofs_replayer *replayer;
    file_bytes log;
} request;

// The library's messages call the file "log".
static exit_status complain_of_log(const request *request, const char *message) {
    bool has_place = strncmp(message, "log:", 4) == 0;
    return complain("%s:%s%s", request->path, has_place ? "" : " ", message + (has_place ? 4 : 0));
}

static exit_status write_log(FILE *file, void *context) {
    const request *request = context;
    char message[OFS_MESSAGE_SIZE];
    const char *log = NULL;
    if (ofs_replayer_record(request->replayer, request->log.start, request->log.size,
                            (uint64_t)request->checkpoint_interval, &log, message, sizeof message)) {
        return complain_of_log(request, message);
    }
    (void)fputs(log, file);
    return spare_inputs(ofs_replayer_begin(request->replayer, log, strlen(log)), request->output, "the log");
}

// A log that diverges or stops early keeps its trace, for that is what shows why.
static exit_status write_trace(FILE *file, void *context) {
    const request *request = context;
    ofs_trace_def trace = request->trace;
    trace.write = write_piece;
    trace.warn = print_warning;
    trace.context = file;
    char message[OFS_MESSAGE_SIZE];
    const ofs_scenario *scenario = ofs_replayer_begin(request->replayer, request->log.start, request->log.size);
    if (spare_inputs(scenario, request->output, "the trace")) {
        return EXIT_BAD;
    }
    ofs_status failed = ofs_replayer_trace(request->replayer, &trace, message, sizeof message);
    if (ferror(file)) {
        return complain("cannot write the trace: %s", strerror(errno));
    }
    ofs_replay_verdict verdict;
    ofs_replay_result result = ofs_replayer_finish(request->replayer, &verdict, sizeof verdict);
    if (result == OFS_REPLAY_DIVERGED || (result == OFS_REPLAY_REJECTED && !failed)) {
        complain("%s: %s: %s", request->path, result == OFS_REPLAY_DIVERGED ? "diverged" : "rejected", verdict.cause);
    }
    if (failed) {
        return complain_of_log(request, message);
    }
    return result == OFS_REPLAY_OK ? EXIT_FINE : EXIT_DIFFERENT;
}

static exit_status serve(request *request, const ofs_replayer_def *def) {
    char message[OFS_MESSAGE_SIZE];
    if (read_file(request->path, bytes_worth_reading(def), &request->log)) {
        return EXIT_BAD;
    }
    if (ofs_replayer_create(def, &request->replayer, message, sizeof message)) {
        return complain("%s", message);
    }
    return write_file(request->output, request->records ? FILE_LOG : FILE_TRACE,
                      request->records ? write_log : write_trace, request);
}

static exit_status check_options(const request *request) {
    if (request->records && (request->trace.full || request->trace.hashes)) {
        return complain("--record writes a log, not a trace, so it takes neither --full nor --hashes");
    }
    if (!request->records && request->checkpoint_interval) {
        return complain("--every is for --record");
    }
    if (!request->records && ofs_is_same_file(request->path, request->output)) {
        return complain("%s: the trace would overwrite the log", request->output);
    }
    static const char suffix[] = ".scenario.json";
    size_t size = strlen(request->output);
    if (size >= strlen(suffix) && strcmp(request->output + size - strlen(suffix), suffix) == 0) {
        return complain("%s: the output cannot have the name of a scenario", request->output);
    }
    return EXIT_FINE;
}

static exit_status replay(int argc, char **argv) {
    request request = {.output = "-"};
    ofs_trace_def_init(&request.trace, sizeof request.trace);
    const char *folder = NULL;
    log_limits limits = {0};
    const cli_option options[] = {
        {"scenarios", take_text, .place = &folder},
        {"full", take_flag, .place = &request.trace.full},
        {"hashes", take_flag, .place = &request.trace.hashes},
        {"record", take_flag, .place = &request.records},
        {"every", take_whole, &request.checkpoint_interval, .min = 1, .max = OFS_MAX_TICKS},
        {"output", take_text, &request.output, .letter = 'o'},
        LOG_LIMIT_OPTIONS(limits),
        {0},
    };
    command_line line;
    if (!parse_command_line(&replay_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    request.path = line.operands[0];
    if (check_options(&request)) {
        return EXIT_BAD;
    }
    ofs_recording_def defaults;
    ofs_recording_def_init(&defaults, sizeof defaults);
    if (!request.checkpoint_interval) {
        request.checkpoint_interval = (int64_t)defaults.checkpoint_interval;
    }
    char beside_log[PATH_MAX];
    int folder_size = (int)(path_file_name(request.path) - request.path);
    (void)snprintf(beside_log, sizeof beside_log, "%.*s", folder_size > 1 ? folder_size - 1 : folder_size,
                   request.path);
    const ofs_replayer_def def = replayer_def(folder ? folder : folder_size ? beside_log : ".", &limits);
    exit_status status = serve(&request, &def);
    ofs_replayer_destroy(request.replayer);
    free(request.log.start);
    return status;
}

const subcommand replay_subcommand = {
    .name = "replay",
    .synopsis = "replay LOG",
    .summary = "play a replay log and write its trace",
    .min_operands = 1,
    .max_operands = 1,
    .operands = "one file with one log",
    .help = "Usage: offstage replay LOG [--scenarios DIR] [--full] [--hashes] [LIMIT...] [-o FILE]\n"
            "       offstage replay --record DRAFT [--scenarios DIR] [--every N] [LIMIT...] [-o FILE]\n"
            "\n"
            "Plays the replay log in LOG (- for standard input), and writes its trace as lines of JSON. If the log\n"
            "diverges or stops early, the trace is still whole, and the exit status is 1.\n"
            "\n"
            "  --scenarios DIR    the folder that holds the log's scenario; by default, the log's own\n"
            "  --full             write every field in every tick, not only what changed\n"
            "  --hashes           give every tick a line, with the world's hash\n"
            "  --record           write a true log from a draft, which needs only \"scenario\" and \"inputs\"\n"
            "  --every N          with --record, the ticks between checkpoints; 60 by default\n"
            "  -o, --output FILE  write to FILE, whole or not at all\n" LOG_LIMIT_HELP,
    .perform = replay,
};
