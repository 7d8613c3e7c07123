// Turns the lines of a trace into columns, which are about ten times smaller and need no parsing in the browser.
#ifndef OFS_HARNESS_VIEW_PACKER_H
#define OFS_HARNESS_VIEW_PACKER_H

#include "support/name_set.h"
#include "view/column.h"

typedef struct packed_column {
    column column;
    bool is_present; // Only of the column that says whether a node exists.
} packed_column;

// Starts as all zeros.
typedef struct packer {
    text unread;       // The start of a line whose end has not come yet.
    text lines;        // The lines so far without their "nodes", with commas between them.
    shared_names keys; // `"node","field"` for each column. The field is null in the one that says if the node exists.
    VECTOR_OF(packed_column) columns;
    text key;
    size_t bytes_taken;
    bool has_hashes;
    fault fault; // Only memory can run out.
} packer;

// Takes the next piece of a trace in Offstage's own spelling. Its context is a packer.
ofs_write_fn ofs_packer_take;

// Adds `{"lines":[...],"columns":[...]}` to `index`, and the packed floats to `bytes`.
void ofs_packer_write(const packer *packer, text *index, text *bytes);

void ofs_packer_free(packer *packer);

#endif
