// Checking a trace file, and writing it again as Offstage would have.
#include "trace/normalize.h"

#include "trace/delta_table.h"
#include "trace/output.h"

#include <stdlib.h>

typedef struct normalizer {
    trace_reader reader;
    const name_changes *changes;
    delta_table delta_table; // By the number of the name.
    const char *scene;
    text lines;
    trace_output trace_output;
} normalizer;

static const char *new_name(const normalizer *normalizer, const char *name) {
    size_t number = name ? ofs_name_set_find(&normalizer->changes->old_names, name) : NOT_FOUND;
    return number == NOT_FOUND ? name : normalizer->changes->new_names.items[number];
}

static bool copy_node(normalizer *normalizer, size_t number) {
    const trace_reader *reader = &normalizer->reader;
    const record *record = ofs_reader_record(reader, number);
    entry *entry = ofs_delta_table_touch(&normalizer->delta_table, number, record != NULL);
    if (!entry) {
        return false;
    }
    entry->name = new_name(normalizer, reader->names->set.names.items[number]);
    if (record) {
        entry->now = *record;
        entry->now.parent = new_name(normalizer, record->parent);
        entry->now.actor.target = new_name(normalizer, record->actor.target);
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
    for (size_t i = 0; i < reader->events.count; i++) {
        reader->events.items[i].node = new_name(normalizer, reader->events.items[i].node);
    }
    const tick_line line = {.tick = tick,
                            .hash = reader->hash,
                            .has_hash = reader->has_hash,
                            .has_scene = !same_name(reader->scene, normalizer->scene),
                            .scene = new_name(normalizer, reader->scene),
                            .events = &reader->events};
    normalizer->scene = reader->scene;
    ofs_delta_table_write(&normalizer->delta_table, &normalizer->lines, &line, &reader->selection, true);
    if (normalizer->lines.count >= PIECE_SIZE) {
        ofs_trace_output_drain(&normalizer->trace_output, &normalizer->lines);
    }
    return json_is_ok(&reader->document) && ofs_reader_read_on(reader);
}

static void copy_trace(normalizer *normalizer) {
    const trace_reader *reader = &normalizer->reader;
    const trace_header header = {reader->profile,    reader->host,  reader->fps,
                                 reader->is_resumed, reader->start, &reader->selection};
    ofs_write_header(&normalizer->lines, &header);
    bool ok = true;
    while (ok && !reader->at_end) {
        ok = copy_line(normalizer);
    }
    if (ok) {
        ofs_write_end(&normalizer->lines, reader->tick);
    }
    ofs_trace_output_drain(&normalizer->trace_output, &normalizer->lines);
}

bool ofs_copy_trace(trace_source source, const name_changes *changes, ofs_write_fn *write, void *context,
                    fault *fault) {
    normalizer normalizer = {.changes = changes};
    shared_names names = {0};
    ofs_trace_output_open(&normalizer.trace_output, write, context, NULL, fault);
    if (ofs_reader_open(&normalizer.reader, source, &names, fault)) {
        copy_trace(&normalizer);
    }
    ofs_trace_output_close(&normalizer.trace_output);
    ofs_reader_free(&normalizer.reader);
    ofs_delta_table_free(&normalizer.delta_table);
    ofs_shared_names_free(&names);
    free(normalizer.lines.items);
    return !fault->status;
}

ofs_status ofs_trace_normalize(const char *path, ofs_write_fn *write, void *context, char *message,
                               size_t message_size) {
    fault fault = {0};
    if (!path) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "the path of the trace is NULL");
        return ofs_fault_deliver(&fault, message, message_size);
    }
    input input;
    if (ofs_input_open(&input, path, &fault)) {
        ofs_copy_trace(ofs_file_source(&input, path, path), &(name_changes){0}, write, context, &fault);
    }
    ofs_input_close(&input);
    return ofs_fault_deliver(&fault, message, message_size);
}
