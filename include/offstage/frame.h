// Sprite frames, by name. The harness library reads them from plist files.
#ifndef OFFSTAGE_FRAME_H
#define OFFSTAGE_FRAME_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

typedef struct ofs_frame_def {
    size_t size;
    const char *name;  ///< Required.
    const char *atlas; ///< The name of the texture. Default: "".
    ofs_rect rect;     ///< Where the frame is in the texture.
    ofs_point offset;
    float width, height; ///< The size before trimming, which a sprite takes.
    ofs_point anchor;    ///< A sprite takes it if `has_anchor` is set.
    bool has_anchor;
    bool rotated;
    uint8_t reserved[6]; ///< Leaves no padding at the end, so that a later field changes the size.
} ofs_frame_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_frame_def_init(ofs_frame_def *def, size_t size);

/// Adds a frame. Of two with one name the first stays, as in the engines.
OFS_API ofs_status ofs_world_add_frame(ofs_world *world, const ofs_frame_def *def);

/// Gives a frame a second name. A real name wins over an alias, and a later alias over an earlier one.
OFS_API ofs_status ofs_world_add_frame_alias(ofs_world *world, const char *alias, const char *frame);

/// Fills `def`, of `size` bytes, from the frame with that name or alias. Its strings last as long as the world.
OFS_API ofs_status ofs_world_find_frame(ofs_world *world, const char *name, ofs_frame_def *def, size_t size);

/// The real name of the frame with that number, counting from 0 in the order of adding; NULL past the last.
OFS_API const char *ofs_world_frame_name(const ofs_world *world, size_t index);

OFS_END_DECLS

#endif
