// Sprite and SpriteBatchNode.
#ifndef OFS_GAME_SPRITE_H
#define OFS_GAME_SPRITE_H

#include "game/nodes/sprite_frame.h"

typedef struct cc_sprite {
    cc_node node;
    cc_texture *texture;    // Never NULL, unless the game has halted.
    cc_sprite_frame *frame; // The last that it was given, or NULL.
    frame_shape shape;      // In points.
    ofs_rect center;        // The part that stretches, as fractions from the top left.
    bool is_rotated;
    bool keeps_size; // setStretchEnabled(false): another content size does not stretch the picture.
    bool is_gray;
    bool opacity_modifies_rgb;
    blend_func blend;
    char *resource_name; // The file or frame that it was made from.
    bool is_from_frame;
} cc_sprite;

typedef struct cc_sprite_batch {
    cc_node node;
    cc_texture *texture;
    blend_func blend;
} cc_sprite_batch;

extern const cc_class ofs_sprite_class, ofs_sprite_batch_class;

// For Sprite and its subclasses: an empty sprite, anchored at its centre.
void *ofs_sprite_create_as(game *game, const cc_class *kind, size_t size);

cc_sprite *ofs_sprite_create(game *game);
// These give NULL, with a warning, if the picture or the frame is missing.
cc_sprite *ofs_sprite_of_file(game *game, const char *name);
cc_sprite *ofs_sprite_of_frame_name(game *game, const char *name);

// The engine's init functions: they also reset the anchor and the flips. Those with a result warn before they fail.
void ofs_sprite_init(cc_sprite *sprite, cc_texture *texture, ofs_rect rect, bool is_rotated);
bool ofs_sprite_init_with_file(cc_sprite *sprite, const char *name, const ofs_rect *rect); // NULL for all of it.
bool ofs_sprite_init_with_frame(cc_sprite *sprite, cc_sprite_frame *frame);
bool ofs_sprite_init_with_frame_name(cc_sprite *sprite, const char *name);

// Keeps the rectangle and the size. NULL is the white texture.
void ofs_sprite_set_texture(cc_sprite *sprite, cc_texture *texture);
// setTexture with a name: it shows all of the picture, and takes its size.
void ofs_sprite_set_file(cc_sprite *sprite, const char *name);
// `size` becomes the content size.
void ofs_sprite_set_rect(cc_sprite *sprite, ofs_rect rect, bool is_rotated, cc_size size);
// NULL is a crash.
void ofs_sprite_set_frame(cc_sprite *sprite, cc_sprite_frame *frame);
// In points from the top left of the rectangle.
void ofs_sprite_set_center(cc_sprite *sprite, ofs_rect center);

// The frame that it was given, or else a new one for what it shows.
cc_sprite_frame *ofs_sprite_get_frame(const cc_sprite *sprite);
bool ofs_sprite_shows(const cc_sprite *sprite, const cc_sprite_frame *frame);
// Where the trimmed picture starts within the content.
ofs_point ofs_sprite_offset_position(const cc_sprite *sprite);
// The batch node that it is drawn by, or NULL.
cc_sprite_batch *ofs_sprite_batch_of(const cc_sprite *sprite);

// For SpriteBatchNode and its subclasses.
void *ofs_sprite_batch_create(game *game, const cc_class *kind, size_t size, cc_texture *texture);
void ofs_sprite_batch_destroy(cc_ref *object);

#endif
