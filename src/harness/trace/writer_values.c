// The values that a host gives: the fields of its objects, and its events with their details.
#include "trace/writer.h"

#include <stdlib.h>

_Static_assert((int)OFS_MAX_OWN_FIELDS == (int)MAX_DATA, "the public limit is the reader's");

static bool put(ofs_writer *writer, datum_list *list, const char *owner, datum datum) {
    datum.text = ofs_writer_keep(writer, "a text", datum.text);
    if (!writer->fault.status && !ofs_data_set(list, datum)) {
        return ofs_fault_of_memory(&writer->fault);
    }
    return list->count <= MAX_DATA ||
           ofs_writer_refuse(writer, OFS_ERROR_LIMIT, QUOTED " can have at most %d keys of its own", owner, MAX_DATA);
}

// NULL after a fault. `*field` becomes a copy that lasts.
static entry *open_field(ofs_writer *writer, const char *object, const char **field) {
    if (!ofs_writer_begin(writer)) {
        return NULL;
    }
    size_t number = ofs_writer_object(writer, object);
    *field = ofs_writer_keep_name(writer, "the name of a field", *field);
    return ofs_writer_entry(writer, number, true);
}

static datum_kind kind_for(size_t field) {
    field_kind kind = ofs_field_kind(field);
    return kind >= KIND_NAME ? DATUM_TEXT : kind == KIND_FLAG ? DATUM_FLAG : DATUM_NUMBER;
}

static void refuse_kind(ofs_writer *writer, const entry *entry, size_t field) {
    static const char *const kinds[] = {[DATUM_NUMBER] = "a number", [DATUM_FLAG] = "a flag", [DATUM_TEXT] = "text"};
    char list[32];
    (void)snprintf(list, sizeof list, "a list of %zu numbers", ofs_field_width(field));
    ofs_writer_refuse(writer, OFS_ERROR_ARGUMENT, "%.200s.%s is a standard field, and takes %s", entry->name,
                      ofs_field_name(field), ofs_field_width(field) > 1 ? list : kinds[kind_for(field)]);
}

static void store(ofs_writer *writer, entry *entry, size_t field, const field_value *value) {
    const range range = ofs_field_range(field);
    for (size_t i = 0; range.whole && i < ofs_field_width(field); i++) {
        double number = value->numbers[i];
        if (!is_exact_whole(number) || number < range.minimum || number > range.maximum) {
            ofs_writer_refuse(writer, OFS_ERROR_ARGUMENT, "%.200s.%s takes whole numbers from %lld to %lld, not %s",
                              entry->name, ofs_field_name(field), (long long)range.minimum, (long long)range.maximum,
                              ofs_double_text(number).digits);
            return;
        }
    }
    ofs_field_store(field, &entry->now, value);
}

// The datum's number has not been rounded yet.
static ofs_status set(ofs_writer *writer, const char *object, datum datum) {
    entry *entry = open_field(writer, object, &datum.key);
    if (!entry) {
        return writer_status(writer);
    }
    size_t field = ofs_standard_field(&writer->selection, datum.key);
    if (field != NOT_FOUND && (FIELD_BIT(field) & GAME_FIELDS)) {
        // These names were free before there were games, so a value of another kind is still the host's own.
        ofs_reset_field(field, &entry->now);
        ofs_data_set(&entry->own, datum_text(datum.key, NULL));
        field = kind_for(field) == datum.kind ? field : NOT_FOUND;
    }
    if (field == NOT_FOUND) {
        put(writer, &entry->own, object, datum.kind == DATUM_NUMBER ? datum_number(datum.key, datum.number) : datum);
    } else if (ofs_field_width(field) > 1 || kind_for(field) != (datum.kind ? datum.kind : DATUM_TEXT)) {
        refuse_kind(writer, entry, field);
    } else {
        store(writer, entry, field, &(field_value){{datum.number}, ofs_writer_keep(writer, "a text", datum.text)});
    }
    return writer->fault.status;
}

ofs_status ofs_writer_set_number(ofs_writer *writer, const char *object, const char *field, double value) {
    return set(writer, object, (datum){field, DATUM_NUMBER, .number = value});
}

ofs_status ofs_writer_set_flag(ofs_writer *writer, const char *object, const char *field, bool value) {
    return set(writer, object, datum_flag(field, value));
}

ofs_status ofs_writer_set_text(ofs_writer *writer, const char *object, const char *field, const char *value) {
    return set(writer, object, datum_text(field, value));
}

static void put_list(ofs_writer *writer, entry *entry, const char *field, const double *values, size_t count) {
    if ((count && !values) || count > MAX_LIST_LENGTH) {
        ofs_writer_refuse(writer, OFS_ERROR_ARGUMENT, "%.200s.%.200s needs a list of at most %d numbers", entry->name,
                          field, MAX_LIST_LENGTH);
        return;
    }
    text list = {0};
    ofs_list_write(&list, values, count);
    const datum datum = {field, DATUM_LIST, .text = ofs_text_string(&list)};
    if (list.failed) {
        ofs_fault_of_memory(&writer->fault);
    } else {
        put(writer, &entry->own, entry->name, datum);
    }
    free(list.items);
}

ofs_status ofs_writer_set_numbers(ofs_writer *writer, const char *object, const char *field, const double *values,
                                  size_t count) {
    if (values && count == 1) {
        return ofs_writer_set_number(writer, object, field, *values);
    }
    entry *entry = open_field(writer, object, &field);
    if (!entry) {
        return writer_status(writer);
    }
    size_t number = ofs_standard_field(&writer->selection, field);
    if (number == NOT_FOUND) {
        put_list(writer, entry, field, values, count);
    } else if (!values || count != ofs_field_width(number)) {
        refuse_kind(writer, entry, number);
    } else {
        field_value value = {0};
        memcpy(value.numbers, values, count * sizeof *values);
        store(writer, entry, number, &value);
    }
    return writer->fault.status;
}

ofs_status ofs_writer_remove(ofs_writer *writer, const char *object) {
    size_t number = ofs_writer_begin(writer) ? ofs_writer_object(writer, object) : NOT_FOUND;
    if (number != NOT_FOUND) {
        ofs_writer_entry(writer, number, false);
        writer->nodes.items[number].handle = (ofs_node){0};
    }
    return writer_status(writer);
}

void ofs_writer_complete_event(ofs_writer *writer) {
    if (writer->event && !writer->fault.status &&
        !ofs_event_add(&writer->events, writer->event, writer->event_node, writer->details.items,
                       writer->details.count)) {
        ofs_fault_of_memory(&writer->fault);
    }
    writer->event = NULL;
    writer->details.count = 0;
}

ofs_status ofs_writer_event(ofs_writer *writer, const char *event, const char *object) {
    if (ofs_writer_begin(writer)) {
        ofs_writer_complete_event(writer);
        writer->event = ofs_writer_keep_name(writer, "the name of an event", event);
        writer->event_node = ofs_writer_keep(writer, "the name of an object", object);
    }
    return writer_status(writer);
}

static bool is_allowed(const datum *detail) {
    if (same_name(detail->key, "name")) {
        return detail->kind == DATUM_TEXT || detail->kind == DATUM_NULL;
    }
    if (same_name(detail->key, "dt")) {
        return detail->kind == DATUM_NUMBER;
    }
    return !same_name(detail->key, "node") && !ofs_is_word(detail->key, "event");
}

static ofs_status add_detail(ofs_writer *writer, datum detail) {
    const char *key = ofs_writer_begin(writer) ? ofs_writer_keep_name(writer, "the key of a detail", detail.key) : NULL;
    if (!key) {
        return writer_status(writer);
    }
    if (!writer->event) {
        ofs_writer_refuse(writer, OFS_ERROR_STATE, "the detail " QUOTED " comes before any event of its tick", key);
        return writer->fault.status;
    }
    detail.key = ofs_event_key(writer->event, key);
    if (is_allowed(&detail)) {
        put(writer, &writer->details, writer->event, detail);
    } else {
        ofs_writer_refuse(writer, OFS_ERROR_ARGUMENT,
                          "the detail " QUOTED " of " QUOTED
                          " is refused: \"event\" and \"node\" are taken, \"name\" is text and \"dt\" is a number",
                          key, writer->event);
    }
    return writer->fault.status;
}

ofs_status ofs_writer_event_number(ofs_writer *writer, const char *key, double value) {
    return add_detail(writer, datum_number(key, value));
}

ofs_status ofs_writer_event_flag(ofs_writer *writer, const char *key, bool value) {
    return add_detail(writer, datum_flag(key, value));
}

ofs_status ofs_writer_event_text(ofs_writer *writer, const char *key, const char *value) {
    return add_detail(writer, datum_text(key, value));
}
