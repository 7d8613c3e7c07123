// `offstage test`
#include "session.h"
#include "support/environment.h"
#include "tolerances.h"

#include <limits.h>

typedef struct arguments {
    ofs_scenario_def scenario;
    ofs_test_def test;
    tolerance_list tolerances;
    report_options reporting;
    bool in_ci;
} arguments;

static result judge(const void *context, const test_case *test, FILE *notes) {
    const arguments *arguments = context;
    if (!test->scenario) {
        add_note("this golden has no scenario: delete it, or bring the scenario back", notes);
        return arguments->in_ci ? RESULT_FAILED : RESULT_STRAY;
    }
    ofs_scenario_def scenario = arguments->scenario;
    scenario.path = test->scenario;
    ofs_test_def def = arguments->test;
    def.golden = test->golden;
    def.report = add_note;
    def.context = notes;
    char message[OFS_MESSAGE_SIZE];
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    if (ofs_scenario_test(&scenario, &def, &verdict, message, sizeof message)) {
        add_note(message, notes);
        return RESULT_ERROR;
    }
    return verdict == OFS_VERDICT_FAILED   ? RESULT_FAILED
           : verdict == OFS_VERDICT_PASSED ? RESULT_PASSED
                                           : RESULT_UPDATED;
}

static exit_status test(int argc, char **argv) {
    arguments arguments = {.reporting.jobs = usual_job_count()};
    init_scenario_def(&arguments.scenario);
    ofs_test_def_init(&arguments.test, sizeof arguments.test);
    ofs_test_def_read_environment(&arguments.test);
    arguments.in_ci = !arguments.test.keep_new;
    const cli_option options[] = {
        {"update", take_flag, .place = &arguments.test.update},
        {"keep-new", take_flag, .place = &arguments.test.keep_new},
        {"within", take_absolute, .place = &arguments.tolerances},
        {"relative", take_relative, .place = &arguments.tolerances},
        {"rollback", take_whole, &arguments.test.rollback, .least = 1, .most = OFS_MAX_ROLLBACK},
        {"profile", take_profile, .place = &arguments.scenario},
        {"fps", take_fps, .place = &arguments.scenario},
        REPORT_OPTIONS(arguments.reporting),
        {0},
    };
    command_line line;
    if (!parse_command_line(&test_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (check_report_options(&arguments.reporting)) {
        return EXIT_BAD;
    }
    fault environment = {0};
    ofs_environment_wants_update(&environment);
    if (environment.status) {
        return complain("%s", environment.text);
    }
    arguments.test.tolerances = arguments.tolerances.items;
    arguments.test.tolerance_count = arguments.tolerances.count;

    suite suite = {0};
    exit_status status = discover(FIND_TESTS, line.operands, &arguments.reporting.filters, &suite);
    if (!status) {
        const tally tally = {.command = "offstage test", .scenario = &arguments.scenario, .test = &arguments.test};
        status = run_suite(&suite, &arguments.reporting, tally, judge, &arguments);
    }
    suite_free(&suite);
    return status;
}

const subcommand test_subcommand = {
    .name = "test",
    .synopsis = "test [PATH...]",
    .summary = "check scenarios against their goldens and expectations",
    .most_operands = INT_MAX,
    .operands = "files and folders",
    .help =
        "Usage: offstage test [PATH...] [OPTION...]\n"
        "\n"
        "Finds every NAME.scenario.json in the files and folders (default: this folder), plays it, checks its\n"
        "expectations, and compares it with the golden NAME.trace.jsonl beside it. A run that differs is left in\n"
        "NAME.trace.jsonl.new for `offstage review`, unless CI is set.\n"
        "\n"
        "  --update              write each golden that is missing or differs, if the expectations hold\n"
        "  --keep-new            leave new traces even when CI is set\n" TOLERANCE_HELP
        "  --rollback N          at every tick, also restore a snapshot from N ticks before and replay\n"
        "  --profile P           standard, cocos2d-x-4.0, cocos2d-x-3.17, cocos2d-x-2.2 or cocos2d-x-1.0\n"
        "  --fps N               ticks per second; the timeline and the expectations keep their times\n" REPORT_HELP,
    .perform = test,
};
