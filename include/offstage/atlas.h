// Sprite frames from plist files. Part of the harness library.
#ifndef OFFSTAGE_ATLAS_H
#define OFFSTAGE_ATLAS_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

enum {
    OFS_MAX_ATLAS_BYTES = 16777216, ///< The size of a plist file: 16 MiB.
    OFS_MAX_ATLAS_DEPTH = 32,       ///< Levels of values in it.
};

/// Adds the frames and aliases of an XML plist to the world, reading formats 0 to 3 as cocos2d-x 3.17 does: a number
/// that is missing or malformed is zero. A frame's `atlas` is the file's `textureFileName`, or else the file's own name
/// with ".png" as its extension. The texture is not opened.
///
/// A file that is refused adds nothing. `message` gets the file, the line and column, and the cause, cut to fit
/// `message_size`; or "" on success. It may be NULL if the size is 0.
OFS_API ofs_status ofs_atlas_load(ofs_world *world, const char *path, char *message, size_t message_size);

OFS_END_DECLS

#endif
