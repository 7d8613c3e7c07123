#include "trace/delta_table.h"

#include <stdlib.h>

static entry *entry_at(delta_table *delta_table, size_t number) {
    return number == TRANSITION_NUMBER ? &delta_table->transition : &delta_table->entries.items[number];
}

entry *ofs_delta_table_touch(delta_table *delta_table, size_t number, bool is_present) {
    bool enough = VECTOR_ROOM(delta_table->touched, 1);
    while (enough && number != TRANSITION_NUMBER && delta_table->entries.count <= number) {
        enough = VECTOR_ADD(delta_table->entries, (entry){0});
    }
    if (!enough) {
        return NULL;
    }
    entry *entry = entry_at(delta_table, number);
    if (!entry->is_touched) {
        entry->is_touched = true;
        delta_table->touched.items[delta_table->touched.count++] = number;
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

// A host may give a game's field a value of another kind, which is then its own. Of the two changes that this makes,
// the one that has the value is enough for a reader.
static void drop_doubled_keys(field_set *fields, datum *own, size_t *own_count, entry *entry) {
    for (size_t i = *own_count; (*fields & GAME_FIELDS) && i-- > 0;) {
        field_set doubled = *fields & GAME_FIELDS & ofs_field_bit(own[i].key);
        if (doubled && own[i].kind == DATUM_NULL) {
            ofs_data_set(&entry->own_written, own[i]);
            memmove(&own[i], &own[i + 1], (--*own_count - i) * sizeof *own);
        } else {
            *fields &= ~doubled;
        }
    }
}

static void write_changes(text *text, entry *entry, const selection *selection, bool *has_nodes) {
    if (!entry->was_present) {
        entry->written = ofs_default_record();
        entry->own_written.count = 0;
    }
    field_set fields = ofs_fields_that_differ(&entry->written, &entry->now) & selected_fields(selection);
    datum own[2 * MAX_DATA];
    size_t own_count = find_own_changes(entry, selection, own);
    entry->written = entry->now;
    drop_doubled_keys(&fields, own, &own_count, entry);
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
}

static bool write_entries(delta_table *delta_table, text *text, const selection *selection) {
    bool has_nodes = false;
    ofs_sort_sizes(delta_table->touched.items, delta_table->touched.count);
    for (size_t i = 0; i < delta_table->touched.count; i++) {
        entry *entry = entry_at(delta_table, delta_table->touched.items[i]);
        entry->is_touched = false;
        if (!selection->has_subtrees && !ofs_selects_node(selection, entry->name)) {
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
    delta_table->touched.count = 0;
    return has_nodes;
}

void ofs_delta_table_write(delta_table *delta_table, text *text, const tick_line *line, const selection *selection,
                           bool with_values) {
    size_t start = text->count;
    ofs_begin_line(text, line);
    bool has_nodes = with_values && write_entries(delta_table, text, selection);
    ofs_end_line(text, line, selection, start, has_nodes);
}

void ofs_delta_table_free(delta_table *delta_table) {
    for (size_t i = 0; i < delta_table->entries.count; i++) {
        free(delta_table->entries.items[i].own.items);
        free(delta_table->entries.items[i].own_written.items);
    }
    free(delta_table->entries.items);
    free(delta_table->touched.items);
}
