// Writes the pieces of game/look.h as JSON. tools/viewer/stage/pieces.js draws them.
#ifndef OFS_HARNESS_VIEW_PIECES_H
#define OFS_HARNESS_VIEW_PIECES_H

#include "game/look.h"
#include "game/node.h"
#include "support/name_set.h"

#include <offstage/view.h>

// Set `def` and `fault`, and leave the rest zero.
typedef struct piece_writer {
    look look;
    const ofs_view_def *def;
    fault *fault;
    text json;
    shared_names paths;
    VECTOR_OF(int32_t) file_numbers; // By the number of the path.
    int depth;
} piece_writer;

// Each gives a JSON list that lasts until the next call, or NULL when memory runs out.

// The pieces of a node and of its inner parts.
const char *ofs_write_node_pieces(piece_writer *writer, cc_node *node);

// One piece, for a node that has no class.
const char *ofs_write_one_piece(piece_writer *writer, const piece *piece);

// Adds `[a,b,c,d,tx,ty]`. A number that is not finite becomes 0.
void ofs_write_matrix(text *json, ofs_affine matrix);

void ofs_piece_writer_free(piece_writer *writer);

#endif
