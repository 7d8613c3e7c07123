// `offstage test`. Scenarios are played on several threads, and reported in the order of their paths.
#include "discover.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    STACK_SIZE = 16 << 20, // For the deepest actions; some systems give a thread far less than a process.
};

typedef struct arguments {
    ofs_scenario_def scenario;
    int64_t jobs; // 0 for one on each core.
    bool update;
} arguments;

typedef struct outcome {
    bool ready;
    ofs_status status;
    ofs_verdict verdict;
    char *details; // Lines to print; after an error, its message.
} outcome;

typedef struct session {
    const arguments *arguments;
    suite suite;
    outcome *outcomes;
    pthread_mutex_t lock; // Guards what follows, the outcomes and the output.
    size_t started, printed, failed;
    exit_status status;
} session;

static void add_detail(const char *text, void *context) {
    print_line(context, "    ", text);
}

static outcome examine(const arguments *arguments, const test_case *test) {
    outcome outcome = {.ready = true, .status = OFS_ERROR_MEMORY};
    size_t size = 0;
    FILE *details = open_memstream(&outcome.details, &size);
    if (!details) {
        return outcome;
    }
    ofs_scenario_def scenario = arguments->scenario;
    scenario.path = test->scenario;
    ofs_test_def def;
    ofs_test_def_init(&def, sizeof def);
    def.golden = test->golden;
    def.update = arguments->update;
    def.report = add_detail;
    def.context = details;
    char message[OFS_MESSAGE_SIZE];
    outcome.status = ofs_scenario_test(&scenario, &def, &outcome.verdict, message, sizeof message);
    (void)fputs(message, details);
    (void)fclose(details);
    return outcome;
}

static void print_outcome(session *session, const test_case *test, const outcome *outcome) {
    static const char *const leads[] = {
        [OFS_VERDICT_FAILED] = "FAIL ", [OFS_VERDICT_PASSED] = "ok   ", [OFS_VERDICT_UPDATED] = "wrote "};
    print_text(stdout, leads[outcome->verdict],
               outcome->verdict == OFS_VERDICT_UPDATED ? test->golden : test->scenario);
    bool no_golden = outcome->verdict == OFS_VERDICT_PASSED && access(test->golden, F_OK) != 0;
    (void)puts(no_golden ? " (expectations only)" : "");
    if (outcome->status) {
        session->status = complain("%s", outcome->details ? outcome->details : ofs_status_text(outcome->status));
    } else if (outcome->details) {
        (void)fputs(outcome->details, stdout);
    }
    session->failed += outcome->verdict == OFS_VERDICT_FAILED;
}

static void *work(void *context) {
    session *session = context;
    const suite *suite = &session->suite;
    pthread_mutex_lock(&session->lock);
    while (session->started < suite->count) {
        size_t index = session->started++;
        pthread_mutex_unlock(&session->lock);
        outcome result = examine(session->arguments, &suite->cases[index]);
        pthread_mutex_lock(&session->lock);
        session->outcomes[index] = result;
        for (; session->printed < suite->count && session->outcomes[session->printed].ready; session->printed++) {
            print_outcome(session, &suite->cases[session->printed], &session->outcomes[session->printed]);
            free(session->outcomes[session->printed].details);
        }
    }
    pthread_mutex_unlock(&session->lock);
    return NULL;
}

// This thread is one of the workers, so the work is done even if no other can be started.
static void work_in_parallel(session *session) {
    int64_t jobs = session->arguments->jobs ? session->arguments->jobs : sysconf(_SC_NPROCESSORS_ONLN);
    size_t wanted = jobs < 1 ? 1 : (size_t)jobs < session->suite.count ? (size_t)jobs : session->suite.count;
    pthread_t *threads = calloc(wanted, sizeof(pthread_t));
    size_t count = 0;
    pthread_attr_t attributes;
    if (threads && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_SIZE);
        while (count + 1 < wanted && pthread_create(&threads[count], &attributes, work, session) == 0) {
            count++;
        }
        pthread_attr_destroy(&attributes);
    }
    work(session);
    while (count) {
        pthread_join(threads[--count], NULL);
    }
    free(threads);
}

static exit_status run_suite(session *session) {
    session->outcomes = calloc(session->suite.count, sizeof(outcome));
    if (!session->outcomes) {
        return complain("out of memory");
    }
    work_in_parallel(session);
    free(session->outcomes);
    printf("%zu passed, %zu failed\n", session->suite.count - session->failed, session->failed);
    return session->status ? session->status : session->failed ? EXIT_DIFFERENT : EXIT_FINE;
}

static exit_status test(int argc, char **argv) {
    arguments arguments = {0};
    ofs_scenario_def_init(&arguments.scenario, sizeof arguments.scenario);
    const cli_option options[] = {
        {"update", take_flag, .place = &arguments.update},
        {"profile", take_profile, .place = &arguments.scenario},
        {"fps", take_fps, .place = &arguments.scenario},
        {"jobs", take_whole, &arguments.jobs, 'j', 1, MOST_JOBS},
        {0},
    };
    command_line line;
    if (!parse_command_line(&test_subcommand, options, argc, argv, &line)) {
        return line.status;
    }

    char here[] = ".";
    char *default_paths[] = {here, NULL};
    session session = {.arguments = &arguments, .lock = PTHREAD_MUTEX_INITIALIZER};
    exit_status status = discover(line.operand_count ? line.operands : default_paths, &session.suite);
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
    .help = "Usage: offstage test [PATH...] [--update] [--profile P] [--fps N] [--jobs N]\n"
            "\n"
            "Finds every NAME.scenario.json in the files and folders (default: this folder), plays it, checks its\n"
            "expectations, and compares it with the golden NAME.trace.jsonl beside it.\n"
            "\n"
            "  --update      write each golden that is missing or differs, if the expectations hold\n"
            "  --profile P   standard, cocos2d-x-4.0, cocos2d-x-3.17, cocos2d-x-2.2 or cocos2d-x-1.0\n"
            "  --fps N       ticks per second; the timeline and the expectations keep their times in seconds\n"
            "  -j, --jobs N  how many scenarios to play at once (default: one for each core)\n",
    .perform = test,
};
