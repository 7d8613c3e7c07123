#include "trace/data.h"

#include "platform/platform.h"

#include <stdlib.h>

datum ofs_data_find(data data, const char *key) {
    for (size_t i = 0; i < data.count; i++) {
        if (same_name(data.items[i].key, key)) {
            return data.items[i];
        }
    }
    return (datum){.key = key};
}

bool ofs_data_set(datum_list *list, datum datum) {
    size_t at = 0;
    while (at < list->count && !same_name(list->items[at].key, datum.key)) {
        at++;
    }
    if (at == list->count) {
        return datum.kind == DATUM_NULL || VECTOR_ADD(*list, datum);
    }
    list->items[at] = datum;
    if (datum.kind == DATUM_NULL) {
        memmove(&list->items[at], &list->items[at + 1], (--list->count - at) * sizeof datum);
    }
    return true;
}

// A number that is not finite is written as text, and so is the same as that text.
static const char *text_of(const datum *datum) {
    if (datum->kind == DATUM_NUMBER && !isfinite(datum->number)) {
        return non_finite_word((float)datum->number);
    }
    return datum->kind == DATUM_TEXT ? datum->text : NULL;
}

void ofs_list_write(text *text, const double *numbers, size_t count) {
    text_add(text, "[");
    for (size_t i = 0; i < count; i++) {
        const datum number = datum_number("", numbers[i]);
        text_add(text, i ? "," : "");
        ofs_datum_write_value(text, &number);
    }
    text_add(text, "]");
}

// strtod() also knows the words for what is not finite.
size_t ofs_list_numbers(const char *list, double numbers[MAX_LIST_LENGTH]) {
    size_t count = 0;
    saved_locale previous = ofs_enter_c_locale();
    for (const char *at = list; *at != ']' && at[1] != ']'; at += 1 + strcspn(at + 1, ",]")) {
        numbers[count++] = datum_number("", strtod(at + 1 + (at[1] == '"'), NULL)).number;
    }
    ofs_leave_c_locale(previous);
    return count;
}

static bool lists_agree(const datum *a, const datum *b, tolerance_fn *tolerance, const void *context) {
    if (same_name(a->text, b->text) || !tolerance) {
        return same_name(a->text, b->text);
    }
    double numbers[2][MAX_LIST_LENGTH];
    size_t count = ofs_list_numbers(a->text, numbers[0]);
    bool agree = count == ofs_list_numbers(b->text, numbers[1]);
    for (size_t i = 0; agree && i < count; i++) {
        const datum parts[2] = {datum_number(a->key, numbers[0][i]), datum_number(a->key, numbers[1][i])};
        agree = ofs_datum_agrees(&parts[0], &parts[1], tolerance, context);
    }
    return agree;
}

bool ofs_datum_agrees(const datum *a, const datum *b, tolerance_fn *tolerance, const void *context) {
    if (a->kind == DATUM_LIST && b->kind == DATUM_LIST) {
        return lists_agree(a, b, tolerance, context);
    }
    if (text_of(a) || text_of(b)) {
        return same_name(text_of(a), text_of(b));
    }
    if (a->kind != b->kind || a->number == b->number) {
        return a->kind == b->kind;
    }
    return a->kind == DATUM_NUMBER && tolerance &&
           fabs(a->number - b->number) <= tolerance(context, a->key, a->number, b->number);
}

bool ofs_data_differ(data a, data b, tolerance_fn *tolerance, const void *context, datum found[2]) {
    for (size_t i = 0; i < a.count + b.count; i++) {
        found[0] = i < a.count ? a.items[i] : ofs_data_find(a, b.items[i - a.count].key);
        found[1] = i < a.count ? ofs_data_find(b, a.items[i].key) : b.items[i - a.count];
        if (!ofs_datum_agrees(&found[0], &found[1], tolerance, context)) {
            return true;
        }
    }
    return false;
}

void ofs_datum_write_value(text *text, const datum *datum) {
    if (datum->kind == DATUM_FLAG) {
        text_add(text, datum->number != 0 ? "true" : "false");
    } else if (datum->kind == DATUM_LIST) {
        text_add(text, datum->text);
    } else if (datum->kind != DATUM_NUMBER) {
        ofs_text_add_quoted(text, datum->text);
    } else if (is_exact_whole(datum->number)) {
        ofs_text_add_whole(text, (int64_t)datum->number);
    } else {
        text_add_float(text, (float)datum->number);
    }
}

void ofs_datum_write(text *text, const datum *datum) {
    ofs_text_add_quoted(text, datum->key);
    text_add(text, ":");
    ofs_datum_write_value(text, datum);
}

static datum read_list(const document *document, const cJSON *member, shared_names *lists) {
    double numbers[MAX_LIST_LENGTH];
    size_t count = 0;
    for (const cJSON *item = member->child; item && json_is_ok(document); item = item->next) {
        if (count == MAX_LIST_LENGTH) {
            ofs_json_fault(document, member, OFS_ERROR_LIMIT, "a list can have at most %d numbers", MAX_LIST_LENGTH);
        } else {
            numbers[count++] = cJSON_IsString(item) ? ofs_read_trace_float(document, item)
                                                    : ofs_json_number(document, item, ANY_FLOAT, 0);
        }
    }
    text list = {0};
    ofs_list_write(&list, numbers, count);
    const char *kept = ofs_lasting_name(lists, ofs_text_string(&list), document->fault);
    if (list.failed) {
        ofs_fault_of_memory(document->fault);
    }
    free(list.items);
    return json_is_ok(document) ? (datum){member->string, DATUM_LIST, .text = kept} : (datum){.key = member->string};
}

datum ofs_datum_read(const document *document, const cJSON *member, shared_names *lists) {
    if (cJSON_IsArray(member) && lists) {
        return read_list(document, member, lists);
    }
    if (cJSON_IsBool(member)) {
        return datum_flag(member->string, cJSON_IsTrue(member));
    }
    if (cJSON_IsNumber(member)) {
        return datum_number(member->string, ofs_json_number(document, member, ANY_FLOAT, 0));
    }
    if (!cJSON_IsString(member) && !cJSON_IsNull(member)) {
        ofs_json_mismatch(document, member,
                          lists ? "a number, a list of numbers, text, true, false or null"
                                : "a number, text, true, false or null");
    }
    const float non_finite[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < LENGTH_OF(non_finite); i++) {
        if (same_name(member->valuestring, non_finite_word(non_finite[i]))) {
            return datum_number(member->string, non_finite[i]);
        }
    }
    return datum_text(member->string, member->valuestring);
}
