// Reviewing the new trace that a failed test left. It is held to the same expectations as an update.
#include "golden/test_run.h"
#include "platform/platform.h"

// The test may have been run at another rate, or under another profile, than the scenario's own.
static bool copy_settings(test_run *test_run, ofs_scenario_def *scenario) {
    trace_settings trace_settings;
    if (!ofs_read_trace_settings(test_run->run.path, &trace_settings, &test_run->fault)) {
        return false;
    }
    scenario->fps = trace_settings.fps;
    scenario->has_profile = trace_settings.profile != NOT_FOUND;
    scenario->profile = scenario->has_profile ? (ofs_profile)trace_settings.profile : scenario->profile;
    test_run->run =
        (origin){test_run->run.label, .source = ofs_scenario_source(scenario), .hashes = trace_settings.has_hashes};
    test_run->scenario = scenario;
    return true;
}

static bool show(test_run *test_run) {
    if (!path_exists(test_run->def.golden)) {
        ofs_note(&test_run->notes, "there is no golden yet");
    } else if (!ofs_test_run_compare(test_run, true, true)) {
        return false;
    } else if (!test_run->trace_diff.headline.count) {
        ofs_note(&test_run->notes, "the new trace means the same as the golden");
    }
    return ofs_test_run_report(test_run);
}

static bool is_program_file(const char *path) {
    size_t size = strlen(path);
    return size > strlen(OFS_PROGRAM_SUFFIX) &&
           ofs_is_word(path + size - strlen(OFS_PROGRAM_SUFFIX), OFS_PROGRAM_SUFFIX);
}

static ofs_verdict review(test_run *test_run, const char *scenario_path) {
    const origin new_trace = {"the new trace", .path = ofs_text_string(&test_run->new_path)};
    ofs_scenario_def scenario;
    ofs_scenario_def_init(&scenario, sizeof scenario);
    scenario.path = scenario_path;
    scenario.language = test_run->def.language;
    test_run->run = new_trace;
    const char *program_path = scenario_path && is_program_file(scenario_path) ? scenario_path : NULL;
    scenario_path = program_path ? NULL : scenario_path;
    bool ok = (!scenario_path || copy_settings(test_run, &scenario)) &&
              (!program_path || (ofs_read_program_file(test_run, program_path) && ofs_read_program_checks(test_run))) &&
              ofs_test_run_first_pass(test_run, scenario_path ? new_trace.path : NULL);
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    if (ok && scenario_path && !test_run->same_bytes) {
        ofs_note(&test_run->notes, "the scenario no longer gives this trace: run `offstage test` again");
    } else if (ok && test_run->failures.count) {
        show(test_run);
        ofs_note(&test_run->notes, "it cannot be accepted, because %s",
                 test_run->error_count ? "the run has Lua errors" : "the expectations do not hold");
    } else if (ok && !test_run->def.update) {
        if (show(test_run)) {
            ofs_test_run_warn(test_run, new_trace.path);
            verdict = test_run->notes.line.failed ? OFS_VERDICT_FAILED : OFS_VERDICT_PASSED;
        }
    } else if (ok && ofs_is_worth_keeping(test_run) &&
               ofs_save_trace(&new_trace, test_run->def.golden, &test_run->fault)) {
        (void)ofs_remove_file(new_trace.path);
        verdict = OFS_VERDICT_UPDATED;
    }
    test_run->run = new_trace;
    test_run->scenario = NULL;
    return verdict;
}

ofs_status ofs_golden_review(const char *scenario_path, const ofs_test_def *def, ofs_verdict *verdict, char *message,
                             size_t message_size) {
    test_run test_run;
    if (ofs_test_run_open(&test_run, def, verdict) &&
        (test_run.def.golden || ofs_fault(&test_run.fault, OFS_ERROR_ARGUMENT, "a review needs a golden's path"))) {
        give_verdict(verdict, review(&test_run, scenario_path));
    }
    return ofs_test_run_close(&test_run, message, message_size);
}
