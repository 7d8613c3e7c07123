#include "golden/trial.h"

#include "golden/coverage.h"
#include "golden/diagnosis.h"
#include "support/defs.h"
#include "support/output.h"

#include <stdlib.h>

enum {
    MOST_BLAMED = 3, // Each takes another run.
};

void ofs_test_def_init(ofs_test_def *def, size_t size) {
    init_def(def, size, &(ofs_test_def){.size = size}, sizeof *def);
}

bool ofs_trial_open(trial *trial, const ofs_test_def *def, ofs_verdict *verdict) {
    *trial = (struct trial){.survey.fault = &trial->fault};
    give_verdict(verdict, OFS_VERDICT_FAILED);
    if (!TAKE_DEF(&trial->def, def, ofs_test_def_init, &trial->fault) || !def || !verdict ||
        (trial->def.update && !trial->def.golden)) {
        return ofs_fault(
            &trial->fault, OFS_ERROR_ARGUMENT,
            "a test needs a def from ofs_test_def_init(), a place for the verdict and, to update, a golden's path");
    }
    if (trial->def.rollback < 0 || trial->def.rollback > OFS_MAX_ROLLBACK) {
        return ofs_fault(&trial->fault, OFS_ERROR_ARGUMENT, "a rollback can be of 0 to %d ticks", OFS_MAX_ROLLBACK);
    }
    trial->notes = (notes){.report = trial->def.report, .context = trial->def.context};
    if (trial->def.golden) {
        ofs_text_format(&trial->new_path, "%s" OFS_NEW_TRACE_SUFFIX, trial->def.golden);
    }
    return !trial->new_path.failed || ofs_fault_of_memory(&trial->fault);
}

ofs_status ofs_trial_close(trial *trial, char *message, size_t message_size) {
    ofs_notes_close(&trial->notes, &trial->fault);
    ofs_survey_free(&trial->survey);
    ofs_failures_free(&trial->failures);
    ofs_shared_names_free(&trial->failed_loads);
    free(trial->load_warnings.items);
    free(trial->expectation_warnings.items);
    free(trial->new_path.items);
    return ofs_fault_deliver(&trial->fault, message, message_size);
}

bool ofs_read_provenance(const char *path, provenance *provenance, fault *fault) {
    cursor cursor = {0};
    shared_names names = {0};
    *provenance = (struct provenance){.profile = NOT_FOUND};
    if (ofs_cursor_open(&cursor, &(origin){.path = path}, &names, fault)) {
        const trace_reader *reader = &cursor.reader;
        provenance->fps = reader->fps;
        provenance->has_hashes = ofs_json_get(reader->document.root, "hash") != NULL;
        for (size_t i = 0; reader->profile && ofs_profile_name((ofs_profile)i); i++) {
            provenance->profile =
                ofs_is_word(reader->profile, ofs_profile_name((ofs_profile)i)) ? i : provenance->profile;
        }
    }
    ofs_cursor_close(&cursor);
    ofs_shared_names_free(&names);
    return !fault->status;
}

static void look_at_selections(survey *survey, bool updating) {
    if (!survey->headline.count && ofs_is_out_of_date(&survey->pair.sides[0], &survey->pair.sides[1], updating)) {
        ofs_text_format(
            &survey->headline,
            "the golden is out of date: it agrees with %s, but they record different nodes, fields or ticks",
            survey->origins[0].label);
    }
}

bool ofs_trial_compare(trial *trial, bool will_report, bool may_be_malformed) {
    survey *survey = &trial->survey;
    fault *fault = &trial->fault;
    provenance provenance;
    if (ofs_read_provenance(trial->def.golden, &provenance, fault)) {
        trial->run.hashes |= provenance.has_hashes;
        survey->origins[0] = trial->run;
        survey->origins[1] = (origin){"the golden", .path = trial->def.golden};
        survey->depth = !will_report ? SURVEY_STOPS : trial->def.report ? SURVEY_THOROUGH : SURVEY_SKIMS;
        if (ofs_survey(survey)) {
            look_at_selections(survey, trial->def.update);
        }
    }
    if (fault->status == OFS_ERROR_FORMAT) { // The run has been heard to its end, so it is the golden's.
        survey->depth = SURVEY_STOPS;
        survey->headline.count = 0;
        text_add(&survey->headline, fault->text);
        fault->status = OFS_OK;
        if (!may_be_malformed) {
            ofs_fault(fault, OFS_ERROR_FORMAT, "%.1900s; %s writes a new golden", ofs_text_string(&survey->headline),
                      ofs_update_advice(trial));
        }
    }
    return survey->headline.failed ? ofs_fault_of_memory(fault) : !fault->status;
}

const char *ofs_update_advice(const trial *trial) {
    return trial->run.scenario ? "`offstage test --update`" : "OFFSTAGE_UPDATE=1";
}

bool ofs_trial_report(trial *trial) {
    bool sound = !trial->survey.headline.count || ofs_diagnose(&trial->survey, &trial->notes);
    for (size_t i = 0, blamed = 0; sound && i < trial->failures.count; i++) {
        const failed_check *failure = &trial->failures.items[i];
        ofs_note(&trial->notes, "%s", trial->failures.lines.items + failure->start);
        blamed += failure->suspect.node != NULL;
        sound =
            blamed > MOST_BLAMED || ofs_note_blame(trial->run.scenario, failure->suspect, &trial->notes, &trial->fault);
    }
    return sound;
}

static void copy_lines(feed *feed, const char *path, fault *fault) {
    output output;
    span line = {0};
    bool sound = ofs_output_open(&output, path, fault);
    while (sound && feed->source.next_line(feed->source.source, &line) && line.size) {
        sound = ofs_output_write(&output, line.bytes, line.size);
    }
    ofs_output_close(&output);
}

bool ofs_save_trace(const origin *origin, const char *path, fault *fault) {
    if (origin->scenario) {
        const ofs_trace_def def = {.size = sizeof def, .path = path, .hashes = origin->hashes};
        ofs_scenario *scenario = ofs_scenario_open(origin->scenario, fault);
        if (scenario) {
            fault->status = ofs_scenario_trace(scenario, &def, fault->text, sizeof fault->text);
        }
        ofs_scenario_destroy(scenario);
    } else {
        feed feed = {0};
        if (ofs_feed_open(&feed, origin, fault)) {
            copy_lines(&feed, path, fault);
        }
        ofs_feed_close(&feed);
    }
    return !fault->status;
}
