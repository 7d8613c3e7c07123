// `offstage diff`
#include "console.h"
#include "studio/changes.h"
#include "studio/scenario_text.h"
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

static void print_change(const char *line, void *count) {
    ++*(size_t *)count;
    print_line(stdout, "", line);
}

static exit_status describe_changes(char *const *paths, const char *clip) {
    fault fault = {0};
    studio_file *before = ofs_studio_read(paths[0], &fault);
    studio_file *after = before ? ofs_studio_read(paths[1], &fault) : NULL;
    size_t count = 0;
    if (after && clip && !ofs_studio_find_clip(&before->animation, clip) &&
        !ofs_studio_find_clip(&after->animation, clip)) {
        ofs_studio_refuse_clip(after, paths[1], clip, &fault);
    } else if (after) {
        ofs_studio_describe_changes(before, after, clip, print_change, &count, &fault);
    }
    ofs_studio_free(before);
    ofs_studio_free(after);
    if (fault.status) {
        return complain("%s", fault.text);
    }
    return count ? EXIT_DIFFERENT : EXIT_FINE;
}

static exit_status check_operands(const command_line *line, const profile_pair *pair) {
    size_t studio_files =
        ofs_is_studio_path(line->operands[0]) + (line->operands[1] && ofs_is_studio_path(line->operands[1]));
    if (!studio_files && (pair->runs[1].clip || pair->runs[1].screen_width > 0)) {
        return complain("--clip and --size are for a .csb or .csd");
    }
    if (studio_files == 2) {
        return EXIT_FINE;
    }
    if (studio_files && line->operand_count == 2) {
        return complain("a Studio file is compared with another. To compare it with a trace, pipe `offstage run` into "
                        "`offstage diff - TRACE`");
    }
    size_t profiles = pair->count;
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
        STUDIO_OPTIONS(pair.runs[1]),
        {0},
    };
    command_line line;
    if (!parse_command_line(&diff_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (check_operands(&line, &pair)) {
        return EXIT_BAD;
    }
    bool has_two_files = line.operand_count == 2 && ofs_is_studio_path(line.operands[0]);
    if (has_two_files && !pair.count && !tolerances.count && pair.runs[1].screen_width == 0) {
        return describe_changes(line.operands, pair.runs[1].clip);
    }

    char lead[] = "";
    ofs_compare_def def;
    ofs_compare_def_init(&def, sizeof def);
    def.tolerances = tolerances.items;
    def.tolerance_count = tolerances.count;
    def.report = print_note;
    def.context = lead;
    ofs_scenario_def first = pair.runs[1];
    if (pair.count == 2 || !has_two_files) {
        first.profile = pair.runs[0].profile;
        first.has_profile = pair.runs[0].has_profile;
    }
    first.path = line.operands[0];
    pair.runs[1].path = line.operands[has_two_files];
    char message[OFS_MESSAGE_SIZE];
    bool same = false;
    if (pair.count || has_two_files ? ofs_scenarios_compare(&first, &pair.runs[1], &def, &same, message, sizeof message)
                                    : ofs_traces_compare(input_path(line.operands[0]), input_path(line.operands[1]),
                                                         &def, &same, message, sizeof message)) {
        return complain("%s", message);
    }
    return same ? EXIT_FINE : EXIT_DIFFERENT;
}

const subcommand diff_subcommand = {
    .name = "diff",
    .synopsis = "diff A B",
    .summary = "compare two traces, two Studio files, or one scenario under two profiles",
    .least_operands = 1,
    .most_operands = 2,
    .operands = "two trace files, or one scenario and --profile",
    .help =
        "Usage: offstage diff A B [OPTION...]\n"
        "       offstage diff SCENARIO [--profile A] --profile B [OPTION...]\n"
        "       offstage diff OLD.csb NEW.csb [--clip NAME]\n"
        "\n"
        "Compares two traces by meaning, or what a scenario does under two profiles. It shows the first difference\n"
        "and how far it spreads, and prints nothing if they agree. One trace may be - for standard input.\n"
        "\n"
        "For two Cocos Studio files, .csb or .csd, it says in words what has changed. With --size, --profile or a\n"
        "tolerance it plays them instead, and compares their traces.\n"
        "\n"
        "  --clip NAME           for Studio files: leave out the other clips\n"
        "  --size WxH            for Studio files: lay them out for a screen of that size\n"
        "  --profile P           a profile to play the scenario under; one alone is compared with its "
        "own\n" TOLERANCE_HELP,
    .perform = diff,
};
