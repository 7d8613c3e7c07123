// ccui.CheckBox, ccui.RadioButton and ccui.RadioButtonGroup.
#ifndef OFS_GAME_UI_CHECK_BOX_H
#define OFS_GAME_UI_CHECK_BOX_H

#include "game/ui/widget.h"

enum {
    CHECK_BACKGROUND,
    CHECK_BACKGROUND_PRESSED,
    CHECK_CROSS,
    CHECK_BACKGROUND_DISABLED,
    CHECK_CROSS_DISABLED,
    CHECK_PICTURE_COUNT,
};

typedef struct cc_check_button {
    cc_widget widget;
    widget_picture pictures[CHECK_PICTURE_COUNT];
    bool selected;
    float zoom_scale;
    ofs_point background_scale;
    ofs_node group; // Of a radio button.
} cc_check_button;

typedef struct cc_radio_group {
    cc_widget widget;
    VECTOR_OF(cc_check_button *) buttons;
    cc_check_button *selected; // One of `buttons`, or NULL.
    bool allows_no_selection;
} cc_radio_group;

extern const cc_class ofs_check_button_class, ofs_check_box_class, ofs_radio_button_class, ofs_radio_group_class;

cc_check_button *ofs_check_box_create(game *game);
cc_check_button *ofs_radio_button_create(game *game);

// It calls no callback.
void ofs_check_button_set_selected(cc_check_button *button, bool selected);

// Calls the button's callback, and its group's.
void ofs_check_button_notify(cc_check_button *button, bool selected);

// radio_group.c
cc_radio_group *ofs_radio_group_create(game *game);
void ofs_radio_group_add(cc_radio_group *group, cc_check_button *button);
void ofs_radio_group_remove(cc_radio_group *group, cc_check_button *button);
int ofs_radio_group_index(const cc_radio_group *group, const cc_check_button *button); // -1 if it is not there.
void ofs_radio_group_select_quietly(cc_radio_group *group, cc_check_button *button);
void ofs_radio_group_select(cc_radio_group *group, cc_check_button *button);
void ofs_radio_group_allow_no_selection(cc_radio_group *group, bool allows);
void ofs_radio_group_button_selected(cc_radio_group *group, cc_check_button *button);

#endif
