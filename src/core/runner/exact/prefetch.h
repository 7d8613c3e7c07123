// Waking an instance touches a dozen scattered cache lines. Asking for those of a whole chain at once overlaps the
// waiting.
#ifndef OFS_EXACT_PREFETCH_H
#define OFS_EXACT_PREFETCH_H

#include "runner/exact/queue.h"

void ofs_prefetch_chain(const ofs_world *world, const chain *chain);

#endif
