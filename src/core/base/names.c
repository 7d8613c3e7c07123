#include "base/names.h"

#include "base/memory.h"

#include <string.h>

// FNV-1a, folded so that the low bits see all of it.
static uint32_t hash_name(uint32_t scope, const char *name) {
    uint32_t hash = 2166136261U ^ (scope * 2654435761U);
    for (; *name; name++) {
        hash = (hash ^ (unsigned char)*name) * 16777619U;
    }
    return hash ^ (hash >> 15);
}

// The entry that has the name, or the empty one where it would go.
static name_entry *probe(const name_table *table, uint32_t scope, const char *name, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        name_entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->name || (entry->hash == hash && entry->scope == scope && strcmp(entry->name, name) == 0)) {
            return entry;
        }
    }
}

static bool grow(name_table *table, const ofs_allocator *allocator) {
    if (table->capacity > UINT32_MAX / 2 / sizeof(name_entry)) {
        return false;
    }
    name_table grown = {.count = table->count, .capacity = table->capacity ? table->capacity * 2 : 16};
    grown.entries = ofs_allocate(allocator, grown.capacity * sizeof(name_entry));
    if (!grown.entries) {
        return false;
    }
    memset(grown.entries, 0, grown.capacity * sizeof(name_entry));
    for (uint32_t i = 0; i < table->capacity; i++) {
        const name_entry *entry = &table->entries[i];
        if (entry->name) {
            *probe(&grown, entry->scope, entry->name, entry->hash) = *entry;
        }
    }
    ofs_names_destroy(table, allocator);
    *table = grown;
    return true;
}

uint32_t ofs_names_find(const name_table *table, uint32_t scope, const char *name) {
    return table->count && name ? probe(table, scope, name, hash_name(scope, name))->value : 0;
}

bool ofs_names_put(name_table *table, const ofs_allocator *allocator, uint32_t scope, const char *name,
                   uint32_t value) {
    if (!ofs_names_find(table, scope, name)) {
        if (table->count >= table->capacity / 2 && !grow(table, allocator)) {
            return false;
        }
        table->count++;
    }
    uint32_t hash = hash_name(scope, name);
    *probe(table, scope, name, hash) = (name_entry){name, scope, hash, value};
    return true;
}

void ofs_names_remove(name_table *table, uint32_t scope, const char *name) {
    if (!ofs_names_find(table, scope, name)) {
        return;
    }
    uint32_t mask = table->capacity - 1;
    uint32_t hole = (uint32_t)(probe(table, scope, name, hash_name(scope, name)) - table->entries);
    // Move up the entries that probed past the hole, so that no tombstones build up.
    for (uint32_t i = (hole + 1) & mask; table->entries[i].name; i = (i + 1) & mask) {
        if (((i - table->entries[i].hash) & mask) >= ((i - hole) & mask)) {
            table->entries[hole] = table->entries[i];
            hole = i;
        }
    }
    table->entries[hole] = (name_entry){0};
    table->count--;
}

void ofs_names_destroy(name_table *table, const ofs_allocator *allocator) {
    ofs_release(allocator, table->entries, table->capacity * sizeof(name_entry));
}
