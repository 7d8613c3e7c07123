// The one pass that a passing test needs. Nearly every golden has the very bytes of the run, so that is tried here,
// with no parsing of the golden.
#include "golden/lint_expectations.h"
#include "golden/test_run.h"
#include "platform/platform.h"

#include <errno.h>

typedef struct byte_match {
    FILE *golden;
    bool same;
    tracer *tracer; // Is muted once the bytes differ. May be NULL.
} byte_match;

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
    byte_match *match = context;
    for (const char *end = bytes + size; bytes < end && match->same;) {
        const char *line_end = memchr(bytes, '\n', (size_t)(end - bytes));
        match->same = golden_has(match->golden, bytes, (size_t)((line_end ? line_end : end) - bytes)) &&
                      (!line_end || golden_ends_line(match->golden));
        bytes = line_end ? line_end + 1 : end;
    }
    if (match->tracer) {
        match->tracer->muted = !match->same;
    }
    return true;
}

static void play(test_run *test_run, ofs_scenario *scenario, byte_match *match) {
    tracer tracer;
    checker checker = {0};
    const ofs_trace_def def = {.write = match_bytes, .context = match, .hashes = test_run->run.hashes};
    match->tracer = &tracer;
    bool sound = ofs_tracer_open(&tracer, &scenario->simulation, &def) &&
                 ofs_checker_init(&checker, scenario, &tracer.recorder) &&
                 ofs_audit_expectations(scenario, &test_run->expectation_warnings);
    tracer.muted = !match->same;
    for (uint64_t tick = 0; sound && !tracer_is_done(&tracer); tick++) {
        sound = ofs_tracer_advance(&tracer);
        ofs_checker_tick(&checker, tick);
        ofs_watch_loads(test_run, scenario, tick);
    }
    if (sound) {
        ofs_checker_conclude(&checker, &test_run->failures);
    }
    ofs_checker_free(&checker);
    ofs_tracer_close(&tracer);
    match->tracer = NULL;
}

static void hear_scenario(test_run *test_run, byte_match *match) {
    fault *fault = &test_run->fault;
    ofs_scenario *scenario = ofs_scenario_open(test_run->scenario, fault);
    if (!scenario) {
        return;
    }
    const checks *checks = checks_of(scenario);
    tolerances *tolerances = &test_run->trace_diff.tolerances;
    test_run->has_expectations = checks->expectations.count > 0;
    if (ofs_tolerances_add(tolerances, checks->tolerances.items, checks->tolerances.count, fault) &&
        ofs_tolerances_add(tolerances, test_run->def.tolerances, test_run->def.tolerance_count, fault) &&
        ofs_tolerances_check_names(tolerances, fault)) {
        play(test_run, scenario, match);
    }
    if (scenario->fault.status) {
        *fault = scenario->fault;
    }
    ofs_scenario_destroy(scenario);
}

// The first of them that is not finite, or NULL.
static const datum *odd_datum(data data) {
    for (size_t i = 0; i < data.count; i++) {
        if (!isfinite(data.items[i].number)) {
            return &data.items[i];
        }
    }
    return NULL;
}

// Describes the first value of the line just applied that is not finite, if there is one.
static void look_for_non_finite(text *text, const trace_reader *reader, uint64_t tick) {
    for (size_t i = 0; i < reader->mentioned.count && !text->count; i++) {
        size_t number = reader->mentioned.items[i];
        const char *name = reader->names->set.names.items[number];
        const record *record = ofs_reader_record(reader, number);
        field_set fields = record ? ofs_fields_not_finite(record) : 0;
        const datum *own = record ? odd_datum(ofs_reader_own(reader, number)) : NULL;
        if (fields) {
            ofs_describe_field(text, tick, name, first_field(fields), record);
        } else if (own) {
            ofs_text_format(text, "tick %llu: %.200s.%.200s is %s", (unsigned long long)tick, name, own->key,
                            non_finite_word((float)own->number));
        }
    }
    for (size_t i = 0; i < reader->events.count && !text->count; i++) {
        const event *event = &reader->events.items[i];
        if (!isfinite(event->dt) || odd_datum(event->details)) {
            ofs_text_format(text, "tick %llu: there is the event ", (unsigned long long)tick);
            ofs_event_write(text, event);
        }
    }
}

// Stands between a reader and its file.
typedef struct tap {
    trace_source source;
    byte_match *match;
} tap;

static bool next_tapped_line(void *context, span *line) {
    tap *tap = context;
    return tap->source.next_line(tap->source.source, line) && match_bytes(line->bytes, line->size, tap->match);
}

// It is read whole even so: a trace that is cut off must not pass, or become a golden.
static void hear_file(test_run *test_run, byte_match *match) {
    fault *fault = &test_run->fault;
    cursor cursor = {0};
    shared_names names = {0};
    trace_reader *reader = &cursor.reader;
    text *non_finite = &test_run->failures.lines;
    bool sound = ofs_tolerances_add(&test_run->trace_diff.tolerances, test_run->def.tolerances,
                                    test_run->def.tolerance_count, fault) &&
                 ofs_trace_stream_open(&cursor.trace_stream, &test_run->run, fault);
    tap tap = {cursor.trace_stream.source, match};
    sound =
        sound && ofs_reader_open(reader, (trace_source){tap.source.name, NULL, next_tapped_line, &tap}, &names, fault);
    bool is_empty = true;
    while (sound && !reader->at_end) {
        uint64_t tick = reader->tick;
        sound = ofs_reader_advance(reader, tick);
        is_empty &= !reader->mentioned.count && !reader->events.count && !reader->has_hash;
        if (sound && !test_run->def.allow_non_finite) {
            look_for_non_finite(non_finite, reader, tick);
        }
    }
    if (sound && is_empty) {
        ofs_fault(fault, OFS_ERROR_STATE,
                  "%s: nothing was recorded: the trace has no node, event or hash; a world's nodes are recorded once "
                  "ofs_writer_name_node() has named them",
                  test_run->def.golden ? test_run->def.golden : test_run->run.path);
    }
    if (non_finite->count) {
        text_add(non_finite, ", expected every value to be finite");
        ofs_add_failure(&test_run->failures, 0, NO_BLAME_QUERY);
    }
    ofs_cursor_close(&cursor);
    ofs_shared_names_free(&names);
}

bool ofs_test_run_hear(test_run *test_run, const char *golden) {
    byte_match match = {.golden = golden ? ofs_open_file(golden, "rb") : NULL};
    if (golden && !match.golden && errno != ENOENT) {
        return ofs_fault_of_errno(&test_run->fault, golden, "read");
    }
    test_run->has_golden = match.same = match.golden != NULL;
    (test_run->scenario ? hear_scenario : hear_file)(test_run, &match);
    if (match.golden) {
        test_run->same_bytes = match.same && getc(match.golden) == EOF;
        (void)fclose(match.golden);
    }
    return test_run->failures.lines.failed || test_run->load_warnings.failed || test_run->expectation_warnings.failed
               ? ofs_fault_of_memory(&test_run->fault)
               : !test_run->fault.status;
}
