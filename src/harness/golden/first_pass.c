// The one pass that a passing test needs. Nearly every golden has the very bytes of the run, so that is tried here,
// with no parsing of the golden.
#include "golden/lint_expectations.h"
#include "golden/test_run.h"
#include "platform/platform.h"
#include "scripted/scripted.h"

#include <errno.h>
#include <stdlib.h>

typedef struct byte_match {
    FILE *golden;
    bool same;
    // For a scenario. Once the bytes differ, its trace is kept, so that nothing needs to play it again.
    tracer *tracer;
    FILE *copy;
    uint64_t matched; // How many of the run's bytes the golden has.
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

// If there is no room for the copy, the scenario is played again instead.
static void drop_copy(byte_match *match) {
    if (match->copy) {
        (void)fclose(match->copy);
    }
    match->copy = NULL;
    match->tracer->muted = true;
}

// What has matched so far is taken from the golden.
static void start_copy(byte_match *match) {
    match->copy = ofs_open_temporary_file();
    bool ok = match->copy && (!match->matched || fseek(match->golden, 0, SEEK_SET) == 0);
    char piece[8192];
    for (uint64_t left = match->matched; ok && left;) {
        size_t size = fread(piece, 1, left < sizeof piece ? (size_t)left : sizeof piece, match->golden);
        ok = size > 0;
        size_t kept = 0;
        for (size_t i = 0; i < size; i++) {
            piece[kept] = piece[i];
            kept += piece[i] != '\r';
        }
        ok = ok && fwrite(piece, 1, kept, match->copy) == kept;
        left -= kept;
    }
    if (!ok) {
        drop_copy(match);
    }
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
    return true;
}

static bool match_or_copy(const char *bytes, size_t size, void *context) {
    byte_match *match = context;
    bool was_same = match->same;
    match_bytes(bytes, size, match);
    if (was_same && !match->same) {
        start_copy(match);
    }
    match->matched += size;
    if (match->copy && fwrite(bytes, 1, size, match->copy) != size) {
        drop_copy(match);
    }
    return true;
}

static bool evaluate(void *game, const char *code, text *json) {
    return ofs_game_evaluate(game, code, json);
}

// A game's names are not known beforehand, so a wrong one in "record" shows only now.
static void warn_of_unused_entries(test_run *test_run, const node_choice *choice) {
    const name_set *entries = &choice->selection->nodes;
    for (size_t i = 0; i < entries->names.count; i++) {
        const char *entry = entries->names.items[i];
        if (ofs_name_set_find(&choice->used_entries, entry) == NOT_FOUND && !same_name(entry, TRANSITION_NAME)) {
            ofs_text_format(&test_run->golden_warnings, "warning: record.nodes: no node of this run fits " QUOTED,
                            entry);
            text_add_bytes(&test_run->golden_warnings, "", 1);
        }
    }
}

static void conclude(test_run *test_run, const ofs_scenario *scenario, const checker *checker, const tracer *tracer) {
    text non_finite = {0};
    if (tracer->recorder.non_finite.found) {
        ofs_describe_non_finite(&non_finite, &tracer->recorder.non_finite);
    }
    if (!tracer->muted) {
        warn_of_unused_entries(test_run, &tracer->choice);
    }
    ofs_warn_of_unknown_nodes(checker, &test_run->warnings);
    ofs_conclude_errors(test_run);
    ofs_checker_conclude(checker, scenario, ofs_text_string(&non_finite), &test_run->failures);
    test_run->failures.lines.failed |= non_finite.failed;
    test_run->has_values = tracer->has_values || tracer->muted;
    free(non_finite.items);
}

static void play(test_run *test_run, ofs_scenario *scenario, byte_match *match) {
    tracer tracer;
    checker checker = {checks_of(scenario), &scenario->document, &tracer.recorder, .evaluate = evaluate,
                       .evaluate_context = game_of(scenario)};
    const ofs_trace_def def = {.write = match_or_copy, .context = match, .hashes = test_run->run.hashes};
    match->tracer = &tracer;
    bool ok = ofs_tracer_open(&tracer, &scenario->simulation, &def) &&
              ofs_checker_start(&checker, scenario->last_tick) && ofs_lint_expectations(scenario, &test_run->warnings);
    if (!match->golden) {
        bool will_be_saved = test_run->def.update || (test_run->def.keep_new && !test_run->has_expectations);
        (will_be_saved ? start_copy : drop_copy)(match);
    }
    for (uint64_t tick = 0; ok && !tracer_is_done(&tracer); tick++) {
        ok = ofs_tracer_advance(&tracer);
        if (ok) {
            ofs_checker_tick(&checker, tick);
            ofs_watch_events(test_run, scenario, tick);
        }
    }
    if (ok) {
        conclude(test_run, scenario, &checker, &tracer);
    }
    ofs_checker_free(&checker);
    ofs_tracer_close(&tracer);
    if (match->copy && (tracer.muted || fflush(match->copy) != 0)) {
        drop_copy(match);
    }
    test_run->run.copy = test_run->own_copy = match->copy;
    match->tracer = NULL;
}

static void check_scenario(test_run *test_run, byte_match *match) {
    fault *fault = &test_run->fault;
    ofs_scenario *scenario = ofs_scenario_open(test_run->scenario, fault);
    if (!scenario) {
        return;
    }
    const checks *checks = checks_of(scenario);
    tolerances *tolerances = &test_run->trace_diff.tolerances;
    test_run->has_expectations = checks->expectations.count > 0;
    test_run->trace_diff.is_of_script = scenario->has_script;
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
static const datum *non_finite_datum(data data) {
    for (size_t i = 0; i < data.count; i++) {
        if (!datum_is_finite(&data.items[i])) {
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
        const datum *own = record ? non_finite_datum(ofs_reader_own(reader, number)) : NULL;
        if (fields) {
            ofs_describe_field(text, tick, name, first_field(fields), record);
        } else if (own) {
            ofs_text_format(text, "tick %llu: %.200s.%.200s is %s", (unsigned long long)tick, name, own->key,
                            own->text ? own->text : non_finite_word((float)own->number));
        }
    }
    for (size_t i = 0; i < reader->events.count && !text->count; i++) {
        const event *event = &reader->events.items[i];
        if (!isfinite(event->dt) || non_finite_datum(event->details)) {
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

// Between two lines of a trace, the checker needs only the ticks at which an expectation starts or ends.
static bool read_ticks(test_run *test_run, trace_reader *reader, checker *checker, text *non_finite) {
    bool ok = true;
    for (uint64_t next = ofs_checker_next_tick(checker); ok && (!reader->at_end || next <= reader->tick);
         next = ofs_checker_next_tick(checker)) {
        uint64_t tick = next < reader->tick ? next : reader->tick;
        ok = ofs_reader_advance(reader, tick);
        test_run->has_values |= reader->mentioned.count || reader->events.count || reader->has_hash;
        if (ok) {
            ofs_checker_tick(checker, tick);
        }
        if (ok && !test_run->def.allow_non_finite) {
            look_for_non_finite(non_finite, reader, tick);
        }
    }
    return ok;
}

// It is read whole even so: a trace that is cut off must not pass, or become a golden.
static void check_file(test_run *test_run, byte_match *match) {
    fault *fault = &test_run->fault;
    const checks *checks = &test_run->program.checks;
    const document *document = &test_run->program.document;
    tolerances *tolerances = &test_run->trace_diff.tolerances;
    cursor cursor = {0};
    shared_names names = {0};
    text non_finite = {0};
    checker checker = {checks, document, .reader = &cursor.reader};
    test_run->has_expectations = checks->expectations.count > 0;
    bool ok = ofs_tolerances_add(tolerances, checks->tolerances.items, checks->tolerances.count, fault) &&
              ofs_tolerances_add(tolerances, test_run->def.tolerances, test_run->def.tolerance_count, fault) &&
              ofs_checker_start(&checker, test_run->program.last_tick) &&
              ofs_trace_stream_open(&cursor.trace_stream, &test_run->run, fault);
    tap tap = {cursor.trace_stream.source, match};
    ok =
        ok &&
        ofs_reader_open(&cursor.reader, (trace_source){tap.source.name, NULL, next_tapped_line, &tap}, &names, fault) &&
        read_ticks(test_run, &cursor.reader, &checker, &non_finite);
    if (ok && !test_run->has_values) {
        ofs_fault(fault, OFS_ERROR_STATE,
                  "%s: nothing was recorded: the trace has no node, event or hash; a world's nodes are recorded once "
                  "ofs_writer_name_node() has named them",
                  test_run->def.golden ? test_run->def.golden : test_run->run.path);
    } else if (ok) {
        ofs_checker_conclude(&checker, NULL, ofs_text_string(&non_finite), &test_run->failures);
    }
    test_run->failures.lines.failed |= non_finite.failed;
    free(non_finite.items);
    ofs_checker_free(&checker);
    ofs_cursor_close(&cursor);
    ofs_shared_names_free(&names);
}

// A golden that is there but cannot be used must not count as a missing one, or a test with expectations would pass.
static bool open_golden(const char *path, FILE **file, fault *fault) {
    path_type type = path ? ofs_path_info(path).type : PATH_MISSING;
    if (type == PATH_BROKEN_LINK || type == PATH_SPECIAL) {
        return ofs_fault(fault, OFS_ERROR_FILE, "%s: the golden is %s", path,
                         type == PATH_SPECIAL ? "a pipe or a device, not a file"
                                              : "a link to a file that is not there");
    }
    *file = path ? ofs_open_file(path, "rb") : NULL;
    if (!*file) {
        return !path || errno == ENOENT || ofs_fault_of_errno(fault, path, "read");
    }
    char start[64] = "";
    const span head = {start, fread(start, 1, sizeof start, *file)};
    return ofs_refuse_lfs_pointer(fault, path, head) &&
           (fseek(*file, 0, SEEK_SET) == 0 || ofs_fault_of_errno(fault, path, "read"));
}

bool ofs_test_run_first_pass(test_run *test_run, const char *golden) {
    byte_match match = {0};
    if (open_golden(golden, &match.golden, &test_run->fault)) {
        test_run->has_golden = match.same = match.golden != NULL;
        (test_run->scenario ? check_scenario : check_file)(test_run, &match);
    }
    if (match.golden) {
        test_run->same_bytes = match.same && getc(match.golden) == EOF;
        (void)fclose(match.golden);
    }
    return test_run->failures.lines.failed || test_run->golden_warnings.failed || test_run->warnings.failed
               ? ofs_fault_of_memory(&test_run->fault)
               : !test_run->fault.status;
}
