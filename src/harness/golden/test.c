// Testing a run: its verdict, and what becomes of the golden and of the new trace.
#include "diff/coverage.h"
#include "golden/rollback.h"
#include "golden/test_run.h"
#include "platform/platform.h"
#include "support/environment.h"

#include <stdlib.h>

void ofs_test_def_read_environment(ofs_test_def *def) {
    if (def && def->size > offsetof(ofs_test_def, keep_new)) {
        def->update |= ofs_environment_wants_update(&(fault){0});
        def->keep_new |= !ofs_environment_is_ci() || ofs_environment_flag("OFFSTAGE_KEEP_NEW");
    }
}

static bool check_rollback(test_run *test_run) {
    if (!test_run->def.rollback || !test_run->scenario) {
        return true;
    }
    text difference = {0};
    text *lines = &test_run->failures.lines;
    if (ofs_check_rollback(test_run->scenario, (uint64_t)test_run->def.rollback, &difference, &test_run->fault) &&
        difference.count) {
        size_t start = lines->count;
        test_run->fails_rollback = true;
        text_add_bytes(lines, difference.items, difference.count);
        ofs_add_failure(&test_run->failures, start, NO_BLAME_QUERY);
    }
    free(difference.items);
    return lines->failed ? ofs_fault_of_memory(&test_run->fault) : !test_run->fault.status;
}

static void forget_new_trace(test_run *test_run) {
    if (test_run->def.golden && (test_run->def.keep_new || test_run->def.update)) {
        (void)ofs_remove_file(ofs_text_string(&test_run->new_path));
    }
}

// The test has its verdict, and a folder that cannot be written does not change that.
static void leave_new_trace(test_run *test_run) {
    const char *path = ofs_text_string(&test_run->new_path);
    fault fault = {0};
    // Whatever has that name goes first. If it were a link, the trace would replace the file that it leads to.
    if (!ofs_remove_file(path) && ofs_is_link(path)) {
        ofs_fault_of_errno(&fault, path, "write");
    }
    if (!fault.status && ofs_save_trace(&test_run->run, path, &fault)) {
        ofs_text_format(ofs_note_begin(&test_run->notes, "new"), "%s%s", path,
                        test_run->failures.count ? "" : ", which `offstage review` accepts or rejects");
    } else {
        text_add(ofs_note_begin(&test_run->notes, "new"), fault.text);
        forget_new_trace(test_run);
    }
    ofs_note_end(&test_run->notes);
}

bool ofs_is_worth_keeping(test_run *test_run) {
    return test_run->has_values || test_run->has_own_events ||
           ofs_fault(&test_run->fault, OFS_ERROR_STATE,
                     "%s: the golden was not written, because it would record no value and so could never fail: %s",
                     test_run->def.golden,
                     "no node that \"record\" chooses is ever in the scene, or has a field that it chooses");
}

static ofs_verdict write_golden(test_run *test_run) {
    if (!ofs_is_worth_keeping(test_run) || !ofs_save_trace(&test_run->run, test_run->def.golden, &test_run->fault)) {
        return OFS_VERDICT_FAILED;
    }
    forget_new_trace(test_run);
    ofs_test_run_warn(test_run, test_run->def.golden);
    return OFS_VERDICT_UPDATED;
}

static void explain_missing_golden(test_run *test_run, bool wants_writing, bool unchecked) {
    bool may_have_expectations = test_run->scenario || test_run->program.document.root;
    if (wants_writing) {
        ofs_note(&test_run->notes, "the golden was not written, because %s",
                 test_run->error_count ? "the run has Lua errors" : "the expectations do not hold");
    } else if (unchecked) {
        ofs_note(&test_run->notes, "there is no golden trace%s: make a golden with %s",
                 may_have_expectations ? " and no \"expect\"" : "", ofs_update_advice(test_run));
    }
}

static ofs_verdict decide(test_run *test_run) {
    const ofs_test_def *def = &test_run->def;
    if (!ofs_test_run_first_pass(test_run, def->golden) || !check_rollback(test_run)) {
        return OFS_VERDICT_FAILED;
    }
    bool may_write = def->update && !test_run->failures.count;
    if (test_run->has_golden && !test_run->same_bytes && !ofs_test_run_compare(test_run, !may_write, def->update)) {
        return OFS_VERDICT_FAILED;
    }
    bool differs = test_run->trace_diff.headline.count > 0;
    bool wants_writing = def->update && (differs || !test_run->has_golden);
    if (wants_writing && may_write) {
        return write_golden(test_run);
    }
    if (!ofs_test_run_report(test_run)) {
        return OFS_VERDICT_FAILED;
    }
    bool unchecked = !test_run->has_golden && !test_run->has_expectations;
    explain_missing_golden(test_run, wants_writing, unchecked);
    if (def->keep_new && def->golden && (differs || unchecked) && !test_run->fails_rollback) {
        leave_new_trace(test_run);
    } else {
        forget_new_trace(test_run);
    }
    if (differs || unchecked || test_run->failures.count) {
        return OFS_VERDICT_FAILED;
    }
    if (test_run->has_golden && !test_run->same_bytes) {
        ofs_note_coverage(&test_run->trace_diff.pair.sides[0], &test_run->trace_diff.pair.sides[1], &test_run->notes);
    }
    return OFS_VERDICT_PASSED;
}

static void hand_over_run(test_run *test_run) {
    fault fault = {0};
    trace_stream stream = {0};
    span line = {0};
    bool ok = ofs_trace_stream_open(&stream, &test_run->run, &fault);
    while (ok && stream.source.next_line(stream.source.source, &line) && line.size) {
        ok = test_run->def.write_failed_run(line.bytes, line.size, test_run->def.context);
    }
    ofs_trace_stream_close(&stream);
}

void ofs_test_run_decide(test_run *test_run, ofs_verdict *verdict) {
    test_run->run.label = "this run";
    ofs_verdict decided = decide(test_run);
    if (!test_run->fault.status) {
        ofs_note_all(&test_run->notes, &test_run->warnings);
    }
    if (!test_run->fault.status && decided == OFS_VERDICT_FAILED && test_run->def.write_failed_run) {
        hand_over_run(test_run);
    }
    // An error would say that the golden is as it was, so it may not come of a warning that was lost.
    test_run->notes.line.failed &= decided != OFS_VERDICT_UPDATED;
    give_verdict(verdict, test_run->notes.line.failed ? OFS_VERDICT_FAILED : decided);
}

ofs_status ofs_test_origin(origin run, const ofs_test_def *def, ofs_verdict *verdict, char *message,
                           size_t message_size) {
    test_run test_run;
    if (ofs_test_run_open(&test_run, def, verdict) &&
        (run.source.def || run.path ||
         ofs_fault(&test_run.fault, OFS_ERROR_ARGUMENT, "a test needs a scenario or a trace"))) {
        test_run.run = run;
        test_run.scenario = run.source.def;
        ofs_test_run_decide(&test_run, verdict);
    }
    return ofs_test_run_close(&test_run, message, message_size);
}

ofs_status ofs_scenario_test(const ofs_scenario_def *scenario, const ofs_test_def *def, ofs_verdict *verdict,
                             char *message, size_t message_size) {
    return ofs_test_origin((origin){.source = ofs_scenario_source(scenario)}, def, verdict, message, message_size);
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
