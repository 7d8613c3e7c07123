#include "golden/test_run.h"

#include "diff/coverage.h"
#include "diff/diagnosis.h"
#include "support/defs.h"
#include "support/file_kind.h"
#include "support/output.h"

#include <stdlib.h>

enum {
    MAX_BLAMED = 3, // Each takes another run.
};

void ofs_test_def_init(ofs_test_def *def, size_t size) {
    init_def(def, size, &(ofs_test_def){.size = size}, sizeof *def);
}

bool ofs_test_run_open(test_run *test_run, const ofs_test_def *def, ofs_verdict *verdict) {
    *test_run = (struct test_run){.trace_diff.fault = &test_run->fault, .program.document.fault = &test_run->fault};
    give_verdict(verdict, OFS_VERDICT_FAILED);
    if (!TAKE_DEF(&test_run->def, def, ofs_test_def_init, &test_run->fault) || !def || !verdict ||
        (test_run->def.update && !test_run->def.golden)) {
        return ofs_fault(
            &test_run->fault, OFS_ERROR_ARGUMENT,
            "a test needs a def from ofs_test_def_init(), a place for the verdict and, to update, a golden's path");
    }
    if (test_run->def.rollback < 0 || test_run->def.rollback > OFS_MAX_ROLLBACK) {
        return ofs_fault(&test_run->fault, OFS_ERROR_ARGUMENT, "a rollback can be of 0 to %d ticks", OFS_MAX_ROLLBACK);
    }
    test_run->notes = (notes){.report = test_run->def.report, .context = test_run->def.context};
    if (test_run->def.golden) {
        ofs_text_format(&test_run->new_path, "%s" OFS_NEW_TRACE_SUFFIX, test_run->def.golden);
    }
    return !test_run->new_path.failed || ofs_fault_of_memory(&test_run->fault);
}

ofs_status ofs_test_run_close(test_run *test_run, char *message, size_t message_size) {
    ofs_notes_close(&test_run->notes, &test_run->fault);
    ofs_trace_diff_free(&test_run->trace_diff);
    ofs_failures_free(&test_run->failures);
    ofs_shared_names_free(&test_run->reported);
    free(test_run->golden_warnings.items);
    free(test_run->warnings.items);
    ofs_checks_free(&test_run->program.checks);
    cJSON_Delete(test_run->program.document.root);
    if (test_run->own_copy) {
        (void)fclose(test_run->own_copy);
    }
    free(test_run->new_path.items);
    return ofs_fault_deliver(&test_run->fault, message, message_size);
}

bool ofs_read_trace_settings(const char *path, trace_settings *trace_settings, fault *fault) {
    cursor cursor = {0};
    shared_names names = {0};
    *trace_settings = (struct trace_settings){.profile = NOT_FOUND};
    if (ofs_cursor_open(&cursor, &(origin){.path = path}, &names, fault)) {
        const trace_reader *reader = &cursor.reader;
        trace_settings->fps = reader->fps;
        trace_settings->has_hashes = ofs_json_get(reader->document.root, "hash") != NULL;
        for (size_t i = 0; reader->profile && ofs_profile_name((ofs_profile)i); i++) {
            trace_settings->profile =
                ofs_is_word(reader->profile, ofs_profile_name((ofs_profile)i)) ? i : trace_settings->profile;
        }
    }
    ofs_cursor_close(&cursor);
    ofs_shared_names_free(&names);
    return !fault->status;
}

static void look_at_selections(trace_diff *trace_diff, bool updating) {
    if (!trace_diff->headline.count &&
        ofs_is_out_of_date(&trace_diff->pair.sides[0], &trace_diff->pair.sides[1], updating)) {
        ofs_text_format(
            &trace_diff->headline,
            "the golden is out of date: it agrees with %s, but they record different nodes, fields or ticks",
            trace_diff->origins[0].label);
    }
}

bool ofs_test_run_compare(test_run *test_run, bool will_report, bool may_be_malformed) {
    trace_diff *trace_diff = &test_run->trace_diff;
    fault *fault = &test_run->fault;
    trace_settings trace_settings;
    if (ofs_read_trace_settings(test_run->def.golden, &trace_settings, fault)) {
        if (trace_settings.has_hashes && !test_run->run.hashes && test_run->scenario) {
            test_run->run.hashes = true;
            test_run->run.copy = NULL; // It has no hashes.
        }
        trace_diff->origins[0] = test_run->run;
        trace_diff->origins[1] = (origin){"the golden", .path = test_run->def.golden};
        trace_diff->depth = !will_report           ? TRACE_DIFF_STOPS
                            : test_run->def.report ? TRACE_DIFF_THOROUGH
                                                   : TRACE_DIFF_SKIMS;
        if (ofs_trace_diff(trace_diff)) {
            look_at_selections(trace_diff, test_run->def.update);
        }
    }
    if (fault->status == OFS_ERROR_FORMAT) { // The run has been read to its end, so it is the golden's.
        trace_diff->depth = TRACE_DIFF_STOPS;
        trace_diff->headline.count = 0;
        text_add(&trace_diff->headline, fault->text);
        fault->status = OFS_OK;
        if (!may_be_malformed) {
            ofs_fault(fault, OFS_ERROR_FORMAT, "%.1900s; %s writes a new golden",
                      ofs_text_string(&trace_diff->headline), ofs_update_advice(test_run));
        }
    }
    return trace_diff->headline.failed ? ofs_fault_of_memory(fault) : !fault->status;
}

const char *ofs_update_advice(const test_run *test_run) {
    return test_run->scenario || test_run->program.document.root ? "`offstage test --update`" : "OFFSTAGE_UPDATE=1";
}

bool ofs_test_run_report(test_run *test_run) {
    bool ok = !test_run->trace_diff.headline.count ||
              ofs_diagnose_and_blame(&test_run->trace_diff, test_run->scenario, &test_run->notes);
    for (size_t i = 0, blamed = 0; ok && i < test_run->failures.count; i++) {
        const failed_check *failure = &test_run->failures.items[i];
        ofs_note(&test_run->notes, "%s", test_run->failures.lines.items + failure->start);
        blamed += failure->blame_query.node != NULL;
        ok = blamed > MAX_BLAMED || !test_run->scenario ||
             ofs_note_blame(test_run->scenario, failure->blame_query, &test_run->notes, &test_run->fault);
    }
    return ok;
}

static void copy_lines(trace_stream *trace_stream, const char *path, fault *fault) {
    output output;
    span line = {0};
    bool ok = ofs_output_open(&output, path, fault);
    while (ok && trace_stream->source.next_line(trace_stream->source.source, &line) && line.size) {
        ok = ofs_output_write(&output, line.bytes, line.size);
    }
    ofs_output_close(&output);
}

bool ofs_save_trace(const origin *origin, const char *path, fault *fault) {
    // A golden may have any name, and a damaged one is there to be replaced.
    bool is_known = ofs_kind_of_file(path) != FILE_UNKNOWN;
    if ((is_known || ofs_is_link(path)) && !ofs_check_overwrite(path, FILE_TRACE, fault)) {
        return false;
    }
    if (!origin->path && !origin->copy) {
        const ofs_trace_def def = {.size = sizeof def, .path = path, .hashes = origin->hashes};
        simulation *simulation = origin->source.open(origin->source.def, fault);
        if (simulation && !ofs_simulation_trace(simulation, &def)) {
            *fault = *simulation->fault;
        }
        ofs_simulation_destroy(simulation);
    } else {
        trace_stream trace_stream = {0};
        if (ofs_trace_stream_open(&trace_stream, origin, fault)) {
            copy_lines(&trace_stream, path, fault);
        }
        ofs_trace_stream_close(&trace_stream);
    }
    return !fault->status;
}
