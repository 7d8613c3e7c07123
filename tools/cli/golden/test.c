// `offstage test`. Scenarios are played on several threads, and reported in the order of their paths.
#include "console.h"
#include "outcome.h"
#include "platform/threads.h"
#include "support/environment.h"
#include "tolerances.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct arguments {
    ofs_scenario_def scenario;
    ofs_test_def test;
    tolerance_list tolerances;
    filter_list filters;
    int64_t jobs;
    const char *junit, *report;
    bool in_ci, tap, github;
} arguments;

typedef struct session {
    const arguments *arguments;
    suite suite;
    outcome *outcomes;
    thread_lock lock; // Guards what follows, the outcomes and the output.
    size_t started;
    tally printed;
} session;

static void add_note(const char *text, void *context) {
    print_line(context, "", text);
}

static result judge(const arguments *arguments, const test_case *test, FILE *notes) {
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

// The name and the notes share one block, which starts at `name`. The result stays pending if memory runs out.
static outcome examine(const arguments *arguments, const test_case *test) {
    outcome outcome = {.test = test};
    size_t size = 0;
    FILE *texts = ofs_open_memory_file(&outcome.name, &size);
    if (texts) {
        print_text(texts, "", case_name(test));
        (void)putc('\0', texts);
        double start = ofs_seconds_now();
        result result = judge(arguments, test, texts);
        outcome.seconds = ofs_seconds_now() - start;
        bool whole = !ferror(texts);
        if (fclose(texts) == 0 && whole && outcome.name) {
            outcome.result = result;
            outcome.notes = outcome.name + strlen(outcome.name) + 1;
        }
    }
    return outcome;
}

static void print_those_ready(session *session) {
    tally *printed = &session->printed;
    while (printed->count < session->suite.count && session->outcomes[printed->count].result != RESULT_PENDING) {
        const outcome *outcome = &session->outcomes[printed->count++];
        printed->results[outcome->result]++;
        if (session->arguments->tap) {
            print_tap(outcome, printed->count);
        } else {
            print_plain(outcome);
        }
        if (session->arguments->github) {
            print_annotation(outcome);
        }
    }
}

static void *work(void *context) {
    session *session = context;
    lock_take(&session->lock);
    while (session->started < session->suite.count) {
        size_t index = session->started++;
        lock_release(&session->lock);
        outcome found = examine(session->arguments, &session->suite.cases[index]);
        lock_take(&session->lock);
        session->outcomes[index] = found;
        print_those_ready(session);
    }
    lock_release(&session->lock);
    return NULL;
}

static exit_status conclude(const arguments *arguments, tally *tally) {
    exit_status status = tally->results[RESULT_ERROR]    ? EXIT_BAD
                         : tally->results[RESULT_FAILED] ? EXIT_DIFFERENT
                                                         : EXIT_FINE;
    (void)fputs(arguments->tap ? "# " : "", stdout);
    print_in(status ? INK_RED : INK_GREEN, summary_of(tally).text);
    (void)putchar('\n');
    if (arguments->junit && write_file(arguments->junit, FILE_JUNIT, fill_junit, tally)) {
        status = EXIT_BAD;
    }
    if (arguments->report && write_file(arguments->report, FILE_PAGE, fill_report, tally)) {
        status = EXIT_BAD;
    }
    return status;
}

static exit_status run_suite(session *session) {
    size_t count = session->suite.count;
    session->printed.outcomes = session->outcomes = calloc(count, sizeof(outcome));
    if (!session->outcomes) {
        return complain("out of memory");
    }
    if (session->arguments->tap) {
        printf("TAP version 13\n1..%zu\n", count);
    }
    size_t jobs = (size_t)session->arguments->jobs;
    run_jobs(work, session, 0, jobs < count ? jobs : count);
    exit_status status =
        session->printed.count < count ? complain("out of memory") : conclude(session->arguments, &session->printed);
    for (size_t i = 0; i < count; i++) {
        free(session->outcomes[i].name);
    }
    free(session->outcomes);
    return status;
}

static exit_status test(int argc, char **argv) {
    arguments arguments = {.jobs = usual_job_count()};
    init_scenario_def(&arguments.scenario);
    ofs_test_def_init(&arguments.test, sizeof arguments.test);
    ofs_test_def_read_environment(&arguments.test);
    arguments.in_ci = !arguments.test.keep_new;
    const cli_option options[] = {
        {"update", take_flag, .place = &arguments.test.update},
        {"keep-new", take_flag, .place = &arguments.test.keep_new},
        {"filter", take_filter, &arguments.filters, .letter = 'k'},
        {"within", take_absolute, .place = &arguments.tolerances},
        {"relative", take_relative, .place = &arguments.tolerances},
        {"rollback", take_whole, &arguments.test.rollback, .least = 1, .most = OFS_MAX_ROLLBACK},
        {"profile", take_profile, .place = &arguments.scenario},
        {"fps", take_fps, .place = &arguments.scenario},
        {"jobs", take_whole, &arguments.jobs, 'j', 1, MAX_JOBS},
        {"tap", take_flag, .place = &arguments.tap},
        {"github", take_flag, .place = &arguments.github},
        {"junit", take_junit_path, .place = (void *)&arguments.junit},
        {"report", take_html_path, .place = (void *)&arguments.report},
        {0},
    };
    command_line line;
    if (!parse_command_line(&test_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (is_same_destination(arguments.junit, arguments.report)) {
        return complain("--junit and --report each need a file of their own");
    }
    fault environment = {0};
    ofs_environment_wants_update(&environment);
    if (environment.status) {
        return complain("%s", environment.text);
    }
    arguments.test.tolerances = arguments.tolerances.items;
    arguments.test.tolerance_count = arguments.tolerances.count;

    session session = {.arguments = &arguments,
                       .lock = THREAD_LOCK_INIT,
                       .printed = {.scenario = &arguments.scenario, .test = &arguments.test}};
    exit_status status = discover(FIND_TESTS, line.operands, &arguments.filters, &session.suite);
    if (!status) {
        status = run_suite(&session);
    }
    suite_free(&session.suite);
    return status;
}

const subcommand test_subcommand = {
    .name = "test",
    .synopsis = "test [PATH...]",
    .summary = "check scenarios against their goldens and expectations",
    .most_operands = INT_MAX,
    .operands = "files and folders",
    .help = "Usage: offstage test [PATH...] [OPTION...]\n"
            "\n"
            "Finds every NAME.scenario.json in the files and folders (default: this folder), plays it, checks its\n"
            "expectations, and compares it with the golden NAME.trace.jsonl beside it. A run that differs is left in\n"
            "NAME.trace.jsonl.new for `offstage review`, unless CI is set.\n"
            "\n"
            "  --update              write each golden that is missing or differs, if the expectations hold\n"
            "  --keep-new            leave new traces even when CI is set\n"
            "  -k, --filter PATTERN  only paths that contain PATTERN, which may have * and ?\n" TOLERANCE_HELP
            "  --rollback N          at every tick, also restore a snapshot from N ticks before and replay\n"
            "  --profile P           standard, cocos2d-x-4.0, cocos2d-x-3.17, cocos2d-x-2.2 or cocos2d-x-1.0\n"
            "  --fps N               ticks per second; the timeline and the expectations keep their times\n"
            "  -j, --jobs N          how many scenarios to play at once (default: one for each core)\n"
            "  --tap                 print the results as TAP\n"
            "  --github              also print an annotation for GitHub Actions for each failure\n"
            "  --junit FILE          write the results as JUnit XML\n"
            "  --report FILE         write a web page that shows each failure\n",
    .perform = test,
};
