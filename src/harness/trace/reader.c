#include "trace/reader.h"

#include <stdlib.h>

// The name's number, or NOT_FOUND when memory runs out.
static size_t share(trace_reader *reader, const char *name) {
    size_t number = ofs_name_set_find(&reader->names->set, name);
    if (number != NOT_FOUND) {
        return number;
    }
    shared_names *names = reader->names;
    char *copy = VECTOR_ROOM(names->copies, 1) ? strdup(name) : NULL;
    if (copy) {
        names->copies.items[names->copies.count++] = copy;
    }
    if (!copy || !ofs_name_set_add(&names->set, copy)) {
        ofs_fault_of_memory(reader->document.fault);
        return NOT_FOUND;
    }
    return names->set.names.count - 1;
}

// A copy that outlasts its line.
static const char *lasting(trace_reader *reader, const char *name) {
    size_t number = name ? share(reader, name) : NOT_FOUND;
    return number == NOT_FOUND ? NULL : reader->names->set.names.items[number];
}

// Skips blank lines. `line` is empty at the end.
static bool fetch(trace_reader *reader, span *line) {
    do {
        if (!reader->next_line(reader->source, line)) {
            return false;
        }
        reader->document.line += line->size > 0;
    } while (line->size && ofs_json_is_blank(*line));
    return true;
}

// Whether it is the first line of JSON that is spread over several, as a scenario's is.
static bool is_left_open(span line) {
    size_t size = line.size;
    while (size && strchr(" \t\r\n", line.bytes[size - 1])) {
        size--;
    }
    return size && line.bytes[line.size - 1] == '\n' && strchr("{[,", line.bytes[size - 1]) &&
           !memchr(line.bytes, 0, line.size);
}

static bool parse_line(trace_reader *reader, const char *if_missing) {
    document *document = &reader->document;
    span line;
    if (!fetch(reader, &line)) {
        return false;
    }
    if (!line.size) {
        return JSON_REFUSE(document, NULL, "%s", if_missing);
    }
    if (!document->root && is_left_open(line)) {
        return JSON_REFUSE(document, NULL, "this is not a trace, which has one whole JSON object on each line");
    }
    return ofs_json_parse(document, line) && ofs_json_object(document, document->root);
}

static bool read_end(trace_reader *reader, const cJSON *end, uint64_t earliest) {
    static const char *const keys[] = {"end", NULL};
    const document *document = &reader->document;
    ofs_json_listed_keys(document, document->root, keys);
    reader->at_end = true;
    reader->tick = (uint64_t)ofs_json_number(document, end, ANY_COUNT, 0);
    if (reader->tick + 1 < earliest) {
        return JSON_REFUSE(document, end, "the trace ends before its last tick");
    }
    span rest;
    if (fetch(reader, &rest) && rest.size) {
        JSON_REFUSE(document, NULL, "more follows the end line");
    }
    return json_is_sound(document);
}

static bool read_line(trace_reader *reader, uint64_t earliest) {
    static const char *const keys[] = {"tick", "scene", "nodes", "events", NULL};
    const document *document = &reader->document;
    if (!parse_line(reader, "the trace has no end line: it was cut short, or its run failed")) {
        return false;
    }
    const cJSON *end = ofs_json_get(document->root, "end");
    if (end) {
        return read_end(reader, end, earliest);
    }
    ofs_json_listed_keys(document, document->root, keys);
    const cJSON *tick = ofs_json_need(document, document->root, "tick");
    reader->tick = (uint64_t)ofs_json_number(document, tick, ANY_COUNT, 0);
    if (reader->tick < earliest) {
        JSON_REFUSE(document, tick, "tick %llu comes after tick %llu; ticks must rise",
                    (unsigned long long)reader->tick, (unsigned long long)earliest - 1);
    }
    return json_is_sound(document);
}

// A header may have other keys, which say where the trace came from.
bool ofs_reader_start(trace_reader *reader) {
    const document *document = &reader->document;
    if (!parse_line(reader, "the file is empty")) {
        return false;
    }
    const cJSON *header = document->root;
    const cJSON *version = ofs_json_get(header, "offstage_trace");
    if (!version) {
        return JSON_REFUSE(document, NULL, "this is not a trace: its first line has no \"offstage_trace\"");
    }
    ofs_json_version(document, version, "trace");
    const cJSON *profile = ofs_json_get(header, "profile");
    reader->profile = profile ? lasting(reader, ofs_json_text(document, profile)) : NULL;
    reader->fps = ofs_json_number(document, ofs_json_get(header, "fps"), ANY_FLOAT, 0);
    const cJSON *fields = ofs_json_get(header, "fields");
    reader->fields = fields ? 0 : ALL_FIELDS;
    FOR_EACH_CHILD(item, ofs_json_list(document, fields)) {
        size_t field = ofs_json_word(document, item, ofs_field_words());
        reader->fields |= field == NOT_FOUND ? 0 : FIELD_BIT(field);
    }
    return json_is_sound(document) && read_line(reader, 0);
}

static traced_node *mention(trace_reader *reader, const char *name) {
    size_t number = share(reader, name);
    bool enough = number != NOT_FOUND && VECTOR_ADD(reader->mentioned, number);
    while (enough && reader->nodes.count <= number) {
        enough = VECTOR_ADD(reader->nodes, (traced_node){0});
    }
    if (!enough) {
        ofs_fault_of_memory(reader->document.fault);
        return NULL;
    }
    return &reader->nodes.items[number];
}

static void apply_record(trace_reader *reader, const cJSON *item) {
    const document *document = &reader->document;
    traced_node *node = mention(reader, item->string);
    if (!node) {
        return;
    }
    if (node->line == document->line) {
        JSON_REFUSE(document, item, "duplicate key " QUOTED, item->string);
    }
    node->line = document->line;
    if (!node->present) {
        node->record = ofs_default_record();
    }
    node->present = !cJSON_IsNull(item);
    if (!node->present || !ofs_json_keys(document, item, ofs_field_words())) {
        return;
    }
    FOR_EACH_CHILD(member, item->child) {
        size_t field = ofs_find_word(ofs_field_words(), member->string);
        field_value value = ofs_field_read_value(document, member, field, true);
        value.name = lasting(reader, value.name);
        ofs_field_store(field, &node->record, &value);
    }
}

bool ofs_reader_advance(trace_reader *reader, uint64_t tick) {
    reader->mentioned.count = 0;
    ofs_event_list_clear(&reader->events);
    if (reader->at_end || reader->tick != tick) {
        return true;
    }
    const document *document = &reader->document;
    const cJSON *nodes = ofs_json_get(document->root, "nodes");
    FOR_EACH_CHILD(item, ofs_json_object(document, nodes) ? nodes->child : NULL) {
        apply_record(reader, item);
    }
    const cJSON *scene = ofs_json_get(document->root, "scene");
    if (scene) {
        reader->scene = cJSON_IsNull(scene) ? NULL : lasting(reader, ofs_json_text(document, scene));
    }
    FOR_EACH_CHILD(item, ofs_json_list(document, ofs_json_get(document->root, "events"))) {
        ofs_event_read_into(&reader->events, document, item);
    }
    return json_is_sound(document) && read_line(reader, tick + 1);
}

const record *ofs_reader_record(const trace_reader *reader, size_t number) {
    return number < reader->nodes.count && reader->nodes.items[number].present ? &reader->nodes.items[number].record
                                                                               : NULL;
}

void ofs_reader_free(trace_reader *reader) {
    cJSON_Delete(reader->document.root);
    free(reader->nodes.items);
    free(reader->mentioned.items);
    ofs_event_list_free(&reader->events);
}

void ofs_shared_names_free(shared_names *names) {
    for (size_t i = 0; i < names->copies.count; i++) {
        free(names->copies.items[i]);
    }
    free((void *)names->copies.items);
    ofs_name_set_free(&names->set);
}
