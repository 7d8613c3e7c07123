// The world's random generator: PCG32 (XSH-RR), seeded with the def's `seed` on stream 54. It is part of the hash and
// of snapshots, so logic that draws from it stays the same on every machine.
#ifndef OFFSTAGE_RANDOM_H
#define OFFSTAGE_RANDOM_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// The next 32 bits. 0 for a world that is NULL or has halted.
OFS_API uint32_t ofs_world_random_bits(ofs_world *world);

/// The next 32 bits over 2^32: at least 0, and less than 1.
OFS_API double ofs_world_random(ofs_world *world);

/// Starts the generator again, as in a new world with that seed.
OFS_API ofs_status ofs_world_seed(ofs_world *world, uint64_t seed);

OFS_END_DECLS

#endif
