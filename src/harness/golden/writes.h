// What can write a field: the bits of label.h, and some more.
#ifndef OFS_HARNESS_WRITES_H
#define OFS_HARNESS_WRITES_H

#include "trace/fields.h"

#include <offstage/label.h>

enum {
    MAX_WRITERS = 3, // That a diagnosis names.
    WRITES_ACTIONS = 1 << 24,
    WRITES_RUNNING = 1 << 25,
    WRITES_Z_ORDER = 1 << 26,
    WRITES_ACTOR = 1 << 27,
    WRITES_DECLARED = 1 << 28,
    WRITES_TEXT = 1 << 29,
    WRITES_CALLFUNCS = 1 << 30,
    WRITES_OF_ACTORS = WRITES_ACTOR | 1 << OFS_PROPERTY_POSITION | 1 << OFS_PROPERTY_ROTATION | OFS_WRITES_VISIBLE |
                       OFS_WRITES_PARENT | WRITES_ACTIONS,
    WRITES_TRANSFORM = (1 << OFS_PROPERTY_OPACITY) - 1 + OFS_WRITES_ORBIT + OFS_WRITES_FRAME + OFS_WRITES_PARENT,
};

typedef struct field_writes {
    const char *prefix; // Of a field's name.
    uint32_t writes;    // Any of these may change the field.
    bool is_inherited;
} field_writes;

field_writes ofs_writes_of_field(size_t field);

// For a method of a node in Lua. 0 if it writes no field.
uint32_t ofs_writes_of_method(const char *method);

#endif
