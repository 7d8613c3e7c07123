// XXH3, and what an archive needs of a hash that is under way.
#ifndef OFS_STATE_HASH_H
#define OFS_STATE_HASH_H

#include "snapshot/archive.h"

uint64_t ofs_checksum(const void *bytes, size_t size);

// Hashes what has been written, and starts the buffer again.
void ofs_drain_into_hash(archive *archive);

// The node's place among the living nodes in the order of their creation, from 1; 0 for none, or an internal one.
uint32_t ofs_rank_in_hash(const archive *archive, node_id id);

#endif
