// What the files of this folder share.
#ifndef OFS_WORLD_PARTS_H
#define OFS_WORLD_PARTS_H

#include "runtime/world.h"

// All but `lasting` and `registry`, which a restore carries over. `def` must be valid. False if memory has run out;
// free the contents either way.
bool ofs_init_world_contents(ofs_world *world, const ofs_world_def *def);
void ofs_free_world_contents(ofs_world *world);

// The system that belongs in a slot of this world, whether or not the world has it yet.
const system_class *ofs_system_for(const ofs_world *world, system_slot slot);

// XXH3.
uint64_t ofs_checksum(const void *bytes, size_t size);

#endif
