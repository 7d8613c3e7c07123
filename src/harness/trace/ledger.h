// Named objects as they are now and as a trace last had them, from which it writes the difference.
#ifndef OFS_HARNESS_LEDGER_H
#define OFS_HARNESS_LEDGER_H

#include "trace/lines.h"

// The strings in it must last as long as the ledger.
typedef struct entry {
    const char *name;
    record now, written;
    datum_list own, own_written;
    bool is_present, was_present, is_touched;
} entry;

// Starts as all zeros. Entries are numbered, and written, in the order in which they were added.
typedef struct ledger {
    VECTOR_OF(entry) entries;
    VECTOR_OF(size_t) touched;
} ledger;

// Adds an object that is not present yet. False when memory runs out.
bool ofs_ledger_add(ledger *ledger, const char *name);

// The entry, for the caller to change. An object that comes to be present starts from the defaults.
entry *ofs_ledger_touch(ledger *ledger, size_t number, bool is_present);

// Writes the line, if there is anything to say. Without `with_values`, changes of objects wait for a later one.
void ofs_ledger_write(ledger *ledger, text *text, const tick_line *line, const selection *selection, bool with_values);

void ofs_ledger_free(ledger *ledger);

#endif
