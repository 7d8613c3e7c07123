// Checking a trace file, and writing it again as Offstage would have.
#include "trace/delta_table.h"
#include "trace/output.h"
#include "trace/reader.h"

#include <stdlib.h>

typedef struct normalizer {
    trace_reader reader;
    delta_table delta_table; // By the number of the name.
    const char *scene;
    text lines;
    trace_output trace_output;
} normalizer;

static bool copy_node(normalizer *normalizer, size_t number) {
    const trace_reader *reader = &normalizer->reader;
    const record *record = ofs_reader_record(reader, number);
    entry *entry = ofs_delta_table_touch(&normalizer->delta_table, number, record != NULL);
    if (!entry) {
        return false;
    }
    entry->name = reader->names->set.names.items[number];
    if (record) {
        entry->now = *record;
    }
    const data own = ofs_reader_own(reader, number);
    entry->own.count = 0;
    for (size_t i = 0; i < own.count; i++) {
        if (!VECTOR_ADD(entry->own, own.items[i])) {
            return false;
        }
    }
    return true;
}

static bool copy_line(normalizer *normalizer) {
    trace_reader *reader = &normalizer->reader;
    uint64_t tick = reader->tick;
    if (!ofs_reader_apply(reader)) {
        return false;
    }
    for (size_t i = 0; i < reader->mentioned.count; i++) {
        if (!copy_node(normalizer, reader->mentioned.items[i])) {
            return ofs_fault_of_memory(reader->document.fault);
        }
    }
    const tick_line line = {.tick = tick,
                            .hash = reader->hash,
                            .has_hash = reader->has_hash,
                            .has_scene = !same_name(reader->scene, normalizer->scene),
                            .scene = reader->scene,
                            .events = &reader->events};
    normalizer->scene = reader->scene;
    ofs_delta_table_write(&normalizer->delta_table, &normalizer->lines, &line, &reader->selection, true);
    if (normalizer->lines.count >= PIECE_SIZE) {
        ofs_trace_output_drain(&normalizer->trace_output, &normalizer->lines);
    }
    return json_is_sound(&reader->document) && ofs_reader_read_on(reader);
}

static void copy_trace(normalizer *normalizer) {
    const trace_reader *reader = &normalizer->reader;
    const trace_header header = {reader->profile,    reader->host,  reader->fps,
                                 reader->is_resumed, reader->start, &reader->selection};
    ofs_write_header(&normalizer->lines, &header);
    bool sound = true;
    while (sound && !reader->at_end) {
        sound = copy_line(normalizer);
    }
    if (sound) {
        ofs_write_end(&normalizer->lines, reader->tick);
    }
    ofs_trace_output_drain(&normalizer->trace_output, &normalizer->lines);
}

ofs_status ofs_trace_normalize(const char *path, ofs_write_fn *write, void *context, char *message,
                               size_t message_size) {
    fault fault = {0};
    if (!path) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "the path of the trace is NULL");
        return ofs_fault_deliver(&fault, message, message_size);
    }
    normalizer normalizer = {0};
    shared_names names = {0};
    input input;
    ofs_trace_output_open(&normalizer.trace_output, write, context, NULL, &fault);
    if (ofs_input_open(&input, path, &fault) &&
        ofs_reader_open(&normalizer.reader, ofs_file_source(&input, path, path), &names, &fault)) {
        copy_trace(&normalizer);
    }
    ofs_trace_output_close(&normalizer.trace_output);
    ofs_input_close(&input);
    ofs_reader_free(&normalizer.reader);
    ofs_delta_table_free(&normalizer.delta_table);
    ofs_shared_names_free(&names);
    free(normalizer.lines.items);
    return ofs_fault_deliver(&fault, message, message_size);
}
