// The classes of a Studio file and their fields. Both readers, and the comparison of files, work from this one table.
#ifndef OFS_HARNESS_STUDIO_FIELDS_H
#define OFS_HARNESS_STUDIO_FIELDS_H

#include "studio/file.h"

typedef enum studio_type {
    STUDIO_FLAG,
    STUDIO_BYTE,
    STUDIO_WHOLE,
    STUDIO_FLOAT,
    STUDIO_STRING,
    STUDIO_PAIR,
    STUDIO_BLEND_FUNCTION, // Kept as an ofs_point.
    STUDIO_RECT,
    STUDIO_RGBA,
    STUDIO_RGB, // A studio_color whose alpha is not used.
    STUDIO_RESOURCE,
} studio_type;

typedef struct studio_field {
    const char *noun; // NULL ends a list.
    studio_type type;
    size_t offset; // In a studio_node.
    int slot;      // In the table of a .csb.
    float csb_default;
    // In a .csd: "Attribute"; or "Element/First/Second" for a pair, where the element may be left out; or "Element".
    const char *xml;
    float csd_default[2];
    const char *csd_text;     // The default of a text.
    const char *const *words; // For a number that a .csd spells: the words from 0, then NULL.
} studio_field;

typedef struct studio_class {
    const char *name;
    studio_kind kind;
    // How many tables of a .csb lie around the common fields, each in the first slot of the one before.
    int wrappers;
    const studio_field *fields, *more_fields; // Either may be NULL.
} studio_class;

extern const studio_field ofs_studio_common_fields[], ofs_studio_layout_fields[];

// Never NULL. A class that we do not know has the kind STUDIO_OTHER, and no name.
const studio_class *ofs_studio_class(const char *name);

static inline void *studio_field_in(const studio_node *node, const studio_field *field) {
    return (char *)node + field->offset;
}

#endif
