// Lua errors, which fail a test, and what a person should know about a trace that becomes a golden.
#include "assets/reading.h"
#include "golden/test_run.h"
#include "support/defs.h"

enum {
    MAX_ERRORS_SHOWN = 3,
    MAX_TRACEBACK_LINES = 12,
    MAX_REPORTED = 20,
};

static bool is_expected(const checks *checks, const event *event) {
    bool expected = false;
    for (size_t i = 0; i < checks->patterns.count && !expected; i++) {
        expected = checks->patterns.items[i].is_wanted && ofs_pattern_matches(&checks->patterns.items[i], event);
    }
    return expected;
}

// Whether a load of that picture, anywhere within the item, has "on_failure".
static bool is_handled(const cJSON *item, const char *picture) {
    asset_path path;
    bool handled = cJSON_IsObject(item) && ofs_json_get(item, "on_failure") &&
                   ofs_tidy_path(&path, NULL, cJSON_GetStringValue(ofs_json_get(item, "path"))) &&
                   same_name(path.text, picture);
    for (const cJSON *child = item->child; child && !handled; child = child->next) {
        handled = is_handled(child, picture);
    }
    return handled;
}

static bool is_new(test_run *test_run, const char *text) {
    size_t count = test_run->reported.set.names.count;
    return ofs_share_name(&test_run->reported, text, &test_run->fault) == count;
}

static void watch_load(test_run *test_run, const ofs_scenario *scenario, const event *event, uint64_t tick) {
    if (is_new(test_run, event->name) && !is_expected(checks_of(scenario), event) &&
        !is_handled(scenario->document.root, event->name)) {
        ofs_text_format(&test_run->golden_warnings,
                        "warning: " QUOTED " fails to load in tick %llu, and the scenario neither handles nor "
                        "expects that: %.1000s",
                        event->name, (unsigned long long)tick, ofs_data_find(event->details, "cause").text);
        text_add_bytes(&test_run->golden_warnings, "", 1);
    }
}

// Its first line is the error's own text.
static void add_traceback(failure_list *failures, const char *traceback) {
    const char *line = traceback ? strchr(traceback, '\n') : NULL;
    for (size_t count = 0; line && count < MAX_TRACEBACK_LINES; line = strchr(line, '\n'), count++) {
        line += strspn(line, "\n\t ");
        size_t start = failures->lines.count;
        size_t size = strcspn(line, "\n");
        if (size) {
            ofs_text_format(&failures->lines, "  - %.*s", (int)(size < 300 ? size : 300), line);
            ofs_add_failure(failures, start, NO_BLAME_QUERY);
        }
    }
}

static void watch_error(test_run *test_run, const event *event, uint64_t tick) {
    text *lines = &test_run->failures.lines;
    test_run->error_count++;
    if (test_run->errors_shown < MAX_ERRORS_SHOWN && is_new(test_run, ofs_event_text(event, "error"))) {
        size_t start = lines->count;
        test_run->errors_shown++;
        ofs_text_format(lines, "tick %llu: ", (unsigned long long)tick);
        ofs_describe_game_event(lines, event);
        ofs_add_failure(&test_run->failures, start, NO_BLAME_QUERY);
        add_traceback(&test_run->failures, event->source.traceback);
    }
}

void ofs_conclude_errors(test_run *test_run) {
    text *lines = &test_run->failures.lines;
    size_t start = lines->count;
    if (test_run->error_count) {
        ofs_text_format(lines,
                        "  errors   %llu in all; to allow some, add {\"event\": \"error\", \"contains\": TEXT, "
                        "\"count\": N} to \"expect\"",
                        (unsigned long long)test_run->error_count);
        ofs_add_failure(&test_run->failures, start, NO_BLAME_QUERY);
    }
}

// A game may warn of much that its players never notice, so that is said only when its golden is written.
static void watch_warning(test_run *test_run, const ofs_scenario *scenario, const event *event, uint64_t tick) {
    text *warnings = scenario->has_script ? &test_run->golden_warnings : &test_run->warnings;
    if (test_run->reported.set.names.count < MAX_REPORTED && is_new(test_run, ofs_event_text(event, "warning"))) {
        ofs_text_format(warnings, "warning: tick %llu: ", (unsigned long long)tick);
        ofs_describe_game_event(warnings, event);
        text_add_bytes(warnings, "", 1);
    }
}

void ofs_watch_events(test_run *test_run, const ofs_scenario *scenario, uint64_t tick) {
    for (size_t i = 0; i < scenario->events.count; i++) {
        const event *event = &scenario->events.items[i];
        test_run->has_own_events |= event->kind >= EVENT_CALL && selects_event(scenario->simulation.selection, event);
        if (event->kind == EVENT_OTHER && same_name(event->word, "load_failed")) {
            watch_load(test_run, scenario, event, tick);
        } else if (ofs_event_text(event, "error") && !is_expected(checks_of(scenario), event)) {
            watch_error(test_run, event, tick);
        } else if (ofs_event_text(event, "warning") && !is_expected(checks_of(scenario), event)) {
            watch_warning(test_run, scenario, event, tick);
        }
    }
}

// Only the file's own profile and rate can say whether the trace suits them.
static void warn_of_options(test_run *test_run, const char *path) {
    ofs_scenario_def own;
    if (!TAKE_DEF(&own, test_run->scenario, ofs_scenario_def_init, &test_run->fault) ||
        (!own.has_profile && own.fps == 0)) {
        return;
    }
    const ofs_scenario_def given = own;
    own.has_profile = false;
    own.fps = 0;
    fault fault = {0};
    ofs_scenario *scenario = ofs_scenario_open_unbuilt(&own, &fault);
    bool other_profile = scenario && given.has_profile && given.profile != scenario->def.profile;
    bool other_rate = scenario && given.fps != 0 && given.fps != scenario->def.fps;
    ofs_scenario_destroy(scenario);
    const ofs_test_def plain = {.size = sizeof plain, .golden = path};
    ofs_verdict verdict = OFS_VERDICT_PASSED;
    if (other_profile || other_rate) {
        fault.status = ofs_scenario_test(&own, &plain, &verdict, NULL, 0);
    }
    if (fault.status == OFS_ERROR_MEMORY) {
        test_run->notes.line.failed = true;
    } else if (verdict == OFS_VERDICT_FAILED) {
        ofs_note(&test_run->notes,
                 "warning: this trace was made with%s%s%s%s; with it as the golden, a plain `offstage test` fails",
                 other_profile ? " --profile " : "", other_profile ? ofs_profile_name(given.profile) : "",
                 other_rate ? " --fps " : "", other_rate ? ofs_double_text(given.fps).digits : "");
    }
}

void ofs_test_run_warn(test_run *test_run, const char *path) {
    ofs_note_all(&test_run->notes, &test_run->golden_warnings);
    if (!test_run->has_values) {
        ofs_note(&test_run->notes, "warning: the trace has only events: \"record\" leaves no value of any node in it");
    }
    if (test_run->scenario && test_run->notes.report) {
        warn_of_options(test_run, path);
    }
}
