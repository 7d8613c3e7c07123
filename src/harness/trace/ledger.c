#include "trace/ledger.h"

#include <stdlib.h>

bool ofs_ledger_add(ledger *ledger, const char *name) {
    // With room for every entry, touching one cannot fail.
    return VECTOR_ROOM(ledger->touched, ledger->entries.count + 1 - ledger->touched.count) &&
           VECTOR_ADD(ledger->entries, (entry){.name = name});
}

entry *ofs_ledger_touch(ledger *ledger, size_t number, bool is_present) {
    entry *entry = &ledger->entries.items[number];
    if (!entry->is_touched) {
        entry->is_touched = true;
        ledger->touched.items[ledger->touched.count++] = number;
    }
    if (!entry->is_present) {
        entry->now = ofs_default_record();
        entry->own.count = 0;
    }
    entry->is_present = is_present;
    return entry;
}

// Fills `changes`, which has room for the keys of both lists, and returns their number.
static size_t find_own_changes(const entry *entry, const selection *selection, datum *changes) {
    const data now = data_of(&entry->own);
    const data written = data_of(&entry->own_written);
    size_t count = 0;
    for (size_t i = 0; i < now.count; i++) {
        const datum before = ofs_data_find(written, now.items[i].key);
        if (!ofs_datum_agrees(&now.items[i], &before, NULL, NULL) && selects_own_field(selection, before.key)) {
            changes[count++] = now.items[i];
        }
    }
    for (size_t i = 0; i < written.count; i++) {
        const datum after = ofs_data_find(now, written.items[i].key);
        if (after.kind == DATUM_NULL && selects_own_field(selection, after.key)) {
            changes[count++] = after;
        }
    }
    return count;
}

static void write_name(text *text, const entry *entry, bool *has_nodes) {
    add_before_node(text, has_nodes);
    ofs_text_add_quoted(text, entry->name);
    text_add(text, ":");
}

static void write_changes(text *text, entry *entry, const selection *selection, bool *has_nodes) {
    if (!entry->was_present) {
        entry->written = ofs_default_record();
        entry->own_written.count = 0;
    }
    field_set fields = ofs_fields_that_differ(&entry->written, &entry->now) & selected_fields(selection);
    datum own[2 * MOST_DATA];
    size_t own_count = find_own_changes(entry, selection, own);
    if (!fields && !own_count && entry->was_present) {
        return;
    }
    write_name(text, entry, has_nodes);
    ofs_fields_write(text, fields, &entry->now);
    for (size_t i = 0; i < own_count && !text->failed; i++) {
        text->count--; // The closing brace.
        text_add(text, fields || i ? "," : "");
        ofs_datum_write(text, &own[i]);
        text_add(text, "}");
        text->failed |= !ofs_data_set(&entry->own_written, own[i]);
    }
    entry->written = entry->now;
}

static bool write_entries(ledger *ledger, text *text, const selection *selection) {
    bool has_nodes = false;
    ofs_sort_sizes(ledger->touched.items, ledger->touched.count);
    for (size_t i = 0; i < ledger->touched.count; i++) {
        entry *entry = &ledger->entries.items[ledger->touched.items[i]];
        entry->is_touched = false;
        if (!selects_node(selection, entry->name)) {
            continue;
        }
        if (entry->is_present) {
            write_changes(text, entry, selection, &has_nodes);
        } else if (entry->was_present) {
            write_name(text, entry, &has_nodes);
            text_add(text, "null");
        }
        entry->was_present = entry->is_present;
    }
    ledger->touched.count = 0;
    return has_nodes;
}

void ofs_ledger_write(ledger *ledger, text *text, const tick_line *line, const selection *selection, bool with_values) {
    size_t start = text->count;
    ofs_begin_line(text, line);
    bool has_nodes = with_values && write_entries(ledger, text, selection);
    ofs_end_line(text, line, selection, start, has_nodes);
}

void ofs_ledger_free(ledger *ledger) {
    for (size_t i = 0; i < ledger->entries.count; i++) {
        free(ledger->entries.items[i].own.items);
        free(ledger->entries.items[i].own_written.items);
    }
    free(ledger->entries.items);
    free(ledger->touched.items);
}
