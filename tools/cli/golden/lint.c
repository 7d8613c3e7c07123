// `offstage lint`
#include "studio/lint.h"
#include "session.h"

#include <limits.h>

typedef struct arguments {
    suite_options options;
    const char *root;
    suite suite;
} arguments;

typedef struct findings {
    FILE *notes;
    size_t count;
} findings;

static void note_problem(const char *text, void *context) {
    findings *found = context;
    found->count += *text != ' ';
    add_note(text, found->notes);
}

// How many names at the ends of two paths are equal, whatever their endings.
static size_t shared_tail(const char *first, const char *second) {
    size_t a = strlen(first) - strlen("csb");
    size_t b = strlen(second) - strlen("csd");
    size_t names = 0;
    while (a && b && first[a - 1] == second[b - 1]) {
        names += first[--a] == '/';
        b--;
    }
    bool ends_on_whole_names = (!a || first[a - 1] == '/') && (!b || second[b - 1] == '/');
    return names + ends_on_whole_names;
}

// The file of the suite with that ending whose path ends most like `path`. NULL if there is none, or a tie.
static const char *most_alike(const suite *suite, const char *path, const char *ending) {
    const char *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < suite->count; i++) {
        const char *other = suite->cases[i].file;
        size_t names = stem_size(other, ending) ? shared_tail(path, other) : 0;
        if (names && names >= most) {
            best = names > most ? other : NULL;
            most = names;
        }
    }
    return best;
}

static result judge(const void *context, const test_case *test, outcome *outcome, FILE *notes) {
    const arguments *arguments = context;
    init_scenario_def(&outcome->scenario);
    outcome->scenario.path = test->file;
    outcome->scenario.profile = OFS_PROFILE_COCOS2DX_3_17;
    outcome->scenario.has_profile = true;
    outcome->shown_run.scenario = &outcome->scenario;
    const char *source = most_alike(&arguments->suite, test->file, ".csd");
    bool is_mutual = source && most_alike(&arguments->suite, source, ".csb") == test->file;
    findings found = {notes, 0};
    const lint_def def = {test->file, arguments->root, is_mutual ? source : NULL, note_problem, &found};
    fault fault = {0};
    if (ofs_studio_lint(&def, &fault)) {
        return found.count ? RESULT_FAILED : RESULT_PASSED;
    }
    if (fault.status == OFS_ERROR_UNSUPPORTED) {
        add_note(" it has no nodes to check", notes);
        return RESULT_PASSED;
    }
    add_note(fault.text, notes);
    return RESULT_ERROR;
}

static exit_status lint(int argc, char **argv) {
    arguments arguments = {.options = {.jobs = usual_job_count(), .reports.title = "offstage lint"}};
    const cli_option options[] = {
        {"root", take_text, .place = (void *)&arguments.root},
        SUITE_OPTIONS(arguments.options),
        {0},
    };
    command_line line;
    if (!parse_command_line(&lint_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (check_reports(&arguments.options.reports)) {
        return EXIT_BAD;
    }
    if (arguments.root && !path_is_folder(arguments.root)) {
        return complain("%s: --root must be a folder", arguments.root);
    }
    exit_status status = discover(FIND_STUDIO_FILES, line.operands, &arguments.options.filters, &arguments.suite);
    if (!status) {
        status = run_suite(&arguments.suite, &arguments.options, judge, &arguments);
    }
    suite_free(&arguments.suite);
    return status;
}

const subcommand lint_subcommand = {
    .name = "lint",
    .synopsis = "lint [PATH...]",
    .summary = "find mistakes in Cocos Studio files",
    .max_operands = INT_MAX,
    .operands = "files and folders",
    .help = "Usage: offstage lint [PATH...] [OPTION...]\n"
            "\n"
            "Checks every .csb and .csd in the files and folders (default: this folder). It finds:\n"
            "  a picture, frame, font or nested file that is missing, or whose name differs in letter case;\n"
            "  a clip that ends past the timeline, and two nodes with one action tag;\n"
            "  an event that cocos2d-x 3.17 skips or doubles at 30 or 60 fps;\n"
            "  a .csb that lacks changes which its .csd has.\n"
            "\n"
            "  --root FOLDER         where the paths in the files start (default: where most of them are "
            "found)\n" SUITE_HELP,
    .perform = lint,
};
