// A program that is made of subcommands.
#include "cli.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_SUBCOMMANDS = 32,
};

static void print_overview(FILE *stream, const char *purpose, const subcommand *const *subcommands) {
    (void)fprintf(stream, "Usage: offstage COMMAND [OPTION...]\n\n%s\n\n", purpose);
    for (size_t i = 0; subcommands[i]; i++) {
        (void)fprintf(stream, "  %-18s%s\n", subcommands[i]->synopsis, subcommands[i]->summary);
    }
    (void)fputs("\n"
                "  -h, --help        show this help; after a command, its own\n"
                "  --version         show the version\n"
                "\n"
                "Exit status: 0 fine, 1 a test or comparison failed, 2 bad usage or input.\n",
                stream);
}

static exit_status dispatch(const char *purpose, const subcommand *const *subcommands, int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr, purpose, subcommands);
        return EXIT_BAD;
    }
    bool wants_help = !strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcasecmp(argv[1], "help");
    if (wants_help && argc == 2) {
        print_overview(stdout, purpose, subcommands);
        return EXIT_FINE;
    }
    if (!strcmp(argv[1], "--version")) {
        return print_version();
    }
    const char *typed = argv[wants_help ? 2 : 1];
    const char *names[MAX_SUBCOMMANDS + 2];
    size_t count = 0;
    for (size_t i = 0; subcommands[i]; i++) {
        names[count++] = subcommands[i]->name;
        if (strcasecmp(typed, names[i]) != 0) {
            continue;
        }
        if (wants_help) {
            (void)fputs(subcommands[i]->help, stdout);
            return EXIT_FINE;
        }
        return subcommands[i]->perform(argc - 1, argv + 1);
    }
    names[count++] = "--help";
    names[count++] = "--version";
    return refuse_word("command", typed, names, count, "see `offstage --help`");
}

int run_program(const char *purpose, const subcommand *const *subcommands, int argc, char **argv) {
    ofs_handle_signals();
    (void)setvbuf(stderr, NULL, _IOLBF, 0);
    exit_status status = dispatch(purpose, subcommands, argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != EXIT_BAD) {
        status = complain("cannot write to standard output: %s", strerror(errno));
    }
    return (int)status;
}
