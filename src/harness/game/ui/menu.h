// Menu and its items.
#ifndef OFS_GAME_UI_MENU_H
#define OFS_GAME_UI_MENU_H

#include "game/scene.h"

typedef enum item_image {
    IMAGE_NORMAL,
    IMAGE_SELECTED,
    IMAGE_DISABLED,
    IMAGE_COUNT,
} item_image;

// One struct serves every class of item.
typedef struct cc_menu_item {
    cc_node node;
    bool enabled, selected;
    script_handler tap_handler;

    // MenuItemLabel and its subclasses.
    cc_node *label;
    float original_scale;
    ofs_color disabled_color, enabled_color;

    // MenuItemSprite and MenuItemImage.
    cc_node *images[IMAGE_COUNT];

    // MenuItemToggle.
    VECTOR_OF(struct cc_menu_item *) choices;
    struct cc_menu_item *shown;
    unsigned shown_index;
} cc_menu_item;

extern const cc_class ofs_menu_item_class, ofs_label_item_class, ofs_font_item_class, ofs_atlas_item_class,
    ofs_sprite_item_class, ofs_image_item_class, ofs_toggle_item_class;

cc_menu_item *ofs_menu_item_create(game *game, const cc_class *kind);
void ofs_menu_item_set_enabled(cc_menu_item *item, bool enabled);
void ofs_menu_item_set_selected(cc_menu_item *item, bool selected);
void ofs_menu_item_activate(cc_menu_item *item);
void ofs_menu_item_set_label(cc_menu_item *item, cc_node *label);
void ofs_menu_item_set_image(cc_menu_item *item, item_image which, cc_node *image);
void ofs_menu_item_add_choice(cc_menu_item *toggle, cc_menu_item *choice);
void ofs_menu_item_clear_choices(cc_menu_item *toggle);
void ofs_menu_item_show_choice(cc_menu_item *toggle, unsigned index);

typedef struct cc_menu {
    cc_layer layer;
    bool enabled, tracking;
    cc_menu_item *selected; // Always one of its children.
    ofs_node camera;        // Through which the tracked touch began.
} cc_menu;

extern const cc_class ofs_menu_class;

cc_menu *ofs_menu_create(game *game);

// menu_layout.c
void ofs_menu_align_in_line(cc_menu *menu, bool vertically, float padding);
// `counts` has the number of items in each row, or in each column.
void ofs_menu_align_in_columns(cc_menu *menu, const int *counts, size_t row_count);
void ofs_menu_align_in_rows(cc_menu *menu, const int *counts, size_t column_count);

#endif
