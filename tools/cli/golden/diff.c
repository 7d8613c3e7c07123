// `offstage diff`
#include "console.h"
#include "tolerances.h"

#include <string.h>

typedef struct profile_pair {
    ofs_scenario_def runs[2];
    size_t count;
} profile_pair;

// The last one given is the second, so that a single one is compared with the scenario's own.
static exit_status take_another_profile(const cli_option *option, const char *value) {
    profile_pair *pair = option->place;
    if (pair->count++ == 2) {
        return complain("--profile can be given at most twice");
    }
    pair->runs[0] = pair->runs[1];
    return take_profile(&(cli_option){option->name, .place = &pair->runs[1]}, value);
}

static exit_status check_operands(const command_line *line, size_t profiles) {
    if (line->operand_count != (profiles ? 1 : 2)) {
        return complain("diff takes %s; see `offstage diff --help`", diff_subcommand.operands);
    }
    bool first_is_piped = strcmp(line->operands[0], "-") == 0;
    if (first_is_piped && profiles) {
        return complain("the scenario is played more than once, so it cannot come from standard input");
    }
    if (first_is_piped && strcmp(line->operands[1], "-") == 0) {
        return complain("only one of the two traces can be - for standard input");
    }
    return EXIT_FINE;
}

static exit_status diff(int argc, char **argv) {
    tolerance_list tolerances = {0};
    profile_pair pair = {0};
    init_scenario_def(&pair.runs[1]);
    const cli_option options[] = {
        {"within", take_absolute, .place = &tolerances},
        {"relative", take_relative, .place = &tolerances},
        {"profile", take_another_profile, .place = &pair},
        {0},
    };
    command_line line;
    if (!parse_command_line(&diff_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (check_operands(&line, pair.count)) {
        return EXIT_BAD;
    }

    char lead[] = "";
    ofs_compare_def def;
    ofs_compare_def_init(&def, sizeof def);
    def.tolerances = tolerances.items;
    def.tolerance_count = tolerances.count;
    def.report = print_note;
    def.context = lead;
    pair.runs[0].path = pair.runs[1].path = line.operands[0];
    char message[OFS_MESSAGE_SIZE];
    bool same = false;
    if (pair.count ? ofs_scenarios_compare(&pair.runs[0], &pair.runs[1], &def, &same, message, sizeof message)
                   : ofs_traces_compare(input_path(line.operands[0]), input_path(line.operands[1]), &def, &same,
                                        message, sizeof message)) {
        return complain("%s", message);
    }
    return same ? EXIT_FINE : EXIT_DIFFERENT;
}

const subcommand diff_subcommand = {
    .name = "diff",
    .synopsis = "diff A B",
    .summary = "compare two traces, or one scenario under two profiles",
    .least_operands = 1,
    .most_operands = 2,
    .operands = "two trace files, or one scenario and --profile",
    .help =
        "Usage: offstage diff A B [OPTION...]\n"
        "       offstage diff SCENARIO [--profile A] --profile B [OPTION...]\n"
        "\n"
        "Compares two traces by meaning, or what a scenario does under two profiles. It shows the first difference\n"
        "and how far it spreads, and prints nothing if they agree. One trace may be - for standard input.\n"
        "\n"
        "  --profile P           a profile to play the scenario under; one alone is compared with its "
        "own\n" TOLERANCE_HELP,
    .perform = diff,
};
