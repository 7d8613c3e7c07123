// `offstage view`
#include "studio/file.h"
#include "tolerances.h"
#include "viewer/page.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// By how it begins, or else by its name. What can be read only once must be a trace.
static bool is_trace(const char *path) {
    FILE *file = path_is_file(path) ? ofs_open_file(path, "rb") : NULL;
    if (!file) {
        return true;
    }
    char start[4096] = "";
    size_t size = fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
    for (size_t i = 0; i < size; i++) {
        start[i] = (char)tolower((unsigned char)start[i]);
    }
    const char *extension = strrchr(path, '.');
    return strstr(start, "\"offstage_trace\"") || (extension && strcmp(extension, ".jsonl") == 0);
}

static page_trace trace_of(const char *operand, ofs_scenario_def *def) {
    def->path = input_path(operand);
    return is_trace(def->path) ? (page_trace){.path = def->path} : (page_trace){.scenario = def};
}

// A test with no golden asks for one, which a page does not need.
static void keep_line(const char *text, void *lines) {
    static const char no_golden[] = "there is no golden trace";
    if (strncmp(text, no_golden, strlen(no_golden)) != 0) {
        print_line(lines, "", text);
    }
}

static ofs_status test_run(const page_case *shown, FILE *lines, char *message) {
    ofs_test_def test;
    ofs_test_def_init(&test, sizeof test);
    test.golden = shown->golden.path;
    test.tolerances = shown->tolerances;
    test.tolerance_count = shown->tolerance_count;
    test.report = keep_line;
    test.context = lines;
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    return shown->run.scenario ? ofs_scenario_test(shown->run.scenario, &test, &verdict, message, OFS_MESSAGE_SIZE)
                               : ofs_trace_test(shown->run.path, &test, &verdict, message, OFS_MESSAGE_SIZE);
}

// Writes what `test` or `diff` would say about the case, if one of them can be given it.
static ofs_status diagnose(const page_case *shown, FILE *lines, char *message) {
    const page_trace *run = &shown->run;
    const page_trace *golden = &shown->golden;
    if (run->scenario && golden->path && path_is_file(golden->path)) {
        return test_run(shown, lines, message);
    }
    if (!golden->path && !golden->scenario && (run->scenario || path_is_file(run->path))) {
        // A run can be shown even if it cannot be tested, as when --ticks ends it before an expectation.
        (void)test_run(shown, lines, message);
        return OFS_OK;
    }
    ofs_compare_def compare;
    ofs_compare_def_init(&compare, sizeof compare);
    compare.tolerances = shown->tolerances;
    compare.tolerance_count = shown->tolerance_count;
    compare.report = keep_line;
    compare.context = lines;
    bool same = false;
    if (run->scenario && golden->scenario) {
        return ofs_scenarios_compare(run->scenario, golden->scenario, &compare, &same, message, OFS_MESSAGE_SIZE);
    }
    if (run->path && golden->path && path_is_file(run->path) && path_is_file(golden->path)) {
        return ofs_traces_compare(run->path, golden->path, &compare, &same, message, OFS_MESSAGE_SIZE);
    }
    return OFS_OK;
}

static exit_status fill_page(FILE *page, void *context) {
    const page_case *shown = context;
    char message[OFS_MESSAGE_SIZE];
    begin_page(page, shown->title);
    bool whole = add_case(page, shown, message);
    end_page(page, NULL);
    return whole || ferror(page) ? EXIT_FINE : complain("%s", message);
}

// A scenario that cannot be loaded is complained of later.
static exit_status spare_files_of(const page_trace *trace, const char *path) {
    ofs_scenario *scenario = NULL;
    bool is_loaded = trace->scenario && !ofs_scenario_load(trace->scenario, &scenario, NULL, 0);
    exit_status status = is_loaded ? spare_inputs(scenario, path, "the page") : EXIT_FINE;
    ofs_scenario_destroy(scenario);
    return status;
}

static exit_status write_page(const char *path, page_case *shown) {
    char *diagnosis = NULL;
    size_t size = 0;
    FILE *lines = ofs_open_memory_file(&diagnosis, &size);
    char message[OFS_MESSAGE_SIZE] = "out of memory";
    const bool failed = !lines || diagnose(shown, lines, message);
    exit_status status = EXIT_BAD;
    if (lines && fclose(lines) != 0) {
        complain("out of memory");
    } else if (failed) {
        complain("%s", message);
    } else {
        shown->diagnosis = size ? diagnosis : NULL;
        status = write_file(path, FILE_PAGE, fill_page, shown);
    }
    free(diagnosis);
    return status;
}

static exit_status view(int argc, char **argv) {
    ofs_scenario_def defs[2];
    init_scenario_def(&defs[0]);
    defs[1] = defs[0];
    tolerance_list tolerances = {0};
    bool full = false;
    bool omits_art = false;
    const char *against = NULL;
    const char *output = NULL;
    const cli_option options[] = {
        {"against", take_text, .place = &against},
        {"within", take_absolute, .place = &tolerances},
        {"relative", take_relative, .place = &tolerances},
        {"profile", take_profile, .place = &defs[0]},
        {"fps", take_fps, .place = &defs[0]},
        {"ticks", take_whole, &defs[0].ticks, .max = OFS_MAX_TICKS},
        STUDIO_OPTIONS(defs[0]),
        {"full", take_flag, .place = &full},
        {"no-art", take_flag, .place = &omits_art},
        {"output", take_html_path, &output, .letter = 'o'},
        {0},
    };
    command_line line;
    if (!parse_command_line(&view_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (!output) {
        return complain("view needs a file to write, as in `-o page.html`");
    }
    const char *operand = line.operands[0];
    if (against && strcmp(operand, "-") == 0 && strcmp(against, "-") == 0) {
        return complain("only one of the two traces can be - for standard input");
    }
    if (tolerances.count && !against) {
        return complain("--within and --relative need something to compare with: give --against");
    }
    page_case shown = {.title = operand,
                       .run = trace_of(operand, &defs[0]),
                       .tolerances = tolerances.items,
                       .tolerance_count = tolerances.count,
                       .omits_art = omits_art};
    if (against && ofs_is_studio_path(against)) {
        defs[1] = defs[0];
    }
    if (against) {
        shown.golden = trace_of(against, &defs[1]);
    }
    shown.run.scope = full ? OFS_VIEW_ALL : OFS_VIEW_ALL_IF_SMALL;
    shown.golden.scope = full ? OFS_VIEW_ALL : OFS_VIEW_RECORDED;
    if (ofs_is_same_file(output, defs[0].path) || ofs_is_same_file(output, defs[1].path)) {
        return complain("%s: the page would overwrite what it shows", output);
    }
    if (spare_files_of(&shown.run, output) || spare_files_of(&shown.golden, output)) {
        return EXIT_BAD;
    }
    bool changes_play = full || defs[0].has_profile || defs[0].fps != 0 || defs[0].ticks >= 0 || defs[0].clip ||
                        defs[0].screen_width > 0;
    if (changes_play && shown.run.path && path_exists(shown.run.path)) {
        return complain("--profile, --fps, --ticks and --full are for a scenario, but %s is read as a trace", operand);
    }
    return write_page(output, &shown);
}

const subcommand view_subcommand = {
    .name = "view",
    .synopsis = "view FILE",
    .summary = "write a page that plays a scenario or a trace",
    .min_operands = 1,
    .max_operands = 1,
    .operands = "one scenario or trace",
    .help = "Usage: offstage view FILE [--against FILE] [OPTION...] -o FILE\n"
            "\n"
            "Writes one HTML page, which needs no network, with the stage, the nodes, plots and events of a\n"
            "scenario or a trace. FILE may be - for a trace on standard input.\n"
            "\n"
            "  --against FILE        show this golden as a ghost, and open at the first difference\n" TOLERANCE_HELP
            "  --profile P           replace the scenario's profile\n"
            "  --fps N               replace its rate\n"
            "  --ticks N             replace its last tick\n"
            "  --clip NAME           for a .csb or .csd: play this clip, and not all the frames\n"
            "  --size WxH            for a .csb or .csd: lay it out for a screen of that size\n"
            "  --full                ignore \"record\" in both scenarios, however large the page gets\n"
            "  --no-art              draw boxes, and leave the pictures and fonts out of the page\n"
            "  -o, --output FILE     the page, which is written whole or not at all\n",
    .perform = view,
};
