// ccui.Scale9Sprite: a sprite whose borders keep their size when it is stretched.
#ifndef OFS_GAME_UI_SCALE9_SPRITE_H
#define OFS_GAME_UI_SCALE9_SPRITE_H

#include "game/nodes/sprite.h"
#include "game/ui/layout_parameter.h"

typedef struct cc_scale9 {
    cc_sprite sprite;
    margins borders;
    bool slices; // Otherwise it stretches as a whole.
} cc_scale9;

extern const cc_class ofs_scale9_class;

cc_scale9 *ofs_scale9_create(game *game);

// Cap insets are the part that stretches, from the top left of the untrimmed picture. All zeros is the middle third.
ofs_rect ofs_scale9_cap_insets(const cc_scale9 *sprite);
void ofs_scale9_set_cap_insets(cc_scale9 *sprite, ofs_rect insets);
void ofs_scale9_set_slices(cc_scale9 *sprite, bool slices);

// Call it after a change to `borders`.
void ofs_scale9_update(cc_scale9 *sprite);

// As ofs_sprite_init_with_file(). Of an Android nine-patch, NAME.9.png, it leaves out the marks around the picture.
bool ofs_scale9_init_with_file(cc_scale9 *sprite, const char *name, const ofs_rect *rect);

void ofs_scale9_copy(cc_scale9 *copy, const cc_scale9 *model);

#endif
