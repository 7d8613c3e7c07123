// `offstage diff`
#include "cli.h"

#include <string.h>

static exit_status diff(int argc, char **argv) {
    ofs_compare_def compare;
    ofs_compare_def_init(&compare, sizeof compare);
    const cli_option options[] = {
        {"within", take_tolerance, .place = &compare.tolerance},
        {0},
    };
    command_line line;
    if (!parse_command_line(&diff_subcommand, options, argc, argv, &line)) {
        return line.status;
    }

    if (strcmp(line.operands[0], "-") == 0 && strcmp(line.operands[1], "-") == 0) {
        return complain("only one of the two traces can be - for standard input");
    }
    char message[OFS_MESSAGE_SIZE];
    bool same = false;
    if (ofs_traces_compare(input_path(line.operands[0]), input_path(line.operands[1]), &compare, &same, message,
                           sizeof message)) {
        return complain("%s", message);
    }
    if (!same) {
        print_line(stdout, "", message);
    }
    return same ? EXIT_FINE : EXIT_DIFFERENT;
}

const subcommand diff_subcommand = {
    .name = "diff",
    .synopsis = "diff A B",
    .summary = "compare two traces by meaning",
    .least_operands = 2,
    .most_operands = 2,
    .operands = "two trace files",
    .help = "Usage: offstage diff A B [--within N]\n"
            "\n"
            "Compares two traces by meaning, and names the first tick, node and field that differ.\n"
            "It prints nothing if they agree. One of the two may be - for standard input.\n"
            "\n"
            "  --within N  let floats be up to N apart (default: they must be the same)\n",
    .perform = diff,
};
