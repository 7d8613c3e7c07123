// The `offstage` command.
#include "cli.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

static const subcommand *const subcommands[] = {
    &init_subcommand,  &run_subcommand,  &test_subcommand,   &review_subcommand, &lint_subcommand,
    &diff_subcommand,  &view_subcommand, &replay_subcommand, &verify_subcommand, &worker_subcommand,
    &atlas_subcommand, &ease_subcommand, &list_subcommand,
};

enum {
    COUNT = sizeof subcommands / sizeof(subcommand *),
};

static void print_overview(FILE *stream) {
    (void)fputs("Usage: offstage COMMAND [OPTION...]\n"
                "\n"
                "Plays cocos2d-x style animation with no renderer, and checks it against golden traces.\n"
                "\n",
                stream);
    for (size_t i = 0; i < COUNT; i++) {
        (void)fprintf(stream, "  %-18s%s\n", subcommands[i]->synopsis, subcommands[i]->summary);
    }
    (void)fputs("\n"
                "  -h, --help        show this help; after a command, its own\n"
                "  --version         show the version\n"
                "\n"
                "Exit status: 0 fine, 1 a test or comparison failed, 2 bad usage or input.\n",
                stream);
}

static exit_status dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD;
    }
    bool wants_help = !strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcasecmp(argv[1], "help");
    if (wants_help && argc == 2) {
        print_overview(stdout);
        return EXIT_FINE;
    }
    if (!strcmp(argv[1], "--version")) {
        return print_version();
    }
    const char *typed = argv[wants_help ? 2 : 1];
    const char *names[COUNT + 2] = {[COUNT] = "--help", "--version"};
    for (size_t i = 0; i < COUNT; i++) {
        names[i] = subcommands[i]->name;
        if (strcasecmp(typed, names[i]) != 0) {
            continue;
        }
        if (wants_help) {
            (void)fputs(subcommands[i]->help, stdout);
            return EXIT_FINE;
        }
        return subcommands[i]->perform(argc - 1, argv + 1);
    }
    return refuse_word("command", typed, names, COUNT + 2, "see `offstage --help`");
}

int main(int argc, char **argv) {
    ofs_handle_signals();
    (void)setvbuf(stderr, NULL, _IOLBF, 0);
    exit_status status = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != EXIT_BAD) {
        status = complain("cannot write to standard output: %s", strerror(errno));
    }
    return (int)status;
}
