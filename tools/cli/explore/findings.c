// Writing and telling what `offstage explore` has found.
#include "golden/console.h"
#include "golden/coverage.h"
#include "init/writing.h"
#include "search.h"

#include <ctype.h>

enum {
    MAX_SLUG = 48,
    TICKS_AFTER_FINDING = 10, // So that the viewer shows what follows.
};

// A discovery, and the scenario that has been written for it.
typedef struct written {
    const search *search;
    const discovery *discovery;
    text path;
} written;

static bool is_bug(const discovery *discovery) {
    return discovery->finding.kind < FINDING_UNSUPPORTED;
}

// Such as "error-Block-208" for an error at src/app/Block.lua:208.
static void add_name(text *name, const finding *finding) {
    static const char kinds[][12] = {"error", "assertion",   "not-finite", "rule",
                                     "halt",  "unsupported", "growth",     "stuck"};
    const char *ending = strstr(finding->key, ".lua:");
    const char *start = ending ? ending : finding->key;
    while (ending && start > finding->key && start[-1] != '/') {
        start--;
    }
    text_add(name, kinds[finding->kind]);
    size_t limit = name->count + MAX_SLUG;
    bool after_gap = true;
    for (const char *at = start; *at && name->count < limit && finding->kind != FINDING_NO_RESPONSE; at++) {
        if (at == ending && finding->kind == FINDING_HALT) {
            break;
        }
        at += at == ending ? strlen(".lua") : 0;
        bool is_plain = isalnum((unsigned char)*at);
        text_add(name, is_plain && after_gap ? "-" : "");
        text_add_bytes(name, at, is_plain);
        after_gap = !is_plain;
    }
}

static bool has_other_content(const char *path, const text *content) {
    file_bytes old = {0};
    bool differs = ofs_path_info(path).type != PATH_MISSING &&
                   (!path_is_file(path) || !ofs_read_file(path, content->count + 1, &old) ||
                    old.size != content->count || memcmp(old.start, content->items, old.size) != 0);
    free(old.start);
    return differs;
}

static void add_scenario(text *json, const written *item, const char *way_back) {
    const discovery *discovery = item->discovery;
    const finding *finding = &discovery->finding;
    text description = {0};
    text scratch = {0};
    ofs_text_format(&description, "Found by offstage explore: %.*s", (int)strcspn(finding->message, "\n"),
                    finding->message);
    const scenario_recipe recipe = {ofs_as_utf8(ofs_text_string(&description), &scratch),
                                    way_back,
                                    &discovery->inputs,
                                    discovery->seed,
                                    finding->tick + TICKS_AFTER_FINDING,
                                    finding->expectation};
    ofs_base_scenario_write(item->search->base, &recipe, json);
    free(description.items);
    free(scratch.items);
}

// A file with other content stays, as the user may have changed it.
static exit_status write_discovery(written *item, const char *folder) {
    text *path = &item->path;
    text way = {0};
    text json = {0};
    ofs_text_format(path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                    is_bug(item->discovery) ? "" : "warnings/");
    bool has_folder = ofs_make_folders(ofs_text_string(path));
    add_name(path, &item->discovery->finding);
    has_folder = has_folder && add_way(&way, ofs_text_string(path), item->search->base->def.path);
    add_scenario(&json, item, ofs_text_string(&way));
    size_t stem_size = path->count;
    text_add(path, ".scenario.json");
    for (int number = 2; !json.failed && !path->failed && has_other_content(ofs_text_string(path), &json); number++) {
        path->count = stem_size;
        ofs_text_format(path, "-%d.scenario.json", number);
    }
    exit_status status = EXIT_BAD;
    if (!has_folder || json.failed || path->failed) {
        complain("%s: cannot be written", ofs_text_string(path));
    } else {
        status = write_file(ofs_text_string(path), FILE_SCENARIO, fill_with_text, &json);
    }
    free(way.items);
    free(json.items);
    return status;
}

static result describe_bug(outcome *outcome, FILE *notes, const void *context) {
    const written *item = context;
    const discovery *discovery = item->discovery;
    print_lua_message(notes, "", discovery->finding.message, strlen(discovery->finding.message));
    (void)fprintf(notes, "  in tick %llu, after %zu %s; %zu of %zu runs had it, first run %zu\n",
                  (unsigned long long)discovery->finding.tick, discovery->inputs.count,
                  discovery->inputs.count == 1 ? "input" : "inputs", discovery->runs, item->search->runs_done,
                  discovery->first_run + 1);
    init_scenario_def(&outcome->scenario);
    outcome->scenario.path = item->path.items;
    outcome->shown_run.scenario = &outcome->scenario;
    return RESULT_FAILED;
}

static result pass(outcome *outcome, FILE *notes, const void *context) {
    (void)outcome;
    (void)notes;
    (void)context;
    return RESULT_PASSED;
}

static void print_others(const written *items, size_t count, const reports *reports) {
    const char *lead = reports->tap ? "# " : "";
    for (size_t i = 0; i < count; i++) {
        const finding *finding = &items[i].discovery->finding;
        char line[OFS_MESSAGE_SIZE];
        (void)snprintf(line, sizeof line, "%.*s", (int)strcspn(finding->message, "\n"), finding->message);
        if (finding->kind == FINDING_UNSUPPORTED) {
            (void)fprintf(console(), "%snot the game's bug, but what follows it was not judged", lead);
            print_line(console(), ": ", line);
        } else if (!is_bug(items[i].discovery)) {
            (void)fputs(lead, console());
            print_text(console(), "warning: ", line);
            print_line(console(), "; see ", items[i].path.items);
        }
    }
}

static exit_status tell(search *search, const written *items, outcome *outcomes, const char *folder, reports *reports) {
    size_t count = 0;
    for (size_t i = 0; i < search->discoveries.count; i++) {
        if (is_bug(items[i].discovery)) {
            find_outcome(&outcomes[count++], items[i].path.items, describe_bug, &items[i]);
        }
    }
    size_t bugs = count;
    if (!bugs) {
        find_outcome(&outcomes[count++], search->base->def.path, pass, NULL);
    }
    reports->outcomes = outcomes;
    begin_reports(reports, count);
    while (reports->count < count && outcomes[reports->count].result != RESULT_PENDING) {
        report_next(reports, true);
    }
    print_others(items, search->discoveries.count, reports);
    char *lcov = ofs_join_path(folder, "coverage.info");
    exit_status status =
        lcov && reports->count == count ? report_coverage(&search->coverage, lcov, reports) : complain("out of memory");
    free(lcov);
    (void)fprintf(console(), "%s%zu %s with %zu inputs%s: %zu %s\n", reports->tap ? "# " : "", search->runs_done,
                  search->runs_done == 1 ? "run" : "runs", search->inputs_given,
                  *search->stopping ? ", stopped early" : "", bugs, bugs == 1 ? "finding" : "findings");
    exit_status of_reports = end_reports(reports, false);
    return status ? status : of_reports;
}

exit_status report_discoveries(search *search, const char *folder, reports *reports) {
    size_t count = search->discoveries.count;
    written *items = calloc(count + 1, sizeof *items);
    outcome *outcomes = calloc(count + 1, sizeof *outcomes);
    if (!items || !outcomes) {
        free(items);
        free(outcomes);
        return complain("out of memory");
    }
    exit_status status = EXIT_FINE;
    for (size_t i = 0; i < count; i++) {
        items[i] = (written){search, &search->discoveries.items[i], {0}};
        if (items[i].discovery->finding.kind != FINDING_UNSUPPORTED && write_discovery(&items[i], folder)) {
            status = EXIT_BAD;
        }
    }
    status = status ? status : tell(search, items, outcomes, folder, reports);
    for (size_t i = 0; i <= count; i++) {
        free(items[i].path.items);
        outcome_free(&outcomes[i]);
    }
    free(items);
    free(outcomes);
    return status;
}
