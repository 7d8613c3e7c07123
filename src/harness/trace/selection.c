#include "trace/selection.h"

#include <stdlib.h>

static void include(const document *document, name_set *set, const char *name) {
    if (!ofs_name_set_include(set, name)) {
        ofs_fault_of_memory(document->fault);
    }
}

#define SUBTREE_SUFFIX "/**"

// Only `*` and `?` are special, because brackets and backslashes are common in the names of nodes.
static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '?' || *pattern == *name) {
            for (name++; *pattern == '?' && (*name & 0xC0) == 0x80;) {
                name++;
            }
            pattern++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

bool ofs_pattern_fits(const node_pattern *pattern, const char *name) {
    return matches(pattern->written, name) || (pattern->root && matches(pattern->root, name));
}

bool ofs_selects_node(const selection *selection, const char *name) {
    bool selected = !selection->chooses_nodes || ofs_name_set_find(&selection->nodes, name) != NOT_FOUND;
    for (size_t i = 0; i < selection->patterns.count && !selected; i++) {
        selected = ofs_pattern_fits(&selection->patterns.items[i], name);
    }
    return selected;
}

bool ofs_is_subtree_root(const selection *selection, const char *name) {
    bool found = false;
    for (size_t i = 0; i < selection->patterns.count && !found; i++) {
        found = selection->patterns.items[i].root && matches(selection->patterns.items[i].root, name);
    }
    return found;
}

// Returns whether it fits any of the known names.
static bool add_pattern(const document *document, const char *written, const name_set *known, bool of_host,
                        selection *selection) {
    size_t root_size = strlen(written) - strlen(SUBTREE_SUFFIX);
    bool is_subtree = !of_host && root_size < strlen(written) && strcmp(written + root_size, SUBTREE_SUFFIX) == 0;
    const node_pattern pattern = {written, is_subtree ? strndup(written, root_size) : NULL};
    if ((is_subtree && !pattern.root) || !VECTOR_ADD(selection->patterns, pattern)) {
        free(pattern.root);
        return ofs_fault_of_memory(document->fault);
    }
    selection->has_subtrees |= is_subtree;
    bool is_used = !known || ofs_pattern_fits(&pattern, TRANSITION_NAME);
    for (size_t i = 0; !is_used && i < known->names.count; i++) {
        is_used = ofs_pattern_fits(&pattern, known->names.items[i]);
    }
    return is_used;
}

static void read_nodes(const document *document, const cJSON *list, const name_set *known, bool of_host,
                       selection *selection) {
    selection->chooses_nodes = list != NULL;
    for (const cJSON *item = ofs_json_list(document, list); item && json_is_ok(document); item = item->next) {
        const char *name = ofs_json_text(document, item);
        bool is_known = same_name(name, TRANSITION_NAME) || (known && ofs_name_set_find(known, name) != NOT_FOUND);
        if (!is_known && strpbrk(name, "*?")) {
            if (!add_pattern(document, name, known, of_host, selection)) {
                JSON_REFUSE(document, item, "no node fits the pattern " QUOTED, name);
            }
        } else if (!is_known && known) {
            ofs_json_unknown(document, item, ofs_name_set_words(known, "node"), name);
        }
        include(document, &selection->nodes, name);
    }
}

static void read_declared_fields(const document *document, const cJSON *list, bool of_host, selection *selection) {
    if (list && !of_host) {
        JSON_REFUSE(document, list, "only a trace whose header has \"host\" can have fields of its own");
    }
    FOR_EACH_ITEM(item, ofs_json_list(document, list)) {
        const char *name = ofs_json_text(document, item);
        include(document, &selection->declared_fields, name);
        selection->replaced_fields |= ofs_field_bit(name);
    }
}

size_t ofs_standard_field(const selection *selection, const char *name) {
    size_t field = ofs_find_word(ofs_field_words(), name);
    return field != NOT_FOUND && (selection->replaced_fields & FIELD_BIT(field)) ? NOT_FOUND : field;
}

static void read_fields(const document *document, const cJSON *list, bool of_host, selection *selection) {
    selection->chooses_fields = list != NULL;
    FOR_EACH_ITEM(item, ofs_json_list(document, list)) {
        const char *name = ofs_json_text(document, item);
        size_t field = ofs_standard_field(selection, name);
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
    read_nodes(document, ofs_json_get(object, "nodes"), nodes, of_host, selection);
    read_declared_fields(document, ofs_json_get(object, "own_fields"), of_host, selection);
    read_fields(document, ofs_json_get(object, "fields"), of_host, selection);
    const range steps = {1, OFS_MAX_TICKS, true};
    selection->every = (uint64_t)ofs_json_number(document, ofs_json_get(object, "every"), steps, 1);
    const cJSON *events = ofs_json_get(object, "events");
    selection->has_extra_events = cJSON_IsString(events) && ofs_is_word(events->valuestring, "all");
    selection->omits_events = !selection->has_extra_events && !ofs_json_flag(document, events, true);
    return json_is_ok(document);
}

bool ofs_selection_read(const document *document, const cJSON *object, const name_set *nodes, bool of_host,
                        selection *selection) {
    static const char *const keys[] = {"own_fields", "nodes", "fields", "every", "events", NULL};
    selection->is_from_record = object != NULL;
    return !object || (ofs_json_listed_keys(document, object, of_host ? keys : keys + 1) &&
                       read_keys(document, object, nodes, of_host, selection));
}

bool ofs_selection_read_header(const document *document, bool of_host, selection *selection) {
    selection->is_from_record = cJSON_IsTrue(ofs_json_get(document->root, "record"));
    return read_keys(document, document->root, NULL, of_host, selection);
}

void ofs_selection_free(selection *selection) {
    ofs_name_set_free(&selection->nodes);
    ofs_name_set_free(&selection->own_fields);
    ofs_name_set_free(&selection->declared_fields);
    for (size_t i = 0; i < selection->patterns.count; i++) {
        free(selection->patterns.items[i].root);
    }
    free(selection->patterns.items);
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
    if (selection->declared_fields.names.count) {
        write_list(text, "own_fields", 0, &selection->declared_fields);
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

bool ofs_selections_name_same_nodes(const selection *a, const selection *b) {
    return a->chooses_nodes == b->chooses_nodes && same_names(&a->nodes, &b->nodes);
}

bool ofs_selections_are_equal(const selection *a, const selection *b) {
    return ofs_selections_name_same_nodes(a, b) && selected_fields(a) == selected_fields(b) &&
           same_names(&a->own_fields, &b->own_fields) && (a->every == b->every || (a->every <= 1 && b->every <= 1)) &&
           a->omits_events == b->omits_events;
}
