// `offstage review`
#include "console.h"
#include "discover.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum choice {
    CHOICE_ACCEPT,
    CHOICE_REJECT,
    CHOICE_SKIP,
    CHOICE_QUIT,
    CHOICE_ASK,
} choice;

typedef struct session {
    choice standing; // What is done with every trace from here on.
    size_t counts[CHOICE_QUIT];
    exit_status status;
} session;

static choice read_answer(void) {
    static const char *const words[] = {"accept", "reject", "skip", "quit"};
    char *line = NULL;
    size_t room = 0;
    choice answer = getline(&line, &room, stdin) < 0 ? CHOICE_QUIT : CHOICE_ASK;
    char word[16] = "";
    char more[2];
    if (answer == CHOICE_ASK && sscanf(line, "%15s %1s", word, more) == 1) {
        for (answer = CHOICE_ACCEPT; answer < CHOICE_ASK && strncasecmp(word, words[answer], strlen(word)) != 0;) {
            answer++;
        }
    }
    if (feof(stdin) || !ofs_is_terminal(stdin)) {
        (void)putchar('\n'); // The Enter key was not echoed.
    }
    free(line);
    return answer;
}

// An answer to a question that could not be shown does not count.
static choice ask(bool acceptable) {
    choice answer = CHOICE_ASK;
    while (answer == CHOICE_ASK || (answer == CHOICE_ACCEPT && !acceptable)) {
        print_in(INK_YELLOW, acceptable ? "[a]ccept, [r]eject, [s]kip or [q]uit? " : "[r]eject, [s]kip or [q]uit? ");
        answer = fflush(stdout) != 0 || ferror(stdout) ? CHOICE_QUIT : read_answer();
        if (answer == CHOICE_ACCEPT && !acceptable && !ofs_is_terminal(stdin)) {
            break; // The next line of a script is meant for the next trace.
        }
    }
    return answer;
}

// Shows the new trace, or with `accept` makes it the golden. False if it cannot be accepted.
static bool submit(session *session, const test_case *test, bool accept) {
    char lead[] = "    ";
    ofs_test_def def;
    ofs_test_def_init(&def, sizeof def);
    def.golden = test->golden;
    def.update = accept;
    def.language = script_language();
    def.report = print_note;
    def.context = lead;
    char message[OFS_MESSAGE_SIZE];
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    if (ofs_golden_review(test->file, &def, &verdict, message, sizeof message)) {
        session->status = complain("%s", message);
    }
    return verdict != OFS_VERDICT_FAILED;
}

static bool reject(session *session, const test_case *test) {
    char *path = join_path(test->golden, strlen(test->golden), OFS_NEW_TRACE_SUFFIX);
    bool removed = path && ofs_remove_file(path);
    if (!removed) {
        session->status = complain("%s" OFS_NEW_TRACE_SUFFIX ": cannot remove: %s", test->golden, strerror(errno));
    }
    free(path);
    return removed;
}

static choice review_case(session *session, const test_case *test) {
    bool acceptable = session->standing != CHOICE_REJECT && submit(session, test, false);
    choice choice = session->standing == CHOICE_ASK ? ask(acceptable) : session->standing;
    if (choice == CHOICE_QUIT) {
        session->standing = choice;
    } else if (choice == CHOICE_REJECT && reject(session, test)) {
        return choice;
    } else if (choice == CHOICE_ACCEPT) {
        if (acceptable && submit(session, test, true)) {
            return choice;
        }
        session->status = session->status ? session->status : EXIT_DIFFERENT;
    }
    return CHOICE_SKIP;
}

static exit_status review_suite(const suite *suite, choice standing) {
    static const char *const past[] = {"accepted", "rejected", "skipped"};
    static const ink inks[] = {INK_GREEN, INK_RED, INK_PLAIN};
    session session = {.standing = standing};
    for (size_t i = 0; i < suite->count && session.standing != CHOICE_QUIT; i++) {
        printf("(%zu of %zu) ", i + 1, suite->count);
        print_in(INK_BOLD, case_name(&suite->cases[i]));
        (void)putchar('\n');
        choice done = review_case(&session, &suite->cases[i]);
        session.counts[done]++;
        print_in(inks[done], past[done]);
        (void)puts("\n");
    }
    size_t accepted = session.counts[CHOICE_ACCEPT];
    size_t rejected = session.counts[CHOICE_REJECT];
    printf("%zu accepted, %zu rejected, %zu skipped\n", accepted, rejected, suite->count - accepted - rejected);
    return session.status;
}

static exit_status review(int argc, char **argv) {
    bool accept_all = false;
    bool reject_all = false;
    filter_list filters = {0};
    const cli_option options[] = {
        {"accept", take_flag, .place = &accept_all},
        {"reject", take_flag, .place = &reject_all},
        {"filter", take_filter, &filters, .letter = 'k'},
        {0},
    };
    command_line line;
    if (!parse_command_line(&review_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (accept_all && reject_all) {
        return complain("give --accept or --reject, not both");
    }

    suite suite = {0};
    exit_status status = discover(FIND_NEW_TRACES, line.operands, &filters, &suite);
    if (!status && suite.count) {
        status = review_suite(&suite, accept_all ? CHOICE_ACCEPT : reject_all ? CHOICE_REJECT : CHOICE_ASK);
    } else if (!status) {
        (void)puts("no new trace to review");
    }
    suite_free(&suite);
    return status;
}

const subcommand review_subcommand = {
    .name = "review",
    .synopsis = "review [PATH...]",
    .summary = "accept or reject the new traces that failed tests left",
    .max_operands = INT_MAX,
    .operands = "files and folders",
    .help =
        "Usage: offstage review [PATH...] [--accept | --reject] [--filter PATTERN]\n"
        "\n"
        "Finds every NAME.jsonl.new in the files and folders (default: this folder), shows how it differs from its\n"
        "golden, and asks whether to accept it as the golden, reject it or skip it.\n"
        "\n"
        "  --accept              accept them all, but for those with a NaN or a failed expectation\n"
        "  --reject              delete them all\n"
        "  -k, --filter PATTERN  only paths that contain PATTERN, which may have * and ?\n",
    .perform = review,
};
