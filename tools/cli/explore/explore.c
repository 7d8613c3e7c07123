// `offstage explore`
#include "search.h"

enum {
    MAX_RUNS = 1000000,
    MAX_SECONDS = 24 * 60 * 60,
};

static exit_status explore(int argc, char **argv) {
    ofs_scenario_def def;
    init_scenario_def(&def);
    int64_t runs = 40;
    int64_t seconds = 60;
    int64_t seed = 1;
    int64_t jobs = usual_job_count();
    bool is_uniform = false;
    const char *folder = NULL;
    reports reports = {.title = "offstage explore"};
    const cli_option options[] = {
        {"runs", take_whole, &runs, .min = 1, .max = MAX_RUNS},
        {"seconds", take_whole, &seconds, .min = 1, .max = MAX_SECONDS},
        {"seed", take_whole, &seed, .min = 0, .max = INT64_MAX},
        {"jobs", take_whole, &jobs, 'j', 1, MAX_JOBS},
        {"output", take_text, (void *)&folder, .letter = 'o'},
        {"profile", take_profile, .place = &def},
        {"uniform", take_flag, .place = &is_uniform},
        REPORT_OPTIONS(reports),
        {0},
    };
    command_line line;
    if (!parse_command_line(&explore_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (!folder) {
        return complain("explore needs a folder for what it finds: -o FOLDER");
    }
    if (check_reports(&reports)) {
        return EXIT_BAD;
    }
    def.path = line.operands[0];
    static atomic_bool stopping;
    base_scenario base;
    search search = {.base = &base,
                     .run_count = (size_t)runs,
                     .seed = (uint64_t)seed,
                     .is_uniform = is_uniform,
                     .shows_progress = ofs_is_terminal(stderr),
                     .stopping = &stopping,
                     .jobs = (size_t)jobs,
                     .coverage.lock = THREAD_LOCK_INIT,
                     .lock = THREAD_LOCK_INIT,
                     .run_merged = THREAD_CONDITION_INIT};
    if (ofs_base_scenario_open(&base, &def, (double)seconds, &search.fault) &&
        (ofs_make_folders(folder) || ofs_fault_of_errno(&search.fault, folder, "create"))) {
        ofs_catch_stop_requests(&stopping);
        run_search(&search);
    }
    exit_status status =
        search.fault.status ? complain("%s", search.fault.text) : report_discoveries(&search, folder, &reports);
    search_free(&search);
    ofs_base_scenario_free(&base);
    return status;
}

const subcommand explore_subcommand = {
    .name = "explore",
    .synopsis = "explore SCENARIO",
    .summary = "play a Lua game by itself, and write a scenario for each bug",
    .min_operands = 1,
    .max_operands = 1,
    .operands = "one scenario",
    .help = "Usage: offstage explore SCENARIO -o FOLDER [OPTION...]\n"
            "\n"
            "Plays the scenario's timeline, and then goes on by itself as a careless player would. Each bug that it\n"
            "finds becomes a small scenario in FOLDER, which fails `offstage test` until the game is fixed. The exit\n"
            "status is 1 if it found one. Ctrl-C keeps what has been found.\n"
            "\n"
            "  -o, --output FOLDER   for the scenarios, and for coverage.info\n"
            "  --runs N              how many times to play (default: 40)\n"
            "  --seconds N           simulated seconds of each run, after the timeline (default: 60)\n"
            "  --seed N              the same seed gives the same findings (default: 1)\n"
            "  -j, --jobs N          how many runs to play at once (default: one for each core)\n"
            "  --profile P           standard, cocos2d-x-4.0 or cocos2d-x-3.17\n"
            "  --uniform             only tap at random places, to compare with\n" REPORT_HELP,
    .perform = explore,
};
