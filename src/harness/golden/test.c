// Testing a run: its verdict, and what becomes of the golden and of the new trace.
#include "golden/coverage.h"
#include "golden/rollback.h"
#include "golden/trial.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0 && strcasecmp(value, "false") != 0;
}

void ofs_test_def_read_environment(ofs_test_def *def) {
    if (def && def->size > offsetof(ofs_test_def, keep_new)) {
        def->update |= is_set("OFFSTAGE_UPDATE");
        def->keep_new |= !is_set("CI");
    }
}

static bool check_rollback(trial *trial) {
    if (!trial->def.rollback || !trial->run.scenario) {
        return true;
    }
    text difference = {0};
    text *lines = &trial->failures.lines;
    if (ofs_check_rollback(trial->run.scenario, (uint64_t)trial->def.rollback, &difference, &trial->fault) &&
        difference.count) {
        size_t start = lines->count;
        trial->fails_rollback = true;
        text_add_bytes(lines, difference.items, difference.count);
        ofs_add_failure(&trial->failures, start, NO_SUSPECT);
    }
    free(difference.items);
    return lines->failed ? ofs_fault_of_memory(&trial->fault) : !trial->fault.status;
}

static void forget_new_trace(trial *trial) {
    if (trial->def.golden && (trial->def.keep_new || trial->def.update)) {
        (void)unlink(ofs_text_string(&trial->new_path));
    }
}

// The test has its verdict, and a folder that cannot be written does not change that.
static void leave_new_trace(trial *trial) {
    const char *path = ofs_text_string(&trial->new_path);
    fault fault = {0};
    if (ofs_save_trace(&trial->run, path, &fault)) {
        ofs_text_format(ofs_note_begin(&trial->notes, "new"), "%s%s", path,
                        trial->failures.count ? "" : ", which `offstage review` accepts or rejects");
    } else {
        text_add(ofs_note_begin(&trial->notes, "new"), fault.text);
        forget_new_trace(trial);
    }
    ofs_note_end(&trial->notes);
}

static ofs_verdict decide(trial *trial) {
    const ofs_test_def *def = &trial->def;
    if (!ofs_trial_hear(trial, def->golden) || !check_rollback(trial)) {
        return OFS_VERDICT_FAILED;
    }
    bool may_bless = def->update && !trial->failures.count;
    if (trial->has_golden && !trial->same_bytes && !ofs_trial_compare(trial, !may_bless, def->update)) {
        return OFS_VERDICT_FAILED;
    }
    bool differs = trial->survey.headline.count > 0;
    bool wants_writing = def->update && (differs || !trial->has_golden);
    if (wants_writing && may_bless) {
        if (!ofs_save_trace(&trial->run, def->golden, &trial->fault)) {
            return OFS_VERDICT_FAILED;
        }
        forget_new_trace(trial);
        ofs_trial_warn(trial, def->golden);
        return OFS_VERDICT_UPDATED;
    }
    if (!ofs_trial_report(trial)) {
        return OFS_VERDICT_FAILED;
    }
    bool unchecked = !trial->has_golden && !trial->has_expectations;
    if (wants_writing) {
        ofs_note(&trial->notes, "the golden was not written, because the expectations do not hold");
    } else if (unchecked) {
        ofs_note(&trial->notes, "there is no golden trace%s: make a golden with %s",
                 trial->run.scenario ? " and no \"expect\"" : "", ofs_update_advice(trial));
    }
    if (def->keep_new && def->golden && (differs || unchecked) && !trial->fails_rollback) {
        leave_new_trace(trial);
    } else {
        forget_new_trace(trial);
    }
    if (differs || unchecked || trial->failures.count) {
        return OFS_VERDICT_FAILED;
    }
    if (trial->has_golden && !trial->same_bytes) {
        ofs_note_coverage(&trial->survey.pair.sides[0], &trial->survey.pair.sides[1], &trial->notes);
    }
    return OFS_VERDICT_PASSED;
}

ofs_status ofs_test_origin(origin run, const ofs_test_def *def, ofs_verdict *verdict, char *message,
                           size_t message_size) {
    trial trial;
    if (ofs_trial_open(&trial, def, verdict) &&
        (run.scenario || run.path ||
         ofs_fault(&trial.fault, OFS_ERROR_ARGUMENT, "a test needs a scenario or a trace"))) {
        trial.run = run;
        trial.run.label = "this run";
        ofs_verdict decided = decide(&trial);
        if (!trial.fault.status) {
            ofs_note_all(&trial.notes, &trial.expectation_warnings);
        }
        // An error would say that the golden is as it was, so it may not come of a warning that was lost.
        trial.notes.line.failed &= decided != OFS_VERDICT_UPDATED;
        give_verdict(verdict, trial.notes.line.failed ? OFS_VERDICT_FAILED : decided);
    }
    return ofs_trial_close(&trial, message, message_size);
}

ofs_status ofs_scenario_test(const ofs_scenario_def *scenario, const ofs_test_def *def, ofs_verdict *verdict,
                             char *message, size_t message_size) {
    return ofs_test_origin((origin){.scenario = scenario}, def, verdict, message, message_size);
}

ofs_status ofs_trace_test(const char *path, const ofs_test_def *def, ofs_verdict *verdict, char *message,
                          size_t message_size) {
    origin run = {.path = path};
    fault fault = {0};
    give_verdict(verdict, OFS_VERDICT_FAILED);
    ofs_status status = ofs_origin_hold(&run, &fault) ? ofs_test_origin(run, def, verdict, message, message_size)
                                                      : ofs_fault_deliver(&fault, message, message_size);
    ofs_origin_release(&run);
    return status;
}
