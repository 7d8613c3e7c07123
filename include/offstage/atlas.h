// Sprite frames and animations from plist files. Part of the harness library; message.h has the rules for messages.
#ifndef OFFSTAGE_ATLAS_H
#define OFFSTAGE_ATLAS_H

#include <offstage/action.h>
#include <offstage/base.h>
#include <offstage/message.h>
#include <offstage/texture.h>

OFS_BEGIN_DECLS

enum {
    OFS_MAX_ATLAS_BYTES = 16777216,   ///< The size of a plist file: 16 MiB.
    OFS_MAX_ATLAS_DEPTH = 32,         ///< Levels of values in it.
    OFS_MAX_ANIMATION_SHEETS = 256,   ///< Atlases that a file of animations lists.
    OFS_MAX_NOTIFICATION_VALUES = 60, ///< Values in one notification.
};

/// Adds the frames and aliases of an XML plist to the world, reading formats 0 to 3 as cocos2d-x 3.17 does: a number
/// that is missing or malformed is zero. A frame's `atlas` is the file's `textureFileName`, or else the file's own name
/// with ".png" as its extension. The texture is not opened. A file that is refused adds nothing.
OFS_API ofs_status ofs_atlas_load(ofs_world *world, const char *path, char *message, size_t message_size);

/// The same for the cache's world, through its folder and reader. A frame's `atlas` is its texture's path in the cache.
///
/// `texture` is one that is cached already. With NULL, the atlas's own is loaded now; if that fails, the frames serve
/// all the same, and ofs_texture_find() does not find their `atlas`.
OFS_API ofs_status ofs_atlas_load_with(ofs_texture_cache *cache, const char *path, const char *texture, char *message,
                                       size_t message_size);

/// Writes an atlas's frames as lines of JSON, in the order of their names' bytes. Unless `problem` is NULL, the picture
/// is then read, and `problem` hears if it is missing or damaged, and of each frame that is empty or outside it.
OFS_API ofs_status ofs_atlas_describe(const char *path, ofs_write_fn *write, ofs_note_fn *problem, void *context,
                                      char *message, size_t message_size);

/// The named animations of one plist. They are constant, serve any world, and have no part in snapshots.
typedef struct ofs_animations ofs_animations;

/// Reads a plist of animations, in format 1 or 2, and loads those of its `spritesheets` that can be read as
/// ofs_atlas_load_with() does. If any of these files is refused, nothing is added and `*animations` is NULL.
OFS_API ofs_status ofs_animations_load(ofs_texture_cache *cache, const char *path, ofs_animations **animations,
                                       char *message, size_t message_size);

/// Frees the animations. Actions that were built from them live on. NULL is fine.
OFS_API void ofs_animations_destroy(ofs_animations *animations);

/// The arguments of ofs_animate_timed(). It lasts as long as its file's animations, and may gain fields at its end.
typedef struct ofs_animation {
    const char *name;
    const ofs_animation_frame *frames;
    size_t count;
    double delay;
    uint32_t loops;
    bool restore;
} ofs_animation;

/// The animation with that name, or NULL.
OFS_API const ofs_animation *ofs_animations_find(const ofs_animations *animations, const char *name);

/// The animation with that number, counting from 0; NULL past the last.
OFS_API const ofs_animation *ofs_animations_at(const ofs_animations *animations, size_t index);

/// What a notification says, as text; or NULL. `notification` is the argument that the callback got. The keys are
/// "name" for the animation, "frame", and "info." before each of the file's own, as in "info.sound".
OFS_API const char *ofs_animations_notification(const ofs_animations *animations, uint64_t notification,
                                                const char *key);

OFS_END_DECLS

#endif
