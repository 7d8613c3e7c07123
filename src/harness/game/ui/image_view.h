// ccui.ImageView.
#ifndef OFS_GAME_UI_IMAGE_VIEW_H
#define OFS_GAME_UI_IMAGE_VIEW_H

#include "game/ui/widget.h"

enum {
    IMAGE_VIEW_PICTURE,
};

typedef struct cc_image_view {
    cc_widget widget;
    widget_picture picture;
} cc_image_view;

extern const cc_class ofs_image_view_class;

cc_image_view *ofs_image_view_create(game *game);

#endif
