// `offstage run`
#include "cli.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static volatile sig_atomic_t interruption;

static bool write_to_stdout(const char *bytes, size_t size, void *context) {
    if (fwrite(bytes, 1, size, stdout) == size) {
        return true;
    }
    *(int *)context = errno;
    return false;
}

static void note_interruption(int number) {
    interruption = number;
}

static bool go_on_unless_interrupted(const char *bytes, size_t size, void *context) {
    (void)bytes;
    (void)size;
    (void)context;
    return !interruption;
}

// Puts off Ctrl-C until the next piece of the trace, so that the unfinished file can be removed. A second acts at once.
static void defer_interruptions(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction deferred = {.sa_handler = note_interruption, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction present;
        if (sigaction(numbers[i], NULL, &present) == 0 && present.sa_handler != SIG_IGN) {
            (void)sigaction(numbers[i], &deferred, NULL);
        }
    }
}

static void warn(const char *text, void *context) {
    (void)context;
    print_line(stderr, "offstage: warning: ", text);
}

static exit_status run(int argc, char **argv) {
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    ofs_trace_def trace;
    ofs_trace_def_init(&trace, sizeof trace);
    const char *output = NULL;
    const cli_option options[] = {
        {"profile", take_profile, .place = &def},
        {"fps", take_fps, .place = &def},
        {"ticks", take_whole, &def.ticks, .most = OFS_MAX_TICKS},
        {"full", take_flag, .place = &trace.full},
        {"output", take_text, &output, .letter = 'o'},
        {0},
    };
    command_line line;
    if (!parse_command_line(&run_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    def.path = input_path(line.operands[0]);

    int write_error = 0;
    trace.warn = warn;
    trace.context = &write_error;
    if (output && strcmp(output, "-") != 0) {
        trace.path = output;
        trace.write = go_on_unless_interrupted;
    } else {
        trace.write = write_to_stdout;
    }

    char message[OFS_MESSAGE_SIZE];
    ofs_scenario *scenario = NULL;
    if (ofs_scenario_load(&def, &scenario, message, sizeof message)) {
        return complain("%s", message);
    }
    if (trace.path) {
        defer_interruptions();
    }
    ofs_status failed = ofs_scenario_trace(scenario, &trace, message, sizeof message);
    ofs_scenario_destroy(scenario);
    if (interruption) {
        (void)raise(interruption);
    }
    if (write_error) {
        return complain("cannot write to standard output: %s", strerror(write_error));
    }
    return failed ? complain("%s", message) : EXIT_FINE;
}

const subcommand run_subcommand = {
    .name = "run",
    .synopsis = "run FILE",
    .summary = "play a scenario and write its trace",
    .least_operands = 1,
    .most_operands = 1,
    .operands = "one scenario file",
    .help = "Usage: offstage run FILE [--profile P] [--fps N] [--ticks N] [--full] [-o FILE]\n"
            "\n"
            "Plays the scenario in FILE (- for standard input), and writes its trace as lines of JSON.\n"
            "\n"
            "  --profile P        standard, cocos2d-x-4.0, cocos2d-x-3.17, cocos2d-x-2.2 or cocos2d-x-1.0\n"
            "  --fps N            ticks per second; the timeline and the length keep their times in seconds\n"
            "  --ticks N          the last tick\n"
            "  --full             write every field in every tick, not only what changed\n"
            "  -o, --output FILE  write to FILE, whole or not at all\n",
    .perform = run,
};
