#include "trace/data.h"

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

bool ofs_datum_agrees(const datum *a, const datum *b, tolerance_fn *tolerance, const void *context) {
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

datum ofs_datum_read(const document *document, const cJSON *member) {
    if (cJSON_IsBool(member)) {
        return datum_flag(member->string, cJSON_IsTrue(member));
    }
    if (cJSON_IsNumber(member)) {
        return datum_number(member->string, ofs_json_number(document, member, ANY_FLOAT, 0));
    }
    if (!cJSON_IsString(member) && !cJSON_IsNull(member)) {
        ofs_json_mismatch(document, member, "a number, text, true, false or null");
    }
    const float oddities[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < LENGTH_OF(oddities); i++) {
        if (same_name(member->valuestring, non_finite_word(oddities[i]))) {
            return datum_number(member->string, oddities[i]);
        }
    }
    return datum_text(member->string, member->valuestring);
}
