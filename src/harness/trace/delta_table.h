// Named objects as they are now and as a trace last had them, from which it writes the difference.
#ifndef OFS_HARNESS_DELTA_TABLE_H
#define OFS_HARNESS_DELTA_TABLE_H

#include "trace/lines.h"
#include "trace/node_table.h"

// The strings in it must last until it has been written with others in their place.
typedef struct entry {
    const char *name;
    record now, written;
    datum_list own, own_written;
    bool is_present, was_present, is_touched;
} entry;

// Starts as all zeros. Entries are written in the order of their numbers.
typedef struct delta_table {
    VECTOR_OF(entry) entries;
    entry transition;
    VECTOR_OF(size_t) touched;
} delta_table;

// The entry, for the caller to name and change; or NULL when memory runs out. An object that comes to be present starts
// from the defaults. The number may be TRANSITION_NUMBER.
entry *ofs_delta_table_touch(delta_table *delta_table, size_t number, bool is_present);

// Writes the line, if there is anything to say. Without `with_values`, changes of objects wait for a later one.
// If the selection has subtrees, it is for the caller to touch only the objects that it selects.
void ofs_delta_table_write(delta_table *delta_table, text *text, const tick_line *line, const selection *selection,
                           bool with_values);

void ofs_delta_table_free(delta_table *delta_table);

#endif
