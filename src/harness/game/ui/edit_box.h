// ccui.EditBox. On a device it opens the system's own input, so this is how it behaves on phones.
#ifndef OFS_GAME_UI_EDIT_BOX_H
#define OFS_GAME_UI_EDIT_BOX_H

#include "game/ui/button.h"

enum {
    INPUT_PASSWORD = 0, // A cc.EDITBOX_INPUT_FLAG.
};

typedef struct edit_box_font {
    char *name;
    int size;
    cc_color4 color;
} edit_box_font;

// After a change to a field, call ofs_widget_invalidate().
typedef struct cc_edit_box {
    cc_widget widget;
    widget_picture pictures[BUTTON_PICTURE_COUNT];
    char *string, *placeholder;
    edit_box_font font, placeholder_font;
    int max_length; // In characters. A negative one is none.
    int input_mode, input_flag, return_type, alignment;
    script_handler handler; // It hears "began", "changed", "ended" and "return".
} cc_edit_box;

extern const cc_class ofs_edit_box_class;

cc_edit_box *ofs_edit_box_create(game *game, cc_size size);

#endif
