// The hash of a world, and snapshots of it. Both are the same on every machine.
#ifndef OFFSTAGE_SNAPSHOT_H
#define OFFSTAGE_SNAPSHOT_H

#include <offstage/base.h>
#include <offstage/world.h>

OFS_BEGIN_DECLS

/// XXH3 of all that can be seen of the world: its clock, director and generator, and every node and actor. Handles and
/// memory play no part. docs/determinism.md gives the bytes that are hashed, which no release changes.
OFS_API ofs_status ofs_world_hash(ofs_world *world, uint64_t *hash);

/// Saves the whole world with `host_size` bytes of your own, which may be none. The snapshot belongs to the world, and
/// lasts until the next save. Refused inside a callback, and in a world that has halted.
OFS_API ofs_status ofs_world_save(ofs_world *world, const void *host, size_t host_size, const void **snapshot,
                                  size_t *size);

/// Makes the world what the saved one was, with its profile, rate, window and work limit, and calls nothing. The
/// handles of the saved world are then this one's, and its former handles are not. It keeps its allocator, its
/// listeners and what is registered, which must include every callback, easing and leaf that the snapshot uses.
///
/// A snapshot that is cut short, damaged or of a later release is OFS_ERROR_FORMAT. After any failure the world is as
/// it was. A world that has halted can be restored. Refused inside a callback.
OFS_API ofs_status ofs_world_restore(ofs_world *world, const void *snapshot, size_t size);

typedef struct ofs_snapshot_info {
    uint32_t version; ///< Of the format.
    ofs_profile profile;
    double fps;
    uint64_t tick;
    const void *host; ///< Your own bytes, inside the snapshot and not aligned.
    size_t host_size;
} ofs_snapshot_info;

/// Checks a snapshot's checksum and fills `info`; pass `sizeof *info` as `info_size`. Returns why the snapshot cannot
/// be read, or NULL if it can.
OFS_API const char *ofs_snapshot_read(const void *snapshot, size_t size, ofs_snapshot_info *info, size_t info_size);

OFS_END_DECLS

#endif
