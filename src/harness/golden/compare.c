#include "golden/compare.h"

#include "support/defs.h"

#include <offstage/trace.h>

#include <stdlib.h>

typedef struct comparison {
    trace_reader sides[2];
    const char *labels[2];
    double tolerance;
    shared_names names;
    unsigned long long tick;
    text *difference;
} comparison;

// A difference reads "… is A in the first, but B in the second". This follows each of the two values.
static void add_label(comparison *comparison, size_t side) {
    ofs_text_format(comparison->difference, " in %s%s", comparison->labels[side], side ? "" : ", but ");
}

static bool scenes_differ(comparison *comparison) {
    if (same_name(comparison->sides[0].scene, comparison->sides[1].scene)) {
        return false;
    }
    ofs_text_format(comparison->difference, "tick %llu: the scene is ", comparison->tick);
    for (size_t side = 0; side < 2; side++) {
        ofs_text_add_quoted(comparison->difference, comparison->sides[side].scene);
        add_label(comparison, side);
    }
    return true;
}

static bool node_differs(comparison *comparison, size_t number) {
    const record *first = ofs_reader_record(&comparison->sides[0], number);
    const record *second = ofs_reader_record(&comparison->sides[1], number);
    const char *name = comparison->names.set.names.items[number];
    if (!first || !second) {
        if (first || second) {
            ofs_text_format(comparison->difference, "tick %llu: the node " QUOTED " is only in %s", comparison->tick,
                            name, comparison->labels[first ? 0 : 1]);
        }
        return first || second;
    }
    field_set fields = ofs_fields_further_apart(first, second, comparison->tolerance) & comparison->sides[0].fields &
                       comparison->sides[1].fields;
    if (fields) {
        ofs_describe_field(comparison->difference, comparison->tick, name, first_field(fields), first);
        add_label(comparison, 0);
        ofs_describe_value(comparison->difference, first_field(fields), second);
        add_label(comparison, 1);
    }
    return fields != 0;
}

// Only a node that one of the lines mentions can have come to differ. The one that appeared first is reported.
static bool nodes_differ(comparison *comparison) {
    size_t earliest = NOT_FOUND;
    for (size_t side = 0; side < 2; side++) {
        const trace_reader *reader = &comparison->sides[side];
        for (size_t i = 0; i < reader->mentioned.count; i++) {
            size_t number = reader->mentioned.items[i];
            if (number < earliest && node_differs(comparison, number)) {
                earliest = number;
                comparison->difference->count = 0;
            }
        }
    }
    return earliest != NOT_FOUND && node_differs(comparison, earliest);
}

static bool same_event(const event *a, const event *b, double tolerance) {
    return a->kind == b->kind && same_name(a->node, b->node) && same_name(a->name, b->name) && a->has_dt == b->has_dt &&
           close_floats(a->dt, b->dt, tolerance);
}

static bool events_differ(comparison *comparison) {
    const event_list *lists[] = {&comparison->sides[0].events, &comparison->sides[1].events};
    size_t at = 0;
    while (at < lists[0]->count && at < lists[1]->count &&
           same_event(&lists[0]->items[at], &lists[1]->items[at], comparison->tolerance)) {
        at++;
    }
    if (at == lists[0]->count && at == lists[1]->count) {
        return false;
    }
    ofs_text_format(comparison->difference, "tick %llu: events[%zu] is ", comparison->tick, at);
    for (size_t side = 0; side < 2; side++) {
        if (at < lists[side]->count) {
            ofs_event_write(comparison->difference, &lists[side]->items[at]);
        } else {
            text_add(comparison->difference, "missing");
        }
        add_label(comparison, side);
    }
    return true;
}

static bool finish(trace_reader *reader) {
    while (!reader->at_end) {
        if (!ofs_reader_advance(reader, reader->tick)) {
            return false;
        }
    }
    return true;
}

static void compare_lengths(comparison *comparison) {
    trace_reader *sides = comparison->sides;
    if (finish(&sides[0]) && finish(&sides[1]) && sides[0].tick != sides[1].tick) {
        text_add(comparison->difference, "the end is at ");
        for (size_t side = 0; side < 2; side++) {
            ofs_text_format(comparison->difference, "tick %llu", (unsigned long long)sides[side].tick);
            add_label(comparison, side);
        }
    }
}

// The earlier of the two next lines. False if that is past the end of either trace.
static bool find_next_tick(comparison *comparison) {
    const trace_reader *sides = comparison->sides;
    comparison->tick = sides[0].tick < sides[1].tick ? sides[0].tick : sides[1].tick;
    return (!sides[0].at_end && sides[0].tick == comparison->tick) ||
           (!sides[1].at_end && sides[1].tick == comparison->tick);
}

static void compare_ticks(comparison *comparison) {
    while (find_next_tick(comparison)) {
        if (!ofs_reader_advance(&comparison->sides[0], comparison->tick) ||
            !ofs_reader_advance(&comparison->sides[1], comparison->tick) || scenes_differ(comparison) ||
            nodes_differ(comparison) || events_differ(comparison)) {
            return;
        }
    }
    compare_lengths(comparison);
}

// At another rate a tick is another time, so that is a difference. Another profile may only explain one.
static void compare_headers(comparison *comparison) {
    const trace_reader *sides = comparison->sides;
    text *difference = comparison->difference;
    if (sides[0].fps != 0 && sides[1].fps != 0 && sides[0].fps != sides[1].fps) {
        text_add(difference, difference->count ? "; fps is " : "fps is ");
        for (size_t side = 0; side < 2; side++) {
            text_add(difference, ofs_double_text(sides[side].fps).digits);
            add_label(comparison, side);
        }
    }
    if (difference->count && sides[0].profile && sides[1].profile && !ofs_is_word(sides[0].profile, sides[1].profile)) {
        ofs_text_format(difference, " (profiles: %.40s and %.40s)", sides[0].profile, sides[1].profile);
    }
}

bool ofs_compare_sources(trace_source first, trace_source second, double tolerance, text *difference, fault *fault) {
    const trace_source sources[] = {first, second};
    comparison comparison = {.labels = {first.label, second.label}, .tolerance = tolerance, .difference = difference};
    for (size_t side = 0; side < 2; side++) {
        comparison.sides[side] = (trace_reader){.next_line = sources[side].next_line,
                                                .source = sources[side].source,
                                                .names = &comparison.names,
                                                .document = {.name = sources[side].name, .fault = fault}};
    }
    if (ofs_reader_start(&comparison.sides[0]) && ofs_reader_start(&comparison.sides[1])) {
        compare_ticks(&comparison);
        compare_headers(&comparison);
    }
    ofs_reader_free(&comparison.sides[0]);
    ofs_reader_free(&comparison.sides[1]);
    ofs_shared_names_free(&comparison.names);
    return difference->failed ? ofs_fault_of_memory(fault) : !fault->status;
}

void ofs_compare_def_init(ofs_compare_def *def, size_t size) {
    init_def(def, size, &(ofs_compare_def){.size = size}, sizeof *def);
}

ofs_status ofs_traces_compare(const char *first_path, const char *second_path, const ofs_compare_def *def, bool *same,
                              char *message, size_t message_size) {
    fault fault = {0};
    if (!first_path || !second_path || !same || (def && !(IS_INITIALISED(def) && def->tolerance >= 0))) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT,
                  "a comparison needs two paths, a place for the result, and no def or one from "
                  "ofs_compare_def_init() with a tolerance of 0 or more");
        return ofs_fault_deliver(&fault, message, message_size);
    }
    input first = {0};
    input second = {0};
    text difference = {0};
    *same = ofs_input_open(&first, first_path, &fault) && ofs_input_open(&second, second_path, &fault) &&
            ofs_compare_sources(ofs_file_source(&first, first_path, first_path),
                                ofs_file_source(&second, second_path, second_path), def ? def->tolerance : 0,
                                &difference, &fault) &&
            !difference.count;
    if (!ofs_fault_deliver(&fault, message, message_size) && message) {
        (void)snprintf(message, message_size, "%s", ofs_text_string(&difference));
    }
    ofs_input_close(&first);
    ofs_input_close(&second);
    free(difference.items);
    return fault.status;
}
