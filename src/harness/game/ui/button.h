// ccui.Button.
#ifndef OFS_GAME_UI_BUTTON_H
#define OFS_GAME_UI_BUTTON_H

#include "game/ui/widget.h"

enum {
    BUTTON_NORMAL,
    BUTTON_PRESSED,
    BUTTON_DISABLED,
    BUTTON_PICTURE_COUNT,
};

typedef struct cc_button {
    cc_widget widget;
    widget_picture pictures[BUTTON_PICTURE_COUNT];
    float zoom_scale;
    bool has_pressed_action;
} cc_button;

extern const cc_class ofs_button_class;

cc_button *ofs_button_create(game *game);

// The title's label, which is made if there is none. Set its colour, alignment and effects on it directly.
struct cc_label *ofs_button_title(cc_button *button);

void ofs_button_set_title_label(cc_button *button, struct cc_label *label);
void ofs_button_set_title(cc_button *button, const char *title);
void ofs_button_set_font_name(cc_button *button, const char *name);
void ofs_button_set_font_size(cc_button *button, float size);
const char *ofs_button_font_name(const cc_button *button);

// Gives a button that follows its content the size of that content.
void ofs_button_update_size(cc_button *button);

#endif
