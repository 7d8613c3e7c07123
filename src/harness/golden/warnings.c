// What a person should know about a trace that becomes a golden.
#include "assets/reading.h"
#include "golden/test_run.h"
#include "support/defs.h"

static bool is_expected(const checks *checks, const event *event) {
    bool expected = false;
    for (size_t i = 0; i < checks->patterns.count && !expected; i++) {
        expected = ofs_event_matches(event, &checks->patterns.items[i]);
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

void ofs_watch_loads(test_run *test_run, const ofs_scenario *scenario, uint64_t tick) {
    for (size_t i = 0; i < scenario->events.count; i++) {
        const event *event = &scenario->events.items[i];
        if (event->kind == EVENT_OTHER && same_name(event->word, "load_failed") &&
            ofs_name_set_find(&test_run->failed_loads.set, event->name) == NOT_FOUND &&
            ofs_share_name(&test_run->failed_loads, event->name, &test_run->fault) != NOT_FOUND &&
            !is_expected(checks_of(scenario), event) && !is_handled(scenario->document.root, event->name)) {
            ofs_text_format(&test_run->load_warnings,
                            "warning: " QUOTED " fails to load in tick %llu, and the scenario neither handles nor "
                            "expects that: %.1000s",
                            event->name, (unsigned long long)tick, ofs_data_find(event->details, "cause").text);
            text_add_bytes(&test_run->load_warnings, "", 1);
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
    ofs_scenario *scenario = ofs_scenario_open(&own, &fault);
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
    ofs_note_all(&test_run->notes, &test_run->load_warnings);
    if (test_run->scenario && test_run->notes.report) {
        warn_of_options(test_run, path);
    }
}
