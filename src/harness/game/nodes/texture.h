// Texture2D and TextureCache. A texture has its picture's size, and no pixels.
#ifndef OFS_GAME_TEXTURE_H
#define OFS_GAME_TEXTURE_H

#include "game/look.h"
#include "game/node.h"
#include "game/nodes/object_table.h"

// OpenGL's numbers.
enum {
    BLEND_ONE = 1,
    BLEND_SRC_ALPHA = 770,
    BLEND_ONE_MINUS_SRC_ALPHA = 771,
};

typedef struct blend_func {
    int source, destination;
} blend_func;

#define PREMULTIPLIED_BLEND ((blend_func){BLEND_ONE, BLEND_ONE_MINUS_SRC_ALPHA})
#define STRAIGHT_BLEND ((blend_func){BLEND_SRC_ALPHA, BLEND_ONE_MINUS_SRC_ALPHA})
#define ADDITIVE_BLEND ((blend_func){BLEND_SRC_ALPHA, BLEND_ONE})

// The engine's numbers.
enum {
    PIXELS_AUTO = 0,
    PIXELS_RGBA8888 = 2,
    PIXELS_RGB888 = 3,
};

typedef struct cc_texture {
    cc_ref ref;
    int width, height;            // In pixels.
    const struct game_file *file; // NULL if it comes from none.
    int pixel_format;
    bool is_premultiplied, has_mipmaps;
    float max_s, max_t;
} cc_texture;

typedef struct picture_request {
    const struct game_file *file;
    char *name;
    script_handler handler;
    uint64_t tick;
} picture_request;

typedef struct cc_texture_cache {
    cc_ref ref;
    object_table textures;               // By full path.
    VECTOR_OF(picture_request) requests; // The oldest first.
    size_t answered;                     // How many of those are over.
    int default_pixel_format;
    bool is_set_up, has_callback, premultiplies_pvr;
    size_t answers_allowed; // Each answer takes one. A replay lowers it, to get pictures when the device got them.
} cc_texture_cache;

extern const cc_class ofs_texture_class, ofs_texture_cache_class;

// A texture of no file, such as a RenderTexture's.
cc_texture *ofs_cc_texture_create(game *game, int width, int height);

// In points. Zero for NULL.
cc_size ofs_cc_texture_size(const cc_texture *texture);
ofs_rect ofs_cc_texture_rect(const cc_texture *texture);

// How a node blends the texture unless it is told otherwise.
blend_func ofs_cc_texture_blend(const cc_texture *texture);

// For a look. `source` is in pixels.
picture_piece ofs_cc_texture_piece(const cc_texture *texture, ofs_rect source, blend_func blend);

// NULL if the game has halted.
cc_texture_cache *ofs_cc_texture_cache(game *game);

// addImage. NULL, with a warning, if the file is missing or is no picture.
cc_texture *ofs_add_image(game *game, const char *name);

// The same for an atlas that states its picture's size. That size serves if the format is unknown, as it is when a game
// encrypts its pictures.
cc_texture *ofs_add_atlas_image(game *game, const char *name, ofs_point stated_size);

cc_texture *ofs_texture_of_file(cc_texture_cache *cache, const struct game_file *file);

// Takes over the handler, which gets the texture or nil.
void ofs_add_image_async(game *game, const char *name, script_handler handler);

// Silences the requests that were made under that name, or all for NULL. Their pictures still load.
void ofs_unbind_image_async(game *game, const char *name);

// A key is a full path, or a name that FileUtils finds.
cc_texture *ofs_cached_texture(game *game, const char *key);
void ofs_remove_cached_texture(game *game, const char *key);

// Reads the file again into the texture. False if it is no picture.
bool ofs_cc_texture_read(cc_texture *texture, const struct game_file *file);

// What a sprite without a texture has.
cc_texture *ofs_white_texture(game *game);

#endif
