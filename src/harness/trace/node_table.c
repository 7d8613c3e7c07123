#include "trace/node_table.h"

#include <stdlib.h>

static uint32_t plain_size(const char *name) {
    size_t size = 0;
    for (; name[size]; size++) {
        if (name[size] < ' ' || name[size] > '~' || name[size] == '"' || name[size] == '\\') {
            return 0;
        }
    }
    return (uint32_t)size;
}

size_t ofs_node_table_add(node_table *table, const char *name) {
    const named_node node = {.name = name, .plain_size = plain_size(name)};
    if (table->free_numbers.count) {
        named_node *place = &table->items[table->free_numbers.items[--table->free_numbers.count]];
        const bool is_touched = place->is_touched;
        *place = node;
        place->is_touched = is_touched;
        return (size_t)(place - table->items);
    }
    // With room for every node, touching one cannot fail.
    bool enough = VECTOR_ROOM(table->touched, table->count + 1 - table->touched.count) && VECTOR_ADD(*table, node);
    return enough ? table->count - 1 : NOT_FOUND;
}

size_t ofs_node_table_add_copy(node_table *table, const char *name) {
    char *copy = strdup(name);
    size_t number = copy ? ofs_node_table_add(table, copy) : NOT_FOUND;
    if (number == NOT_FOUND) {
        free(copy);
    } else {
        table->items[number].owns_name = true;
    }
    return number;
}

bool ofs_node_table_set_handle(node_table *table, size_t number, ofs_node handle) {
    table->items[number].handle = handle;
    if (!handle.id) {
        return true;
    }
    size_t index = ofs_node_index(handle);
    while (table->numbers.count <= index) {
        if (!VECTOR_ADD(table->numbers, 0)) {
            return false;
        }
    }
    table->numbers.items[index] = (uint32_t)number;
    return true;
}

bool ofs_node_table_add_game_fields(node_table *table, size_t number) {
    game_fields *fields = table->items[number].game = malloc(sizeof *fields);
    if (fields) {
        *fields = (game_fields){.parent = NOT_FOUND};
    }
    return fields != NULL;
}

bool ofs_node_table_set_text(node_table *table, size_t number, const char *text) {
    game_fields *fields = table->items[number].game;
    text = text && *text ? text : NULL;
    char *copy = text ? strdup(text) : NULL;
    if ((text && !copy) || (fields->text && !VECTOR_ADD(table->old_texts, fields->text))) {
        free(copy);
        return false;
    }
    fields->text = copy;
    ofs_node_table_touch(table, number);
    return true;
}

void ofs_node_table_touch(node_table *table, size_t number) {
    if (!table->items[number].is_touched) {
        table->items[number].is_touched = true;
        table->touched.items[table->touched.count++] = (uint32_t)number;
    }
}

bool ofs_node_table_drop(node_table *table, size_t number) {
    table->items[number].is_present = false;
    table->items[number].handle = (ofs_node){0};
    ofs_node_table_touch(table, number);
    return VECTOR_ROOM(table->free_numbers, table->dropped.count + 1) && VECTOR_ADD(table->dropped, (uint32_t)number);
}

static void free_node(named_node *node) {
    if (node->owns_name) {
        free((void *)node->name);
    }
    if (node->game) {
        free(node->game->text);
        free(node->game);
    }
    *node = (named_node){.is_touched = node->is_touched};
}

static void free_old_texts(node_table *table) {
    while (table->old_texts.count) {
        free(table->old_texts.items[--table->old_texts.count]);
    }
}

void ofs_node_table_recycle(node_table *table) {
    if (table->is_in_use) {
        return;
    }
    while (table->dropped.count) {
        uint32_t number = table->dropped.items[--table->dropped.count];
        free_node(&table->items[number]);
        table->free_numbers.items[table->free_numbers.count++] = number;
    }
    free_old_texts(table);
}

size_t ofs_node_table_search(const node_table *table, const char *name) {
    for (size_t number = 0; number < table->count; number++) {
        if (same_name(table->items[number].name, name)) {
            return number;
        }
    }
    return NOT_FOUND;
}

void ofs_node_table_free(node_table *table) {
    for (size_t number = 0; number < table->count; number++) {
        free_node(&table->items[number]);
    }
    free_old_texts(table);
    free(table->items);
    free(table->numbers.items);
    free(table->touched.items);
    free(table->dropped.items);
    free(table->free_numbers.items);
    free((void *)table->old_texts.items);
}
