// Reading the events of a trace, and the patterns of expectations.
#include "trace/events.h"

static datum read_member(const document *document, const cJSON *member, const char *word, shared_names *lists) {
    const char *key = ofs_event_key(word, member->string);
    if (same_name(key, "node") || (same_name(key, "name") && cJSON_IsString(member))) {
        return datum_text(key, ofs_json_text(document, member));
    }
    if (same_name(key, "dt") && ofs_is_word(word, "timer")) {
        return datum_number(key, ofs_read_trace_float(document, member));
    }
    datum datum = ofs_datum_read(document, member, lists);
    datum.key = key;
    return datum;
}

static bool read_keys(event_list *list, const document *document, const cJSON *object, vocabulary skipped,
                      shared_names *lists) {
    const cJSON *word_item = ofs_json_need(document, object, "event");
    const char *word = ofs_json_text(document, word_item);
    datum details[MAX_DATA + 1]; // The node does not count.
    size_t count = 0;
    size_t limit = MAX_DATA + (ofs_json_get(object, "node") != NULL);
    FOR_EACH_ITEM(member, object->child) {
        if (member == word_item || ofs_find_word(skipped, member->string) != NOT_FOUND) {
            continue;
        }
        if (count == limit) {
            return ofs_json_fault(document, object, OFS_ERROR_LIMIT, "an event can have at most %d details", MAX_DATA);
        }
        details[count] = read_member(document, member, word, lists);
        bool is_repeated = ofs_is_word(member->string, "event");
        for (size_t i = 0; i < count; i++) {
            is_repeated |= same_name(details[i].key, details[count].key);
        }
        if (is_repeated) {
            return JSON_REFUSE(document, member, "duplicate key " QUOTED, member->string);
        }
        count++;
    }
    return json_is_ok(document) &&
           (ofs_event_add(list, word, NULL, details, count) || ofs_fault_of_memory(document->fault));
}

static bool read_event(event_list *list, const document *document, const cJSON *object, vocabulary skipped) {
    shared_names lists = {0};
    bool ok = read_keys(list, document, object, skipped, &lists);
    ofs_shared_names_free(&lists);
    return ok;
}

bool ofs_event_read_into(event_list *list, const document *document, const cJSON *object) {
    static const char *const none[] = {NULL};
    return ofs_json_object(document, object) && read_event(list, document, object, ofs_word_list("", none));
}

static void refuse_key(const document *document, const cJSON *member, size_t index, const char *const *other_keys) {
    bool is_open = false;
    const char *const *lists[] = {ofs_event_keys(index, &is_open), other_keys};
    const char *nearest = NULL;
    for (size_t i = 0; i < LENGTH_OF(lists); i++) {
        for (const char *const *key = lists[i]; *key; key++) {
            nearest = ofs_suggest_name(member->string, (const char *[]){nearest, *key}, 2);
        }
    }
    JSON_REFUSE(document, member, "\"%s\" events have no " QUOTED "%s%s%s", ofs_event_words().word(NULL, index),
                member->string, nearest ? "; did you mean \"" : "", nearest ? nearest : "", nearest ? "\"?" : "");
}

static bool check_pattern(const document *document, const cJSON *object, const char *const *other_keys) {
    size_t index = ofs_json_word(document, ofs_json_need(document, object, "event"), ofs_event_words());
    if (index == NOT_FOUND) {
        return false;
    }
    bool is_open = false;
    const vocabulary keys = ofs_word_list("", ofs_event_keys(index, &is_open));
    FOR_EACH_ITEM(member, is_open ? NULL : object->child) {
        if (!ofs_is_word(member->string, "event") && ofs_find_word(keys, member->string) == NOT_FOUND &&
            ofs_find_word(ofs_word_list("", other_keys), member->string) == NOT_FOUND) {
            refuse_key(document, member, index, other_keys);
            return false;
        }
    }
    if (ofs_json_get(object, "name")) {
        ofs_json_text(document, ofs_json_get(object, "name"));
    }
    return true;
}

event ofs_event_read_pattern(const document *document, const cJSON *object, const char *const *other_keys, bool of_host,
                             event_list *keeper) {
    bool ok = ofs_json_object(document, object) && (of_host || check_pattern(document, object, other_keys)) &&
              read_event(keeper, document, object, ofs_word_list("", other_keys));
    return ok ? keeper->items[keeper->count - 1] : (event){0};
}
