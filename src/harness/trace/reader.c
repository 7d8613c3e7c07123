#include "trace/reader.h"
#include "support/file_kind.h"

#include <stdlib.h>

enum {
    MAX_LINES_SEARCHED = 1000,
};

static bool next_file_line(void *source, span *line) {
    return ofs_input_line(source, line);
}

trace_source ofs_file_source(input *input, const char *path, const char *label) {
    return (trace_source){path, label, next_file_line, input};
}

// A copy that outlasts its line.
static const char *lasting(trace_reader *reader, const char *name) {
    return ofs_lasting_name(reader->names, name, reader->document.fault);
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

static bool parse_line(trace_reader *reader, span line, const char *if_missing) {
    document *document = &reader->document;
    if (!line.size) {
        return JSON_REFUSE(document, NULL, "%s", if_missing);
    }
    if (!reader->header && is_left_open(line)) {
        return JSON_REFUSE(document, NULL, "this is not a trace, which has one whole JSON object on each line");
    }
    if (ofs_json_parse(document, line)) {
        return ofs_json_object(document, document->root);
    }
    fault *fault = document->fault;
    if (reader->header && line.bytes[line.size - 1] != '\n' && fault->status == OFS_ERROR_FORMAT &&
        !strstr(fault->text, "cut short")) {
        size_t used = strlen(fault->text);
        (void)snprintf(fault->text + used, sizeof fault->text - used, "; the file ends here, so was it cut short?");
    }
    return false;
}

static bool read_end(trace_reader *reader, const cJSON *end, uint64_t earliest) {
    static const char *const keys[] = {"end", NULL};
    const document *document = &reader->document;
    ofs_json_listed_keys(document, document->root, keys);
    reader->at_end = true;
    reader->tick = (uint64_t)ofs_json_number(document, end, ANY_COUNT, 0);
    if (reader->tick + 1 < earliest || reader->tick < reader->start) {
        return JSON_REFUSE(document, end, "the trace ends before its last tick");
    }
    span rest;
    if (fetch(reader, &rest) && rest.size) {
        JSON_REFUSE(document, NULL, "more follows the end line");
    }
    return json_is_ok(document);
}

static bool parse_tick_line(trace_reader *reader, span line, uint64_t earliest) {
    static const char *const keys[] = {"tick", "hash", "scene", "nodes", "events", NULL};
    const document *document = &reader->document;
    if (!parse_line(reader, line, "the trace has no end line: it was cut short, or its run failed")) {
        return false;
    }
    const cJSON *end = ofs_json_get(document->root, "end");
    if (end) {
        return read_end(reader, end, earliest);
    }
    ofs_json_listed_keys(document, document->root, keys);
    const cJSON *tick = ofs_json_need(document, document->root, "tick");
    reader->tick = (uint64_t)ofs_json_number(document, tick, ANY_COUNT, 0);
    if (reader->tick < reader->start) {
        JSON_REFUSE(document, tick, "the header says that the trace starts later, at tick %llu",
                    (unsigned long long)reader->start);
    } else if (reader->tick < earliest) {
        JSON_REFUSE(document, tick, "tick %llu comes after tick %llu; ticks must rise",
                    (unsigned long long)reader->tick, (unsigned long long)earliest - 1);
    }
    return json_is_ok(document);
}

// The first line after the header is always parsed, so that `document` can be asked about it.
static bool read_line(trace_reader *reader, uint64_t earliest) {
    span line;
    reader->unparsed = (span){0};
    if (!fetch(reader, &line)) {
        return false;
    }
    uint64_t tick = 0;
    if (earliest && !reader->selection.replaced_fields && ofs_quick_tick(line, &tick) && tick >= earliest) {
        reader->tick = tick;
        reader->unparsed = line;
        return true;
    }
    return parse_tick_line(reader, line, earliest);
}

// The key that gives a scenario away can be many lines down.
static void look_for_other_kind(trace_reader *reader, span line) {
    document *document = &reader->document;
    const bool is_spread = is_left_open(line);
    while (!ofs_blame_file_kind(document->fault, document->name, line, FILE_TRACE) && is_spread) {
        if (document->line > MAX_LINES_SEARCHED || !fetch(reader, &line) || !line.size) {
            return;
        }
    }
}

bool ofs_refuse_lfs_pointer(fault *fault, const char *name, span start) {
    static const char mark[] = "version https://git-lfs.";
    start = without_bom(start);
    return start.size < strlen(mark) || memcmp(start.bytes, mark, strlen(mark)) != 0 ||
           ofs_fault(fault, OFS_ERROR_FILE,
                     "%s: this is a Git LFS pointer, not the trace itself; fetch it with `git lfs pull`", name);
}

static bool parse_header(trace_reader *reader) {
    const document *document = &reader->document;
    span line;
    if (!fetch(reader, &line) || !ofs_refuse_lfs_pointer(document->fault, document->name, line)) {
        return false;
    }
    if (parse_line(reader, line, "the file is empty") && !ofs_json_get(document->root, "offstage_trace")) {
        JSON_REFUSE(document, NULL, "this is not a trace: its first line has no \"offstage_trace\"");
    }
    if (!json_is_ok(document)) {
        look_for_other_kind(reader, line);
    }
    return json_is_ok(document);
}

// A header may have other keys, which say where the trace came from.
static bool read_header(trace_reader *reader) {
    document *document = &reader->document;
    if (!parse_header(reader)) {
        return false;
    }
    const cJSON *header = document->root;
    ofs_json_version(document, ofs_json_get(header, "offstage_trace"), "trace");
    const cJSON *profile = ofs_json_get(header, "profile");
    reader->profile = profile ? ofs_json_text(document, profile) : NULL;
    const cJSON *host = ofs_json_get(header, "host");
    reader->host = host ? ofs_json_text(document, host) : NULL;
    reader->fps = ofs_json_number(document, ofs_json_get(header, "fps"), ANY_FLOAT, 0);
    reader->is_resumed = ofs_json_get(header, "start") != NULL;
    reader->start = (uint64_t)ofs_json_number(document, ofs_json_get(header, "start"), ANY_COUNT, 0);
    ofs_selection_read_header(document, host != NULL, &reader->selection);
    reader->fields = selected_fields(&reader->selection);
    reader->header = document->root;
    document->root = NULL;
    return json_is_ok(document) && read_line(reader, 0);
}

bool ofs_reader_open(trace_reader *reader, trace_source source, shared_names *names, fault *fault) {
    *reader = (trace_reader){source.next_line, source.source, names, .document = {.name = source.name, .fault = fault}};
    return read_header(reader);
}

traced_node *ofs_reader_mention(trace_reader *reader, const char *name) {
    size_t number = ofs_share_name(reader->names, name, reader->document.fault);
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

static void apply_field(trace_reader *reader, traced_node *node, const cJSON *member, size_t field) {
    field_value value = ofs_field_read_value(&reader->document, member, field, true);
    fault *fault = reader->document.fault;
    if (fault->status == OFS_ERROR_FORMAT && reader->host) {
        size_t used = strlen(fault->text);
        (void)snprintf(fault->text + used, sizeof fault->text - used,
                       "; to use this name for a field of your own, add \"own_fields\":[\"%s\"] to the header",
                       ofs_field_name(field));
    }
    value.name = lasting(reader, value.name);
    ofs_field_store(field, &node->record, &value);
}

static void apply_own_field(trace_reader *reader, traced_node *node, const cJSON *member) {
    const document *document = &reader->document;
    datum datum = ofs_datum_read(document, member, reader->names);
    datum.key = lasting(reader, datum.key);
    datum.text = lasting(reader, datum.text);
    if (json_is_ok(document) && !ofs_data_set(&node->own, datum)) {
        ofs_fault_of_memory(document->fault);
    }
}

static bool repeats_a_key(const cJSON *object, const cJSON *member) {
    const cJSON *first = object->child;
    while (strcmp(first->string, member->string) != 0) {
        first = first->next;
    }
    return first != member;
}

// The names of a game's fields were free before there were games, so a host's value of another kind is its own.
static size_t field_of_member(const trace_reader *reader, traced_node *node, const cJSON *member) {
    size_t field = ofs_standard_field(&reader->selection, member->string);
    if (field == NOT_FOUND || !reader->host || !(FIELD_BIT(field) & GAME_FIELDS)) {
        return field;
    }
    if (ofs_field_kind(field) >= KIND_NAME ? cJSON_IsString(member) : cJSON_IsNumber(member)) {
        ofs_data_set(&node->own, datum_text(member->string, NULL));
        return field;
    }
    if (!cJSON_IsNull(member) || ofs_data_find(data_of(&node->own), member->string).kind == DATUM_NULL) {
        ofs_reset_field(field, &node->record);
    }
    return NOT_FOUND;
}

static void apply_fields(trace_reader *reader, traced_node *node, const cJSON *object) {
    const document *document = &reader->document;
    field_set seen = 0;
    size_t own_count = 0;
    for (const cJSON *member = object->child; member && json_is_ok(document); member = member->next) {
        size_t field = field_of_member(reader, node, member);
        if (field == NOT_FOUND ? repeats_a_key(object, member) : (seen & FIELD_BIT(field)) != 0) {
            JSON_REFUSE(document, member, "duplicate key " QUOTED, member->string);
        } else if (field != NOT_FOUND) {
            seen |= FIELD_BIT(field);
            apply_field(reader, node, member, field);
        } else if (!reader->host) {
            ofs_json_unknown(document, member, ofs_field_words(), member->string);
        } else if (++own_count <= (size_t)2 * MAX_DATA) { // A line may drop as many as it adds.
            apply_own_field(reader, node, member);
        } else {
            break;
        }
    }
    if (own_count > (size_t)2 * MAX_DATA || node->own.count > MAX_DATA) {
        ofs_json_fault(document, object, OFS_ERROR_LIMIT, "a node can have at most %d fields of its own", MAX_DATA);
    }
}

static void apply_record(trace_reader *reader, const cJSON *item) {
    const document *document = &reader->document;
    traced_node *node = ofs_reader_mention(reader, item->string);
    if (!node) {
        return;
    }
    if (node->line == document->line) {
        JSON_REFUSE(document, item, "duplicate key " QUOTED, item->string);
    }
    begin_record(reader, node, !cJSON_IsNull(item));
    if (node->present && ofs_json_object(document, item)) {
        apply_fields(reader, node, item);
    }
}

static void forget_line(trace_reader *reader) {
    reader->mentioned.count = 0;
    reader->has_hash = false;
    ofs_event_list_clear(&reader->events);
}

bool ofs_reader_apply(trace_reader *reader) {
    const document *document = &reader->document;
    forget_line(reader);
    if (reader->unparsed.size) {
        if (ofs_quick_apply(reader, reader->unparsed)) {
            return json_is_ok(document);
        }
        for (size_t i = 0; i < reader->mentioned.count; i++) {
            reader->nodes.items[reader->mentioned.items[i]].line = 1; // The header's, which has no nodes.
        }
        forget_line(reader);
        if (!parse_tick_line(reader, reader->unparsed, reader->tick)) {
            return false;
        }
    }
    const cJSON *hash = ofs_json_get(document->root, "hash");
    reader->has_hash = hash != NULL;
    reader->hash = hash ? ofs_json_hash(document, hash) : reader->hash;
    const cJSON *nodes = ofs_json_get(document->root, "nodes");
    FOR_EACH_ITEM(item, ofs_json_object(document, nodes) ? nodes->child : NULL) {
        apply_record(reader, item);
    }
    const cJSON *scene = ofs_json_get(document->root, "scene");
    if (scene) {
        reader->has_scene = true;
        reader->scene = cJSON_IsNull(scene) ? NULL : lasting(reader, ofs_json_text(document, scene));
    }
    FOR_EACH_ITEM(item, ofs_json_list(document, ofs_json_get(document->root, "events"))) {
        ofs_event_read_into(&reader->events, document, item);
    }
    return json_is_ok(document);
}

bool ofs_reader_read_on(trace_reader *reader) {
    return read_line(reader, reader->tick + 1);
}

bool ofs_reader_advance(trace_reader *reader, uint64_t tick) {
    if (reader->at_end || reader->tick != tick) {
        forget_line(reader);
        return true;
    }
    return ofs_reader_apply(reader) && ofs_reader_read_on(reader);
}

const record *ofs_reader_record(const trace_reader *reader, size_t number) {
    return number < reader->nodes.count && reader->nodes.items[number].present ? &reader->nodes.items[number].record
                                                                               : NULL;
}

data ofs_reader_own(const trace_reader *reader, size_t number) {
    return ofs_reader_record(reader, number) ? data_of(&reader->nodes.items[number].own) : (data){0};
}

void ofs_reader_free(trace_reader *reader) {
    cJSON_Delete(reader->document.root);
    cJSON_Delete(reader->header);
    ofs_selection_free(&reader->selection);
    for (size_t i = 0; i < reader->nodes.count; i++) {
        free(reader->nodes.items[i].own.items);
    }
    free(reader->nodes.items);
    free(reader->mentioned.items);
    free(reader->rest_of_line.items);
    ofs_event_list_free(&reader->events);
}
