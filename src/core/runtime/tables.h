// What an archive keeps while it works: the numbers that stand in the bytes for records and registered functions.
#ifndef OFS_RUNTIME_TABLES_H
#define OFS_RUNTIME_TABLES_H

#include "runtime/archive.h"

typedef struct numbered_ref {
    pool_ref ref; // 0 in an empty entry.
    uint32_t number;
} numbered_ref;

typedef struct saved_user_function {
    const char *name;
    uint32_t number; // In this world; 0 if it has none of that name.
    uint8_t kind, property;
    bool internal;
} saved_user_function;

typedef struct archive_tables {
    index_array programs, runs, leaves; // Each numbered from 1. While saving, only the counts are kept.
    numbered_ref *numbers;              // While saving: a hash table of them all.
    uint32_t numbered, capacity;
    ARRAY_OF(saved_user_function) user_functions; // While loading.
    uint8_t types[UINT8_MAX];                     // Of the programs so far, in the order in which they were named.
    uint8_t type_count;
} archive_tables;

// Gives the record the next number of `list`.
bool ofs_number_record(archive *archive, index_array *list, pool_ref ref);

// While saving: the record's number, or 0 if it has none yet.
uint32_t ofs_number_of(const archive *archive, pool_ref ref);

// A record of `list` that may have come before. If so `*ref` is that, and the result is true; if not, it follows.
bool ofs_archive_known(archive *archive, const index_array *list, pool_ref *ref);

void ofs_free_tables(archive_tables *tables, const ofs_allocator *allocator);

#endif
