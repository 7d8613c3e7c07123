// `offstage test`
#include "coverage.h"
#include "session.h"
#include "support/environment.h"
#include "tolerances.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct arguments {
    ofs_scenario_def scenario;
    ofs_test_def test;
    tolerance_list tolerances;
    suite_options options;
    bool in_ci;
} arguments;

// One test, while it is judged.
typedef struct job {
    const arguments *arguments;
    const test_case *test;
    outcome *outcome;
    FILE *notes;
} job;

static void add_job_note(const char *text, void *context) {
    add_note(text, ((const job *)context)->notes);
}

static bool keep_failed_run(const char *bytes, size_t size, void *context) {
    outcome *outcome = ((const job *)context)->outcome;
    if (!outcome->failed_run && (outcome->failed_run = ofs_open_temporary_file())) {
        outcome->failed_run_path = ofs_open_file_path(outcome->failed_run);
    }
    return outcome->failed_run && write_piece(bytes, size, outcome->failed_run);
}

// The program's own test has left a new trace only if it failed.
static ofs_status test_host_golden(const test_case *test, ofs_test_def *def, ofs_verdict *verdict, char *message) {
    def->keep_new = false;
    return ofs_trace_test(test->new_trace, def, verdict, message, OFS_MESSAGE_SIZE);
}

static result run_test(job *job) {
    const test_case *test = job->test;
    outcome *outcome = job->outcome;
    ofs_test_def def = job->arguments->test;
    def.golden = test->golden;
    def.report = add_job_note;
    def.context = job;
    def.write_failed_run = job->arguments->options.reports.page && test->kind != CASE_SCENARIO ? keep_failed_run : NULL;
    outcome->scenario = job->arguments->scenario;
    outcome->scenario.path = test->file;
    char message[OFS_MESSAGE_SIZE];
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    if (test->kind == CASE_SCENARIO  ? ofs_scenario_test(&outcome->scenario, &def, &verdict, message, sizeof message)
        : test->kind == CASE_PROGRAM ? ofs_program_test(test->file, &def, &verdict, message, sizeof message)
                                     : test_host_golden(test, &def, &verdict, message)) {
        add_note(message, job->notes);
        return RESULT_ERROR;
    }
    return verdict == OFS_VERDICT_FAILED   ? RESULT_FAILED
           : verdict == OFS_VERDICT_PASSED ? RESULT_PASSED
                                           : RESULT_UPDATED;
}

static result judge(const void *context, const test_case *test, outcome *outcome, FILE *notes) {
    job job = {context, test, outcome, notes};
    outcome->golden = test->golden;
    if (test->kind == CASE_STRAY) {
        add_note("this golden has no scenario: delete it, or bring the scenario back", notes);
        return job.arguments->in_ci ? RESULT_FAILED : RESULT_STRAY;
    }
    if (test->kind == CASE_HOST && !test->new_trace) {
        add_note("  it has no new run: its own test has passed, or has not run with OFFSTAGE_KEEP_NEW=1", notes);
        return RESULT_SKIPPED;
    }
    if (test->file && ofs_path_info(test->file).type == PATH_SPECIAL) {
        print_text(notes, "", test->file);
        add_note(": this is a pipe or a device, and a test must be an ordinary file", notes);
        return RESULT_ERROR;
    }
    result result = run_test(&job);
    outcome->has_only_expectations = result == RESULT_PASSED && !path_exists(test->golden);
    outcome->shown_run.scenario = test->kind == CASE_SCENARIO ? &outcome->scenario : NULL;
    outcome->shown_run.path =
        outcome->failed_run && fflush(outcome->failed_run) == 0 ? outcome->failed_run_path.text : NULL;
    outcome->shown_golden.path = path_is_file(test->golden) ? test->golden : NULL;
    return result;
}

static exit_status test(int argc, char **argv) {
    arguments arguments = {.options = {.jobs = usual_job_count(), .reports.title = "offstage test"}};
    init_scenario_def(&arguments.scenario);
    ofs_test_def_init(&arguments.test, sizeof arguments.test);
    ofs_test_def_read_environment(&arguments.test);
    arguments.in_ci = ofs_environment_is_ci();
    const char *lcov = NULL;
    const cli_option options[] = {
        {"update", take_flag, .place = &arguments.test.update},
        {"keep-new", take_flag, .place = &arguments.test.keep_new},
        {"within", take_absolute, .place = &arguments.tolerances},
        {"relative", take_relative, .place = &arguments.tolerances},
        {"rollback", take_whole, &arguments.test.rollback, .min = 1, .max = OFS_MAX_ROLLBACK},
        {"profile", take_profile, .place = &arguments.scenario},
        {"fps", take_fps, .place = &arguments.scenario},
        {"allow-commands", take_flag, .place = &arguments.test.allow_commands},
        {"coverage", take_lcov_path, .place = (void *)&lcov},
        SUITE_OPTIONS(arguments.options),
        {0},
    };
    command_line line;
    if (!parse_command_line(&test_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (check_reports(&arguments.options.reports)) {
        return EXIT_BAD;
    }
    fault environment = {0};
    ofs_environment_wants_update(&environment);
    if (environment.status) {
        return complain("%s", environment.text);
    }
    arguments.test.tolerances = arguments.tolerances.items;
    arguments.test.tolerance_count = arguments.tolerances.count;
    arguments.options.reports.tolerances = arguments.tolerances.items;
    arguments.options.reports.tolerance_count = arguments.tolerances.count;

    line_coverage coverage = {.lock = THREAD_LOCK_INIT};
    arguments.scenario.line_reached = lcov ? ofs_line_coverage_add : NULL;
    arguments.scenario.line_context = &coverage;

    suite suite = {0};
    exit_status status = discover(FIND_TESTS, line.operands, &arguments.options.filters, &suite);
    if (!status) {
        status = run_suite(&suite, &arguments.options, judge, &arguments);
        status = lcov && report_coverage(&coverage, lcov, &arguments.options.reports) ? EXIT_BAD : status;
    }
    ofs_line_coverage_free(&coverage);
    suite_free(&suite);
    return status;
}

const subcommand test_subcommand = {
    .name = "test",
    .synopsis = "test [PATH...]",
    .summary = "check scenarios against their goldens and expectations",
    .max_operands = INT_MAX,
    .operands = "files and folders",
    .help = "Usage: offstage test [PATH...] [OPTION...]\n"
            "\n"
            "Finds every NAME.scenario.json in the files and folders (default: this folder), plays it, checks its\n"
            "expectations, and compares it with the golden NAME.trace.jsonl beside it. A run that differs is left in\n"
            "NAME.trace.jsonl.new for `offstage review`, unless CI is set. NAME.program.json tests a command that\n"
            "writes a trace in the same way.\n"
            "\n"
            "  --update              write each golden that is missing or differs, if the expectations hold\n"
            "  --keep-new            leave new traces even when CI is set\n" TOLERANCE_HELP
            "  --rollback N          at every tick, also restore a snapshot from N ticks before and replay\n"
            "  --profile P           standard, cocos2d-x-4.0, cocos2d-x-3.17, cocos2d-x-2.2 or cocos2d-x-1.0\n"
            "  --fps N               ticks per second; the timeline and the expectations keep their times\n"
            "  --coverage FILE       write which lines of the games' Lua were reached, as LCOV\n"
            "  --allow-commands      run the commands of NAME.program.json files\n" SUITE_HELP,
    .perform = test,
};
