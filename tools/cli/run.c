// `offstage run`
#include "cli.h"

#include <offstage/snapshot.h>

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_SNAPSHOT_BYTES = 1 << 30,
};

typedef struct request {
    ofs_scenario_def scenario;
    ofs_trace_def trace;
    const char *output, *snapshot, *resume;
    int64_t save_at; // -1 for none.
} request;

typedef struct tracing {
    ofs_scenario *scenario;
    ofs_trace_def def;
} tracing;

static exit_status fill_with_trace(FILE *file, void *context) {
    tracing *tracing = context;
    tracing->def.write = write_piece;
    tracing->def.warn = print_warning;
    tracing->def.context = file;
    char message[OFS_MESSAGE_SIZE];
    ofs_status failed = ofs_scenario_trace(tracing->scenario, &tracing->def, message, sizeof message);
    return failed && !ferror(file) ? complain("%s", message) : EXIT_FINE;
}

// A resumed run has the snapshot's profile and rate, unless the command line insists on others.
static exit_status prepare_to_resume(request *request, file_bytes *snapshot) {
    if (read_file(request->resume, (size_t)MAX_SNAPSHOT_BYTES + 1, snapshot)) {
        return EXIT_BAD;
    }
    if (snapshot->size > MAX_SNAPSHOT_BYTES) {
        return complain("%s: a snapshot can have at most %d MiB", request->resume, MAX_SNAPSHOT_BYTES >> 20);
    }
    ofs_snapshot_info info;
    if (ofs_snapshot_read(snapshot->start, snapshot->size, &info, sizeof info)) {
        return EXIT_FINE; // Restoring it will say what is wrong.
    }
    ofs_scenario_def *def = &request->scenario;
    def->profile = def->has_profile ? def->profile : info.profile;
    def->has_profile = true;
    def->fps = def->fps != 0 ? def->fps : info.fps;
    return EXIT_FINE;
}

static ofs_scenario_state state_of(const ofs_scenario *scenario) {
    ofs_scenario_state state;
    ofs_scenario_read(scenario, &state, sizeof state);
    return state;
}

static exit_status resume(ofs_scenario *scenario, const char *path, const file_bytes *snapshot) {
    char message[OFS_MESSAGE_SIZE];
    if (ofs_scenario_restore(scenario, snapshot->start, snapshot->size, message, sizeof message)) {
        return complain("%s: %s", path, message);
    }
    const ofs_scenario_state state = state_of(scenario);
    if (state.next_tick - 1 > state.last_tick) {
        return complain("%s: the snapshot is of tick %llu, but the last tick is %llu", path,
                        (unsigned long long)state.next_tick - 1, (unsigned long long)state.last_tick);
    }
    return EXIT_FINE;
}

static exit_status fill_with_snapshot(FILE *file, void *scenario) {
    char message[OFS_MESSAGE_SIZE];
    const void *snapshot = NULL;
    size_t size = 0;
    if (ofs_scenario_save(scenario, &snapshot, &size, message, sizeof message)) {
        return complain("%s", message);
    }
    (void)fwrite(snapshot, 1, size, file);
    return EXIT_FINE;
}

static exit_status save_at(ofs_scenario *scenario, uint64_t tick, const char *path) {
    const ofs_scenario_state state = state_of(scenario);
    uint64_t first = state.next_tick ? state.next_tick - 1 : 0;
    if (tick < first || tick > state.last_tick) {
        return complain("--save-at must be a tick of the run, from %llu to %llu", (unsigned long long)first,
                        (unsigned long long)state.last_tick);
    }
    char message[OFS_MESSAGE_SIZE];
    for (uint64_t next = state.next_tick; next <= tick; next++) {
        if (ofs_scenario_step(scenario, message, sizeof message)) {
            return complain("%s", message);
        }
    }
    return write_file(path, FILE_SNAPSHOT, fill_with_snapshot, scenario);
}

// A snapshot is taken in a pass of its own, which costs little beside a trace, and holds even if a later tick fails.
static exit_status play(ofs_scenario *scenario, const request *request, const file_bytes *start) {
    if (spare_inputs(scenario, request->output, "the trace") ||
        spare_inputs(scenario, request->snapshot, "the snapshot") ||
        (request->resume && resume(scenario, request->resume, start))) {
        return EXIT_BAD;
    }
    if (request->snapshot) {
        char message[OFS_MESSAGE_SIZE];
        if (save_at(scenario, (uint64_t)request->save_at, request->snapshot)) {
            return EXIT_BAD;
        }
        if (request->resume ? ofs_scenario_restore(scenario, start->start, start->size, message, sizeof message)
                            : ofs_scenario_reset(scenario, state_of(scenario).seed, message, sizeof message)) {
            return complain("%s", message);
        }
    }
    return write_file(request->output, FILE_TRACE, fill_with_trace, &(tracing){scenario, request->trace});
}

static exit_status check_options(const request *request) {
    if ((request->save_at >= 0) != (request->snapshot != NULL)) {
        return complain("--save-at and --snapshot go together");
    }
    if (request->resume && request->scenario.has_seed) {
        return complain("a resumed run has the snapshot's generator, so it takes no --seed");
    }
    if (request->snapshot &&
        (strcmp(request->snapshot, request->output) == 0 || is_same_destination(request->snapshot, request->output))) {
        return complain("the snapshot and the trace cannot both go to %s", request->snapshot);
    }

    if (ofs_is_same_file(request->output, request->resume)) {
        return complain("%s: the trace would overwrite the snapshot", request->output);
    }
    return EXIT_FINE;
}

static exit_status take_seed(const cli_option *option, const char *value) {
    ofs_scenario_def *def = option->place;
    char *end = NULL;
    errno = 0;
    def->seed = strtoull(value, &end, strncasecmp(value, "0x", 2) == 0 ? 16 : 10);
    def->has_seed = true;
    if (!isdigit((unsigned char)*value) || *end || errno) {
        return complain("--seed must be a whole number that fits 64 bits, such as 7 or 0xC0FFEE, not \"%s\"", value);
    }
    return EXIT_FINE;
}

static exit_status run(int argc, char **argv) {
    request request = {.output = "-", .save_at = -1};
    init_scenario_def(&request.scenario);
    ofs_trace_def_init(&request.trace, sizeof request.trace);
    int64_t workers = request.scenario.workers;
    const cli_option options[] = {
        {"profile", take_profile, .place = &request.scenario},
        {"fps", take_fps, .place = &request.scenario},
        {"ticks", take_whole, &request.scenario.ticks, .max = OFS_MAX_TICKS},
        {"seed", take_seed, .place = &request.scenario},
        STUDIO_OPTIONS(request.scenario),
        {"full", take_flag, .place = &request.trace.full},
        {"hashes", take_flag, .place = &request.trace.hashes},
        {"save-at", take_whole, &request.save_at, .max = OFS_MAX_TICKS},
        {"snapshot", take_text, .place = &request.snapshot},
        {"resume", take_text, .place = &request.resume},
        {"workers", take_whole, &workers, .max = OFS_MAX_TEXTURE_WORKERS},
        {"output", take_text, &request.output, .letter = 'o'},
        {0},
    };
    command_line line;
    if (!parse_command_line(&run_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    request.scenario.path = input_path(line.operands[0]);
    request.scenario.workers = (uint32_t)workers;

    file_bytes start = {0};
    exit_status status = check_options(&request);
    if (!status && request.resume) {
        status = prepare_to_resume(&request, &start);
    }
    char message[OFS_MESSAGE_SIZE];
    ofs_scenario *scenario = NULL;
    if (!status) {
        bool loaded = !ofs_scenario_load(&request.scenario, &scenario, message, sizeof message);
        status = loaded ? play(scenario, &request, &start) : complain("%s", message);
    }
    ofs_scenario_destroy(scenario);
    free(start.start);
    return status;
}

const subcommand run_subcommand = {
    .name = "run",
    .synopsis = "run FILE",
    .summary = "play a scenario and write its trace",
    .min_operands = 1,
    .max_operands = 1,
    .operands = "one scenario file",
    .help = "Usage: offstage run FILE [--profile P] [--fps N] [--ticks N] [--seed N] [--full] [--hashes] [-o FILE]\n"
            "                         [--save-at TICK --snapshot FILE] [--resume FILE] [--workers N]\n"
            "\n"
            "Plays the scenario in FILE (- for standard input), and writes its trace as lines of JSON.\n"
            "FILE may also be a .csb or .csd of Cocos Studio.\n"
            "\n"
            "  --profile P        standard, cocos2d-x-4.0, cocos2d-x-3.17, cocos2d-x-2.2 or cocos2d-x-1.0\n"
            "  --fps N            ticks per second; the timeline and the length keep their times in seconds\n"
            "  --ticks N          the last tick\n"
            "  --seed N           the seed of the world's generator\n"
            "  --clip NAME        for a Studio file: play this clip, and not all the frames\n"
            "  --size WxH         for a Studio file: lay it out for a screen of that size\n"
            "  --full             write every field in every tick, not only what changed\n"
            "  --hashes           write a line for every tick, with the hash of the world\n"
            "  --save-at TICK     save a snapshot at the end of that tick\n"
            "  --snapshot FILE    where to save it\n"
            "  --resume FILE      start from a snapshot of the same scenario, with its profile and rate\n"
            "  --workers N        threads that decode textures (default 2); the trace is the same with any number\n"
            "  -o, --output FILE  write to FILE, whole or not at all\n",
    .perform = run,
};
