// Counting the uses of each argument, for the user functions that have a release function. For the others these do
// nothing.
#ifndef OFS_RUNTIME_ARGUMENTS_H
#define OFS_RUNTIME_ARGUMENTS_H

#include "base/memory.h"

typedef struct argument_count {
    uint64_t argument;
    uint32_t function; // 0 in a vacant entry.
    uint32_t uses;
} argument_count;

// A hash table with linear probing.
typedef struct argument_table {
    argument_count *entries;
    uint32_t count, capacity;
} argument_table;

// If memory runs out, the world halts.
void ofs_retain_argument(ofs_world *world, uint32_t function, uint64_t argument);
void ofs_release_argument(ofs_world *world, uint32_t function, uint64_t argument);
bool ofs_argument_is_in_use(const ofs_world *world, uint32_t function, uint64_t argument);

// For an argument that was accepted: releases it unless something uses it.
void ofs_offer_argument(const ofs_world *world, uint32_t function, uint64_t argument);

// Releases those of a table that is about to be freed, unless the world's own has them too. Pass the world's own table
// to release them all.
void ofs_release_arguments(const ofs_world *world, const argument_table *table);

#endif
