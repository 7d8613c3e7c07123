// The changes of one field of one node, packed for the viewer. tools/viewer/model/unpack.js reads them.
#ifndef OFS_HARNESS_VIEW_COLUMN_H
#define OFS_HARNESS_VIEW_COLUMN_H

#include "support/text.h"

// `count` ticks, each of which is `gap` after the one before.
typedef struct tick_run {
    uint64_t gap, count;
} tick_run;

// Starts as all zeros. It holds floats for as long as every value is a float, or a list of `width` floats.
// From the first other value on, it holds all its values as JSON.
typedef struct column {
    VECTOR_OF(tick_run) runs;
    uint64_t last_tick;
    VECTOR_OF(float) floats;
    size_t width;
    text json;
} column;

// Ticks must rise. `value` is JSON, and the byte after it must not be part of a number. The locale must be "C".
// False when memory runs out.
bool ofs_column_add(column *column, uint64_t tick, const char *value, size_t size);

// Adds `[gap,count,...],` to `index`, and then either `[value,...]`, or `width,size` with `size` bytes in `bytes`.
void ofs_column_write(const column *column, text *index, text *bytes);

void ofs_column_free(column *column);

#endif
