// The command line of `offstage worker`.
#include "replay/log_limits.h"
#include "worker.h"

#include <stdlib.h>
#include <string.h>

static exit_status take_seconds(const cli_option *option, const char *value) {
    char *end = NULL;
    double seconds = *(double *)option->place = strtod(value, &end);
    if (end == value || *end || !(seconds >= 0.01 && seconds <= 86400)) {
        return complain("--%s must be a number of seconds from 0.01 to 86400, not \"%s\"", option->name, value);
    }
    return EXIT_FINE;
}

// The value is not repeated, because a URL may hold a password.
static exit_status take_host(const cli_option *option, const char *value) {
    const char *colon = strchr(value, ':');
    if (strpbrk(value, "/@") || (colon && !strchr(colon + 1, ':'))) {
        return complain(
            "--host takes only a name or an address; see --port, and `offstage worker --help` for passwords");
    }
    return take_text(option, value);
}

static exit_status start(const worker_options *options) {
    if (strcmp(options->logs, options->verdicts) == 0 || strcmp(options->logs, options->dead) == 0 ||
        strcmp(options->verdicts, options->dead) == 0) {
        return complain("--logs, --verdicts and --dead must be three different streams");
    }
#ifdef OFS_HAS_HIREDIS
    return run_worker(options);
#else
    return complain("this program was built without hiredis, which the worker needs; see docs/worker.md");
#endif
}

static exit_status worker(int argc, char **argv) {
    worker_options given = {
        .host = "127.0.0.1",
        .port = 6379,
        .logs = "offstage:logs",
        .verdicts = "offstage:verdicts",
        .dead = "offstage:dead",
        .group = "offstage",
        .jobs = 1,
        .attempts = 5,
        .claim_after = 60,
        .report_every = 10,
    };
    const char *folder = NULL;
    log_limits limits = {0};
    const cli_option options[] = {
        {"scenarios", take_text, .place = &folder},
        {"host", take_host, .place = &given.host},
        {"port", take_whole, &given.port, .min = 1, .max = UINT16_MAX},
        {"socket", take_text, .place = &given.socket},
        {"database", take_whole, &given.database, .min = 0, .max = INT32_MAX},
        {"logs", take_text, .place = &given.logs},
        {"verdicts", take_text, .place = &given.verdicts},
        {"dead", take_text, .place = &given.dead},
        {"group", take_text, .place = &given.group},
        {"name", take_text, .place = &given.name},
        {"jobs", take_whole, &given.jobs, .letter = 'j', .min = 1, .max = MAX_JOBS},
        {"claim-after", take_seconds, .place = &given.claim_after},
        {"attempts", take_whole, &given.attempts, .min = 1, .max = 1000},
        {"report-every", take_seconds, .place = &given.report_every},
        {"delete", take_flag, .place = &given.deletes},
        {"drain", take_flag, .place = &given.drains},
        LOG_LIMIT_OPTIONS(limits),
        {0},
    };
    command_line line;
    if (!parse_command_line(&worker_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (!folder) {
        return complain("worker needs --scenarios DIR, the folder of the scenarios that logs may name");
    }
    given.replayer = replayer_def(folder, &limits);
    return start(&given);
}

const subcommand worker_subcommand = {
    .name = "worker",
    .synopsis = "worker",
    .summary = "judge replay logs from a Redis stream",
    .operands = "no operands",
    .help =
        "Usage: offstage worker --scenarios DIR [OPTION...] [LIMIT...]\n"
        "\n"
        "Takes replay logs from a Redis stream, and adds one verdict for each to another. Start as many workers as\n"
        "you like. SIGTERM stops one after the log that it is playing. The password and the user of Redis come from\n"
        "the environment: OFFSTAGE_REDIS_PASSWORD and OFFSTAGE_REDIS_USER.\n"
        "\n"
        "  --scenarios DIR    the folder that holds NAME.scenario.json for a log's NAME\n"
        "  --host NAME        the machine of Redis; 127.0.0.1 by default\n"
        "  --port N           its port; 6379\n"
        "  --socket PATH      a Unix socket, in place of the host and the port\n"
        "  --database N       the number of the database; 0\n"
        "  --logs KEY         the stream of logs; offstage:logs\n"
        "  --verdicts KEY     the stream of verdicts; offstage:verdicts\n"
        "  --dead KEY         the stream of logs that keep failing; offstage:dead\n"
        "  --group NAME       the consumer group; offstage\n"
        "  --name NAME        this worker's name in the group; the machine's name and the process id\n"
        "  -j, --jobs N       how many logs to play at once; 1\n"
        "  --claim-after S    the seconds after which a log with no verdict is taken from its worker; 60\n"
        "  --attempts N       how often a log is tried before it goes to the dead-letter stream; 5\n"
        "  --report-every S   the seconds between lines of counts on standard output; 10\n"
        "  --delete           delete each log from its stream when its verdict is written\n"
        "  --drain            stop when every log has a verdict\n" LOG_LIMIT_HELP,
    .perform = worker,
};
