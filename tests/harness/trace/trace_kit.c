#include "trace_kit.h"

#include <stdlib.h>

unsigned pick(uint64_t *seed, unsigned bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(*seed >> 33) % bound;
}

bool add_to_text(const char *bytes, size_t size, void *context) {
    text_add_bytes(context, bytes, size);
    return true;
}

char *trace_and_destroy(ofs_scenario *scenario, bool full, bool hashes) {
    text trace = {0};
    const ofs_trace_def def = {
        .size = sizeof def, .write = add_to_text, .context = &trace, .full = full, .hashes = hashes};
    char message[OFS_MESSAGE_SIZE];
    ofs_scenario_trace(scenario, &def, message, sizeof message);
    assert_string_equal(message, "");
    ofs_scenario_destroy(scenario);
    ofs_text_string(&trace);
    return trace.items;
}

void assert_quoted_equal(const char *text, const char *expected) {
    const note wanted = quoted(expected);
    assert_string_equal(text, wanted.text);
}

static bool next_line(void *source, span *line) {
    const char **rest = source;
    size_t size = strcspn(*rest, "\n");
    *line = (span){*rest, size + ((*rest)[size] != '\0')};
    *rest += line->size;
    return true;
}

// NULL if the node is the same in both.
static const char *differing_field(trace_pair *pair, size_t number) {
    const record *a = ofs_reader_record(&pair->sides[0], number);
    const record *b = ofs_reader_record(&pair->sides[1], number);
    if (!a || !b) {
        return a == b ? NULL : "presence";
    }
    field_set fields = ofs_fields_that_differ(a, b) & pair->fields;
    if (fields) {
        return ofs_field_name(first_field(fields));
    }
    datum found[2];
    return ofs_data_differ(ofs_pair_own(pair, 0, number), ofs_pair_own(pair, 1, number), NULL, NULL, found)
               ? found[0].key
               : NULL;
}

static void describe_tick(trace_pair *pair, note *result) {
    for (size_t i = 0; i < pair->nodes.count; i++) {
        const char *field = differing_field(pair, pair->nodes.items[i]);
        if (field) {
            (void)snprintf(result->text, sizeof result->text, "%d %s.%s", (int)pair->tick,
                           pair->names.set.names.items[pair->nodes.items[i]], field);
            return;
        }
    }
    bool same_events = pair->events[0].count == pair->events[1].count;
    for (size_t i = 0; same_events && i < pair->events[0].count; i++) {
        same_events = ofs_events_agree(&pair->events[0].items[i], &pair->events[1].items[i], NULL, NULL);
    }
    const char *what = pair->hashes_differ ? "hash" : NULL;
    what = same_events ? what : "events";
    what = same_name(pair->sides[0].scene, pair->sides[1].scene) ? what : "scene";
    if (what) {
        (void)snprintf(result->text, sizeof result->text, "%d %s", (int)pair->tick, what);
    }
}

note first_difference(const char *first, const char *second) {
    note result = {""};
    fault fault = {0};
    trace_pair pair;
    ofs_pair_open(&pair, (trace_source){"first", "", next_line, (void *)&first},
                  (trace_source){"second", "", next_line, (void *)&second}, &fault);
    while (!fault.status && !*result.text && ofs_pair_next(&pair)) {
        describe_tick(&pair, &result);
    }
    if (!ofs_pair_finish(&pair)) {
        ofs_fault_deliver(&fault, result.text, sizeof result.text);
    } else if (!*result.text && pair.sides[0].tick != pair.sides[1].tick) {
        result = quoted("end");
    }
    ofs_pair_close(&pair);
    return result;
}

ofs_writer *open_writer(note *trace, const char *record) {
    const note json = quoted(record ? record : "");
    ofs_writer_def def;
    ofs_writer_def_init(&def, sizeof def);
    def.write = add_bytes;
    def.context = trace;
    def.record = record ? json.text : NULL;
    ofs_writer *writer = NULL;
    assert_int_equal(ofs_writer_open(&def, &writer, NULL, 0), OFS_OK);
    return writer;
}

void write_sample(ofs_writer *writer) {
    ofs_writer_set_scene(writer, "level");
    for (int tick = 0; tick < 3; tick++) {
        ofs_writer_set_number(writer, "hero", "x", tick ? 0.1 : 0);
        ofs_writer_set_numbers(writer, "hero", "color", (const double[]){255, 0, 9}, 3);
        ofs_writer_set_number(writer, "hero", "score", 9007199254740991.0);
        ofs_writer_set_flag(writer, "hero", "armed", tick > 0);
        ofs_writer_set_text(writer, "hero", "mood", tick < 2 ? "calm" : NULL);
        if (tick == 0) {
            ofs_writer_set_flag(writer, "coin", "visible", true);
        } else if (tick == 1) {
            ofs_writer_remove(writer, "coin");
            ofs_writer_event(writer, "pickup", "hero");
            ofs_writer_event_number(writer, "worth", 2.5);
            ofs_writer_event_flag(writer, "rare", false);
            ofs_writer_event_text(writer, "name", "coin");
            ofs_writer_event(writer, "jingle", NULL);
            ofs_writer_set_hash(writer, 0xABC);
        }
        ofs_writer_end_tick(writer);
    }
}
