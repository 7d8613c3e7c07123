// A hash table from a name within a scope to a number. It does not own the names.
#ifndef OFS_BASE_NAMES_H
#define OFS_BASE_NAMES_H

#include <offstage/world.h>

typedef struct name_entry {
    const char *name; // NULL in an empty entry.
    uint32_t scope, hash, value;
} name_entry;

typedef struct name_table {
    name_entry *entries;
    uint32_t count, capacity;
} name_table;

// 0 if the name is not there.
uint32_t ofs_names_find(const name_table *table, uint32_t scope, const char *name);

// Adds or replaces. Only adding can run out of memory.
bool ofs_names_put(name_table *table, const ofs_allocator *allocator, uint32_t scope, const char *name, uint32_t value);

void ofs_names_remove(name_table *table, uint32_t scope, const char *name);
void ofs_names_destroy(name_table *table, const ofs_allocator *allocator);

#endif
