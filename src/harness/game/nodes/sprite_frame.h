// SpriteFrame and SpriteFrameCache.
#ifndef OFS_GAME_SPRITE_FRAME_H
#define OFS_GAME_SPRITE_FRAME_H

#include "game/nodes/texture.h"

typedef struct frame_shape {
    ofs_rect rect;
    ofs_point offset;      // From the centre of the untrimmed frame to that of `rect`.
    cc_size original_size; // Before trimming.
} frame_shape;

typedef struct cc_sprite_frame {
    cc_ref ref;
    cc_texture *texture; // Use ofs_sprite_frame_texture().
    char *texture_name;  // Of a frame that was made from a file, which is loaded when it is needed.
    frame_shape points, pixels;
    bool is_rotated, has_anchor, has_center;
    ofs_point anchor;
    ofs_rect center; // For a nine-slice, in points.
    // For traces: its name in the cache, or NULL. It keeps the name after it is removed, unless it was added in the
    // same tick. The text lasts as long as the game.
    const char *name;
    uint64_t named_in; // The tick.
    size_t plist;      // For the cache.
} cc_sprite_frame;

extern const cc_class ofs_sprite_frame_class, ofs_sprite_frame_cache_class;

ofs_rect ofs_rect_times(ofs_rect rect, float factor);
frame_shape ofs_shape_in_pixels(const game *game, frame_shape points);
frame_shape ofs_shape_in_points(const game *game, frame_shape pixels);

static inline frame_shape untrimmed_shape(ofs_rect rect) {
    return (frame_shape){.rect = rect, .original_size = {rect.width, rect.height}};
}

// `texture` may be NULL.
cc_sprite_frame *ofs_sprite_frame_create(game *game, cc_texture *texture, frame_shape pixels, bool is_rotated);
// All of a picture. NULL, with a warning, if it cannot be loaded.
cc_sprite_frame *ofs_sprite_frame_of_file(game *game, const char *name);
cc_sprite_frame *ofs_sprite_frame_clone(const cc_sprite_frame *frame);
cc_texture *ofs_sprite_frame_texture(const cc_sprite_frame *frame);

// The cache (frame_cache.c).

typedef struct cc_sprite_frame_cache {
    cc_ref ref;
    object_table frames;
    shared_names aliases;
    VECTOR_OF(const char *) alias_targets; // By the number of the alias; NULL once it is removed.
    shared_names plists;
    VECTOR_OF(bool) is_whole; // By the number of the plist: it is loaded, and none of its frames has been removed.
} cc_sprite_frame_cache;

// NULL if the game has halted.
cc_sprite_frame_cache *ofs_sprite_frame_cache(game *game);

// By name or alias. NULL if there is none.
cc_sprite_frame *ofs_find_sprite_frame(game *game, const char *name);

// The same, but it warns if there is none.
cc_sprite_frame *ofs_need_sprite_frame(game *game, const char *name);

// addSpriteFrames. With a NULL `texture` the atlas's own is loaded. What cannot be loaded gives a warning.
void ofs_add_sprite_frames(game *game, const char *plist, cc_texture *texture);
void ofs_add_sprite_frames_with_picture(game *game, const char *plist, const char *picture);
void ofs_add_sprite_frames_from_text(game *game, const char *content, cc_texture *texture);
void ofs_add_sprite_frame(game *game, cc_sprite_frame *frame, const char *name);
bool ofs_has_sprite_frames(game *game, const char *plist);

void ofs_remove_sprite_frame(game *game, const char *name);
void ofs_remove_sprite_frames_of_file(game *game, const char *plist);
void ofs_remove_sprite_frames_of_text(game *game, const char *content);
// All of them, with the aliases, if `is_unwanted` is NULL.
void ofs_remove_sprite_frames(game *game, object_test_fn *is_unwanted, const void *context);

#endif
