// `offstage diff`
#include "outcome.h"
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
    if (first_is_piped && line->operands[1] && strcmp(line->operands[1], "-") == 0) {
        return complain("only one of the two traces can be - for standard input");
    }
    return EXIT_FINE;
}

typedef struct request {
    tolerance_list tolerances;
    profile_pair pair;
    char **operands;
    bool has_studio_files;
} request;

typedef struct changes {
    FILE *notes;
    size_t count;
} changes;

static void note_change(const char *line, void *context) {
    changes *changes = context;
    changes->count++;
    add_note(line, changes->notes);
}

static result describe_changes(char *const *paths, const char *clip, FILE *notes) {
    fault fault = {0};
    studio_file *before = ofs_studio_read(paths[0], &fault);
    studio_file *after = before ? ofs_studio_read(paths[1], &fault) : NULL;
    changes changes = {notes, 0};
    if (after && clip && !ofs_studio_find_clip(&before->animation, clip) &&
        !ofs_studio_find_clip(&after->animation, clip)) {
        ofs_studio_refuse_clip(after, paths[1], clip, &fault);
    } else if (after) {
        ofs_studio_describe_changes(before, after, clip, note_change, &changes, &fault);
    }
    ofs_studio_free(before);
    ofs_studio_free(after);
    if (fault.status) {
        add_note(fault.text, notes);
        return RESULT_ERROR;
    }
    return changes.count ? RESULT_FAILED : RESULT_PASSED;
}

// Makes the defs of the two runs whole.
static void complete_runs(request *request) {
    ofs_scenario_def *runs = request->pair.runs;
    ofs_scenario_def first = runs[1];
    if (request->pair.count == 2 || !request->has_studio_files) {
        first.profile = runs[0].profile;
        first.has_profile = runs[0].has_profile;
    }
    runs[0] = first;
    runs[0].path = request->operands[0];
    runs[1].path = request->operands[request->has_studio_files];
}

static result judge(outcome *outcome, FILE *notes, const void *context) {
    const request *request = context;
    const ofs_scenario_def *runs = request->pair.count || request->has_studio_files ? request->pair.runs : NULL;
    ofs_compare_def def;
    ofs_compare_def_init(&def, sizeof def);
    def.tolerances = request->tolerances.items;
    def.tolerance_count = request->tolerances.count;
    def.report = add_note;
    def.context = notes;
    outcome->shown_golden = (page_trace){runs ? NULL : input_path(request->operands[0]), .scenario = runs};
    outcome->shown_run =
        (page_trace){runs ? NULL : input_path(request->operands[1]), .scenario = runs ? &runs[1] : NULL};
    if (request->has_studio_files && !request->pair.count && !def.tolerance_count && runs[1].screen_width == 0) {
        return describe_changes(request->operands, runs[1].clip, notes);
    }
    char message[OFS_MESSAGE_SIZE];
    bool same = false;
    if (runs ? ofs_scenarios_compare(&runs[0], &runs[1], &def, &same, message, sizeof message)
             : ofs_traces_compare(outcome->shown_golden.path, outcome->shown_run.path, &def, &same, message,
                                  sizeof message)) {
        add_note(message, notes);
        return RESULT_ERROR;
    }
    return same ? RESULT_PASSED : RESULT_FAILED;
}

static exit_status check_page_inputs(const command_line *line) {
    for (int i = 0; i < line->operand_count; i++) {
        if (ofs_path_info(input_path(line->operands[i])).type == PATH_SPECIAL) {
            return complain("--report reads each trace again, so \"%s\" must be an ordinary file", line->operands[i]);
        }
    }
    return EXIT_FINE;
}

static exit_status diff(int argc, char **argv) {
    request request = {0};
    init_scenario_def(&request.pair.runs[1]);
    outcome outcome = {0};
    reports reports = {.title = "offstage diff", .outcomes = &outcome};
    const cli_option options[] = {
        {"within", take_absolute, .place = &request.tolerances},
        {"relative", take_relative, .place = &request.tolerances},
        {"profile", take_another_profile, .place = &request.pair},
        STUDIO_OPTIONS(request.pair.runs[1]),
        REPORT_OPTIONS(reports),
        {0},
    };
    command_line line;
    if (!parse_command_line(&diff_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (check_operands(&line, &request.pair) || check_reports(&reports) || (reports.page && check_page_inputs(&line))) {
        return EXIT_BAD;
    }
    request.operands = line.operands;
    request.has_studio_files = line.operand_count == 2 && ofs_is_studio_path(line.operands[0]);
    complete_runs(&request);
    reports.tolerances = request.tolerances.items;
    reports.tolerance_count = request.tolerances.count;

    find_outcome(&outcome, line.operands[line.operand_count - 1], judge, &request);
    exit_status status = outcome.result == RESULT_PENDING ? complain("out of memory") : EXIT_FINE;
    if (!status) {
        begin_reports(&reports, 1);
        report_next(&reports, false);
        status = end_reports(&reports, false);
    }
    outcome_free(&outcome);
    return status;
}

const subcommand diff_subcommand = {
    .name = "diff",
    .synopsis = "diff A B",
    .summary = "compare two traces, two Studio files, or one scenario under two profiles",
    .min_operands = 1,
    .max_operands = 2,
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
        "own\n" TOLERANCE_HELP REPORT_HELP,
    .perform = diff,
};
