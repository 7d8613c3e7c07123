// The life of a writer, and its ticks.
#include "trace/writer.h"

#include "support/defs.h"

#include <stdarg.h>
#include <stdlib.h>

enum {
    USUAL_FPS = 60,
};

bool ofs_writer_refuse(ofs_writer *writer, ofs_status status, const char *format, ...) {
    char cause[OFS_MESSAGE_SIZE / 2];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    uint64_t tick = writer->line.tick + (writer->progress == TICK_HELD);
    return ofs_fault(&writer->fault, status, "tick %llu: %s", (unsigned long long)tick, cause);
}

static bool check_text(ofs_writer *writer, const char *what, const char *string) {
    return !string || ofs_is_utf8(string) || ofs_writer_refuse(writer, OFS_ERROR_ARGUMENT, "%s is not UTF-8", what);
}

static bool check_name(ofs_writer *writer, const char *what, const char *name) {
    return name && *name ? check_text(writer, what, name)
                         : ofs_writer_refuse(writer, OFS_ERROR_ARGUMENT, "%s is %s", what, name ? "empty" : "NULL");
}

const char *ofs_writer_keep(ofs_writer *writer, const char *what, const char *string) {
    return check_text(writer, what, string) ? ofs_lasting_name(&writer->texts, string, &writer->fault) : NULL;
}

const char *ofs_writer_keep_name(ofs_writer *writer, const char *what, const char *name) {
    return check_name(writer, what, name) ? ofs_lasting_name(&writer->texts, name, &writer->fault) : NULL;
}

size_t ofs_writer_object(ofs_writer *writer, const char *name) {
    size_t number = check_name(writer, "the name of an object", name)
                        ? ofs_share_name(&writer->objects, name, &writer->fault)
                        : NOT_FOUND;
    if (number == writer->nodes.count &&
        ofs_node_table_add(&writer->nodes, writer->objects.set.names.items[number]) == NOT_FOUND) {
        ofs_fault_of_memory(&writer->fault);
        return NOT_FOUND;
    }
    return number;
}

entry *ofs_writer_entry(ofs_writer *writer, size_t number, bool is_present) {
    entry *entry = writer->fault.status ? NULL : ofs_delta_table_touch(&writer->delta_table, number, is_present);
    if (entry) {
        entry->name = writer->nodes.items[number].name;
    } else {
        ofs_fault_of_memory(&writer->fault);
    }
    return entry;
}

static void write_tick(ofs_writer *writer, bool with_values) {
    tick_line *line = &writer->line;
    if (line->tick == 0) {
        writer->header.fps = writer->header.fps != 0 ? writer->header.fps : USUAL_FPS;
        ofs_write_header(&writer->lines, &writer->header);
    }
    line->has_scene = !same_name(line->scene, writer->written_scene);
    ofs_delta_table_write(&writer->delta_table, &writer->lines, line, &writer->selection, with_values);
    if (writer->lines.count >= PIECE_SIZE || writer->lines.failed) {
        ofs_trace_output_drain(&writer->trace_output, &writer->lines);
    }
    ofs_event_list_clear(&writer->events);
    writer->written_scene = line->scene;
    writer->progress = TICK_EMPTY;
    line->has_hash = false;
    line->tick++;
}

bool ofs_writer_begin(ofs_writer *writer) {
    if (writer_status(writer)) {
        return false;
    }
    if (writer->progress == TICK_HELD) {
        write_tick(writer, false);
    }
    writer->progress = TICK_BEGUN;
    return !writer->fault.status;
}

ofs_status ofs_writer_end_tick(ofs_writer *writer) {
    if (ofs_writer_begin(writer)) {
        ofs_writer_complete_event(writer);
        writer->progress = TICK_HELD;
        if (selects_tick(&writer->selection, writer->line.tick) && !writer->fault.status) {
            write_tick(writer, true);
        }
    }
    return writer_status(writer);
}

ofs_status ofs_writer_set_scene(ofs_writer *writer, const char *scene) {
    if (ofs_writer_begin(writer)) {
        writer->line.scene = ofs_writer_keep(writer, "the name of the scene", scene);
    }
    return writer_status(writer);
}

ofs_status ofs_writer_set_hash(ofs_writer *writer, uint64_t hash) {
    if (ofs_writer_begin(writer)) {
        writer->line.hash = hash;
        writer->line.has_hash = true;
    }
    return writer_status(writer);
}

void ofs_writer_def_init(ofs_writer_def *def, size_t size) {
    init_def(def, size, &(ofs_writer_def){.size = size, .host = "host"}, sizeof *def);
}

static bool start(ofs_writer *writer, const ofs_writer_def *def) {
    fault *fault = &writer->fault;
    writer->trace_output.output.fault = fault;
    writer->line.events = &writer->events;
    writer->recorder =
        (recorder){.table = &writer->nodes, .may_have_actors = true, .reads_every_node = true, .fault = fault};
    writer->record = (document){.name = "record", .fault = fault};
    if (!(def->fps >= 0 && def->fps <= FLT_MAX) || !def->host || !ofs_is_utf8(def->host)) {
        return ofs_fault(fault, OFS_ERROR_ARGUMENT, "a writer's fps must be 0 or more, and its host a name in UTF-8");
    }
    if (def->record && ofs_json_parse(&writer->record, (span){def->record, strlen(def->record)})) {
        ofs_selection_read(&writer->record, writer->record.root, NULL, true, &writer->selection);
    }
    writer->header = (trace_header){
        .host = ofs_lasting_name(&writer->texts, def->host, fault), .fps = def->fps, .selection = &writer->selection};
    const char *path = ofs_lasting_name(&writer->texts, def->path, fault);
    return !fault->status && ofs_trace_output_open(&writer->trace_output, def->write, def->context, path, fault);
}

static ofs_status release(ofs_writer *writer, char *message, size_t message_size) {
    ofs_trace_output_close(&writer->trace_output);
    ofs_status status = ofs_fault_deliver(&writer->fault, message, message_size);
    cJSON_Delete(writer->record.root);
    ofs_selection_free(&writer->selection);
    ofs_shared_names_free(&writer->objects);
    ofs_shared_names_free(&writer->texts);
    ofs_recorder_free(&writer->recorder);
    ofs_delta_table_free(&writer->delta_table);
    ofs_event_list_free(&writer->events);
    free(writer->lines.items);
    free(writer->details.items);
    ofs_node_table_free(&writer->nodes);
    free(writer);
    return status;
}

ofs_status ofs_writer_open(const ofs_writer_def *def, ofs_writer **writer, char *message, size_t message_size) {
    fault fault = {0};
    ofs_writer_def whole;
    ofs_writer *made = NULL;
    if (!writer || !TAKE_DEF(&whole, def, ofs_writer_def_init, &fault) || (!whole.write && !whole.path)) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT,
                  "a writer needs a place, and a def from ofs_writer_def_init() with `write` or `path`");
    } else {
        made = calloc(1, sizeof *made);
        if (!made) {
            ofs_fault_of_memory(&fault);
        } else if (!start(made, &whole)) {
            fault.status = release(made, fault.text, sizeof fault.text);
            made = NULL;
        }
    }
    if (writer) {
        *writer = made;
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

ofs_status ofs_writer_close(ofs_writer *writer, char *message, size_t message_size) {
    if (!writer) {
        return ofs_fault_deliver(&(fault){OFS_ERROR_ARGUMENT, "the writer is NULL"}, message, message_size);
    }
    ofs_writer_complete_event(writer);
    if (writer->progress != TICK_EMPTY && !writer->fault.status) {
        write_tick(writer, true);
    }
    if (writer->line.tick == 0) {
        ofs_fault(&writer->fault, OFS_ERROR_STATE, "the trace has no tick: nothing was recorded");
    }
    if (!writer->fault.status) {
        ofs_write_end(&writer->lines, writer->line.tick - 1);
    }
    ofs_trace_output_drain(&writer->trace_output, &writer->lines);
    return release(writer, message, message_size);
}

void ofs_writer_discard(ofs_writer *writer) {
    if (writer) {
        writer->fault.status = OFS_ERROR_STATE;
        release(writer, NULL, 0);
    }
}
