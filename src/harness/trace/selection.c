#include "trace/selection.h"

static void include(const document *document, name_set *set, const char *name) {
    if (!ofs_name_set_include(set, name)) {
        ofs_fault_of_memory(document->fault);
    }
}

static void read_nodes(const document *document, const cJSON *list, const name_set *known, selection *selection) {
    selection->chooses_nodes = list != NULL;
    FOR_EACH_ITEM(item, ofs_json_list(document, list)) {
        const char *name = ofs_json_text(document, item);
        if (known && !same_name(name, TRANSITION_NAME) && ofs_name_set_find(known, name) == NOT_FOUND) {
            ofs_json_unknown(document, item, ofs_name_set_words(known, "node"), name);
            return;
        }
        include(document, &selection->nodes, name);
    }
}

static void read_fields(const document *document, const cJSON *list, bool of_host, selection *selection) {
    selection->chooses_fields = list != NULL;
    FOR_EACH_ITEM(item, ofs_json_list(document, list)) {
        const char *name = ofs_json_text(document, item);
        size_t field = ofs_find_word(ofs_field_words(), name);
        if (field != NOT_FOUND) {
            selection->fields |= FIELD_BIT(field);
        } else if (of_host) {
            include(document, &selection->own_fields, name);
        } else {
            ofs_json_unknown(document, item, ofs_field_words(), name);
        }
    }
}

static bool read_keys(const document *document, const cJSON *object, const name_set *nodes, bool of_host,
                      selection *selection) {
    read_nodes(document, ofs_json_get(object, "nodes"), nodes, selection);
    read_fields(document, ofs_json_get(object, "fields"), of_host, selection);
    const range steps = {1, OFS_MAX_TICKS, true};
    selection->every = (uint64_t)ofs_json_number(document, ofs_json_get(object, "every"), steps, 1);
    const cJSON *events = ofs_json_get(object, "events");
    selection->has_extra_events = cJSON_IsString(events) && ofs_is_word(events->valuestring, "all");
    selection->omits_events = !selection->has_extra_events && !ofs_json_flag(document, events, true);
    return json_is_sound(document);
}

bool ofs_selection_read(const document *document, const cJSON *object, const name_set *nodes, bool of_host,
                        selection *selection) {
    static const char *const keys[] = {"nodes", "fields", "every", "events", NULL};
    selection->is_from_record = object != NULL;
    return !object ||
           (ofs_json_listed_keys(document, object, keys) && read_keys(document, object, nodes, of_host, selection));
}

bool ofs_selection_read_header(const document *document, bool of_host, selection *selection) {
    selection->is_from_record = cJSON_IsTrue(ofs_json_get(document->root, "record"));
    return read_keys(document, document->root, NULL, of_host, selection);
}

void ofs_selection_free(selection *selection) {
    ofs_name_set_free(&selection->nodes);
    ofs_name_set_free(&selection->own_fields);
}

static void write_list(text *text, const char *key, field_set fields, const name_set *names) {
    ofs_text_format(text, ",\"%s\":[", key);
    for (field_set rest = fields; rest; rest &= rest - 1) {
        text_add(text, rest == fields ? "" : ",");
        ofs_text_add_quoted(text, ofs_field_name(first_field(rest)));
    }
    for (size_t i = 0; i < names->names.count; i++) {
        text_add(text, i || fields ? "," : "");
        ofs_text_add_quoted(text, names->names.items[i]);
    }
    text_add(text, "]");
}

void ofs_selection_write(text *text, const selection *selection) {
    if (selection->chooses_nodes) {
        write_list(text, "nodes", 0, &selection->nodes);
    }
    if (selection->chooses_fields) {
        write_list(text, "fields", selection->fields, &selection->own_fields);
        text_add(text, selection->is_from_record ? ",\"record\":true" : "");
    }
    if (selection->every > 1) {
        ofs_text_format(text, ",\"every\":%llu", (unsigned long long)selection->every);
    }
    if (selection->omits_events) {
        text_add(text, ",\"events\":false");
    }
}

static bool same_names(const name_set *a, const name_set *b) {
    bool same = a->names.count == b->names.count;
    for (size_t i = 0; same && i < a->names.count; i++) {
        same = ofs_name_set_find(b, a->names.items[i]) != NOT_FOUND;
    }
    return same;
}

bool ofs_selections_are_equal(const selection *a, const selection *b) {
    return a->chooses_nodes == b->chooses_nodes && same_names(&a->nodes, &b->nodes) &&
           selected_fields(a) == selected_fields(b) && same_names(&a->own_fields, &b->own_fields) &&
           (a->every == b->every || (a->every <= 1 && b->every <= 1)) && a->omits_events == b->omits_events;
}
