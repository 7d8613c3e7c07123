// Reviewing the new trace that a failed test left. It is held to the same expectations as an update.
#include "golden/trial.h"

#include <unistd.h>

// The test may have been run at another rate, or under another profile, than the scenario's own.
static bool imitate(trial *trial, ofs_scenario_def *scenario) {
    provenance provenance;
    if (!ofs_read_provenance(trial->run.path, &provenance, &trial->fault)) {
        return false;
    }
    scenario->fps = provenance.fps;
    scenario->has_profile = provenance.profile != NOT_FOUND;
    scenario->profile = scenario->has_profile ? (ofs_profile)provenance.profile : scenario->profile;
    trial->run = (origin){trial->run.label, .scenario = scenario, .hashes = provenance.has_hashes};
    return true;
}

static bool show(trial *trial) {
    if (access(trial->def.golden, F_OK) != 0) {
        ofs_note(&trial->notes, "there is no golden yet");
    } else if (!ofs_trial_compare(trial, true, true)) {
        return false;
    } else if (!trial->survey.headline.count) {
        ofs_note(&trial->notes, "the new trace means the same as the golden");
    }
    return ofs_trial_report(trial);
}

static ofs_verdict review(trial *trial, const char *scenario_path) {
    const origin new_trace = {"the new trace", .path = ofs_text_string(&trial->new_path)};
    ofs_scenario_def scenario;
    ofs_scenario_def_init(&scenario, sizeof scenario);
    scenario.path = scenario_path;
    trial->run = new_trace;
    bool sound =
        (!scenario_path || imitate(trial, &scenario)) && ofs_trial_hear(trial, scenario_path ? new_trace.path : NULL);
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    if (sound && scenario_path && !trial->same_bytes) {
        ofs_note(&trial->notes, "the scenario no longer gives this trace: run `offstage test` again");
    } else if (sound && trial->failures.count) {
        show(trial);
        ofs_note(&trial->notes, "it cannot be accepted, because the expectations do not hold");
    } else if (sound && !trial->def.update) {
        if (show(trial)) {
            ofs_trial_warn(trial, new_trace.path);
            verdict = trial->notes.line.failed ? OFS_VERDICT_FAILED : OFS_VERDICT_PASSED;
        }
    } else if (sound && ofs_save_trace(&new_trace, trial->def.golden, &trial->fault)) {
        (void)unlink(new_trace.path);
        verdict = OFS_VERDICT_UPDATED;
    }
    trial->run = new_trace;
    return verdict;
}

ofs_status ofs_golden_review(const char *scenario_path, const ofs_test_def *def, ofs_verdict *verdict, char *message,
                             size_t message_size) {
    trial trial;
    if (ofs_trial_open(&trial, def, verdict) &&
        (trial.def.golden || ofs_fault(&trial.fault, OFS_ERROR_ARGUMENT, "a review needs a golden's path"))) {
        give_verdict(verdict, review(&trial, scenario_path));
    }
    return ofs_trial_close(&trial, message, message_size);
}
