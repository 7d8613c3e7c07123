// What an artist has changed between two Studio files, in words.
#ifndef OFS_HARNESS_STUDIO_CHANGES_H
#define OFS_HARNESS_STUDIO_CHANGES_H

#include "studio/file.h"
#include "support/name_set.h"

// Tells `report` a line for each change. With a `clip`, changes to other clips and to keys that it does not play are
// left out. False, with a fault, if memory has run out.
bool ofs_studio_describe_changes(const studio_file *before, const studio_file *after, const char *clip,
                                 ofs_note_fn *report, void *context, fault *fault);

// The rest is shared by node_changes.c and track_changes.c.

typedef struct listed_node {
    const studio_node *node;
    size_t parent;  // NOT_FOUND for the root.
    size_t partner; // The same node in the other file, or NOT_FOUND.
    size_t end;     // Its descendants follow it in the list, up to here.
} listed_node;

typedef struct file_side {
    const studio_file *file;
    VECTOR_OF(listed_node) nodes;
    shared_names tags;
    VECTOR_OF(size_t) by_tag; // The first node that has each of `tags`.
} file_side;

typedef struct comparison {
    file_side before, after;
    const char *clip;
    ofs_note_fn *report;
    void *context;
    fault *fault;
    text line;
} comparison;

// A line is built in `line`, and then sent.
void ofs_send_change(comparison *comparison);
void ofs_add_node_path(text *line, const file_side *side, size_t number);
void ofs_add_numbers(text *line, const float *values, size_t count);
void ofs_add_resource(text *line, const studio_resource *resource);

// The first node that has the action tag, or NOT_FOUND.
size_t ofs_listed_with_tag(const file_side *side, int32_t action_tag);

// A .csd keeps four decimals.
bool ofs_same_numbers(const float *a, const float *b, size_t count);
bool ofs_same_resource(const studio_resource *a, const studio_resource *b);

void ofs_describe_field_changes(comparison *comparison, size_t after_number);
void ofs_describe_animation_changes(comparison *comparison);

#endif
