// A game's unnamed nodes are called "Sprite", "Sprite#2" and so on, in the order in which they appear. One more sprite
// early in a run then gives every later one another name. This finds which nodes of two traces are really the same.
#ifndef OFS_HARNESS_RENUMBER_H
#define OFS_HARNESS_RENUMBER_H

#include "diff/trace_stream.h"

// Writes a copy of the older trace in which nodes have the names that they have in the newer. Returns NULL if no name
// would change, if there is no room for the copy, or after a fault. `*count` gets how many names changed.
FILE *ofs_renumber_trace(const origin *older, const origin *newer, size_t *count, fault *fault);

#endif
