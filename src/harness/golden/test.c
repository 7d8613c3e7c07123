// Testing one scenario. Nearly every golden has the very bytes of the run, so that is tried first, with no parsing.
// Only if it fails is the scenario played again and compared by meaning; and once more to write a new golden.
#include "golden/compare.h"
#include "golden/judge.h"
#include "support/defs.h"
#include "trace/tracer.h"

#include <offstage/golden.h>

#include <errno.h>
#include <stdlib.h>

typedef struct trial {
    const ofs_scenario_def *scenario_def;
    const ofs_test_def *def;
    fault fault;
    tracer tracer;
    FILE *golden; // During the first run.
    bool has_golden, has_expectations, same_bytes;
    text failures; // Of expectations.
    text difference;
} trial;

static bool golden_has(FILE *golden, const char *bytes, size_t size) {
    char stored[8192];
    for (size_t done = 0; done < size; done += sizeof stored) {
        size_t count = size - done < sizeof stored ? size - done : sizeof stored;
        if (fread(stored, 1, count, golden) != count || memcmp(stored, bytes + done, count) != 0) {
            return false;
        }
    }
    return true;
}

static bool golden_ends_line(FILE *golden) {
    int next = getc(golden);
    return (next == '\r' ? getc(golden) : next) == '\n';
}

// CRLF counts as the same, so that a checkout on Windows is no slower.
static bool match_bytes(const char *bytes, size_t size, void *context) {
    trial *trial = context;
    for (const char *end = bytes + size; bytes < end && trial->same_bytes;) {
        const char *line_end = memchr(bytes, '\n', (size_t)(end - bytes));
        trial->same_bytes = golden_has(trial->golden, bytes, (size_t)((line_end ? line_end : end) - bytes)) &&
                            (!line_end || golden_ends_line(trial->golden));
        bytes = line_end ? line_end + 1 : end;
    }
    trial->tracer.muted = !trial->same_bytes;
    return true;
}

static void run_and_judge(trial *trial, ofs_scenario *scenario) {
    tracer *tracer = &trial->tracer;
    judge judge = {0};
    bool sound = ofs_tracer_open(tracer, scenario, &(ofs_trace_def){.write = match_bytes, .context = trial}) &&
                 ofs_judge_init(&judge, &tracer->recorder);
    trial->has_expectations = scenario->expectations.count > 0;
    trial->same_bytes = trial->golden != NULL;
    tracer->muted = !trial->same_bytes;
    for (uint64_t tick = 0; sound && !tracer_is_done(tracer); tick++) {
        sound = ofs_tracer_advance(tracer);
        ofs_judge_tick(&judge, tick);
    }
    if (sound) {
        ofs_judge_conclude(&judge, &trial->failures);
    }
    ofs_judge_free(&judge);
    ofs_tracer_close(tracer);
    trial->same_bytes = trial->same_bytes && getc(trial->golden) == EOF;
}

// Hands over what the tracer has written, and has it play on when that is used up.
typedef struct live_source {
    tracer *tracer;
    size_t taken;
    fault *fault;
} live_source;

static bool next_live_line(void *source, span *line) {
    live_source *live = source;
    text *lines = &live->tracer->lines;
    while (live->taken == lines->count && !tracer_is_done(live->tracer)) {
        live->taken = lines->count = 0;
        if (!ofs_tracer_advance(live->tracer)) {
            *live->fault = live->tracer->scenario->fault;
            return false;
        }
    }
    const char *start = lines->items + live->taken;
    const char *end = memchr(start, '\n', lines->count - live->taken);
    *line = (span){start, end ? (size_t)(end - start) + 1 : 0};
    live->taken += line->size;
    return true;
}

static void run_and_compare(trial *trial, ofs_scenario *scenario) {
    const char *path = trial->def->golden;
    fault fault = {0};
    input golden = {0};
    live_source live = {.tracer = &trial->tracer, .fault = &fault};
    if (ofs_tracer_open(&trial->tracer, scenario, &(ofs_trace_def){0}) && ofs_input_open(&golden, path, &fault)) {
        const trace_source run = {scenario->document.name, "this run", next_live_line, &live};
        ofs_compare_sources(run, ofs_file_source(&golden, path, "the golden"), 0, &trial->difference, &fault);
    }
    if (fault.status == OFS_ERROR_FORMAT && trial->def->update) {
        trial->difference.count = 0;
        text_add(&trial->difference, fault.text);
    } else if (fault.status == OFS_ERROR_FORMAT) {
        ofs_fault(&scenario->fault, fault.status, "%.1980s; `offstage test --update` writes a new golden", fault.text);
    } else if (fault.status) {
        scenario->fault = fault;
    }
    ofs_input_close(&golden);
    ofs_tracer_close(&trial->tracer);
}

static void run_and_save(trial *trial, ofs_scenario *scenario) {
    const ofs_trace_def def = {.size = sizeof def, .path = trial->def->golden};
    trial->fault.status = ofs_scenario_trace(scenario, &def, trial->fault.text, sizeof trial->fault.text);
}

static bool with_fresh_scenario(trial *trial, void (*run)(struct trial *, ofs_scenario *)) {
    ofs_scenario *scenario = ofs_scenario_open(trial->scenario_def, &trial->fault);
    if (scenario) {
        run(trial, scenario);
        if (scenario->fault.status) {
            trial->fault = scenario->fault;
        }
        ofs_scenario_destroy(scenario);
    }
    if (trial->failures.failed || trial->difference.failed) {
        ofs_fault_of_memory(&trial->fault);
    }
    return !trial->fault.status;
}

static bool first_run(trial *trial) {
    const char *path = trial->def->golden;
    trial->golden = path ? fopen(path, "rb") : NULL;
    if (path && !trial->golden && errno != ENOENT) {
        return ofs_fault_of_errno(&trial->fault, path, "read");
    }
    trial->has_golden = trial->golden != NULL;
    bool sound = with_fresh_scenario(trial, run_and_judge);
    if (trial->golden) {
        (void)fclose(trial->golden);
    }
    return sound;
}

static void report(const trial *trial, const char *line) {
    if (trial->def->report) {
        trial->def->report(line, trial->def->context);
    }
}

static void report_failures(const trial *trial) {
    for (size_t at = 0; at < trial->failures.count; at += strlen(trial->failures.items + at) + 1) {
        report(trial, trial->failures.items + at);
    }
}

static ofs_verdict decide(trial *trial) {
    if (!first_run(trial) ||
        (trial->has_golden && !trial->same_bytes && !with_fresh_scenario(trial, run_and_compare))) {
        return OFS_VERDICT_FAILED;
    }
    bool differs = trial->difference.count > 0;
    bool wants_writing = trial->def->update && (differs || !trial->has_golden);
    if (wants_writing && !trial->failures.count) {
        return with_fresh_scenario(trial, run_and_save) ? OFS_VERDICT_UPDATED : OFS_VERDICT_FAILED;
    }
    if (differs) {
        report(trial, ofs_text_string(&trial->difference));
    }
    report_failures(trial);
    bool unchecked = !trial->has_golden && !trial->has_expectations;
    if (wants_writing) {
        report(trial, "the golden was not written, because the expectations do not hold");
    } else if (unchecked) {
        report(trial, "there is no golden trace and no \"expect\": make a golden with `offstage test --update`");
    }
    return differs || unchecked || trial->failures.count ? OFS_VERDICT_FAILED : OFS_VERDICT_PASSED;
}

void ofs_test_def_init(ofs_test_def *def, size_t size) {
    init_def(def, size, &(ofs_test_def){.size = size}, sizeof *def);
}

ofs_status ofs_scenario_test(const ofs_scenario_def *scenario, const ofs_test_def *def, ofs_verdict *verdict,
                             char *message, size_t message_size) {
    trial trial = {.scenario_def = scenario, .def = def};
    ofs_verdict result = OFS_VERDICT_FAILED;
    if (!verdict || !IS_INITIALISED(def) || (def->update && !def->golden)) {
        ofs_fault(
            &trial.fault, OFS_ERROR_ARGUMENT,
            "a test needs a def from ofs_test_def_init(), a place for the verdict and, to update, a golden's path");
    } else {
        result = decide(&trial);
    }
    if (verdict) {
        *verdict = result;
    }
    free(trial.failures.items);
    free(trial.difference.items);
    return ofs_fault_deliver(&trial.fault, message, message_size);
}
