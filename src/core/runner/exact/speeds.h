// Finding a running Speed by its tag.
#ifndef OFS_EXACT_SPEEDS_H
#define OFS_EXACT_SPEEDS_H

#include "runtime/world.h"

void ofs_note_fork_started(ofs_world *world, pool_ref fork);
void ofs_note_fork_ended(ofs_world *world, pool_ref fork);
void ofs_exact_set_tagged_speed(ofs_world *world, node_id id, int32_t tag, double speed);

#endif
