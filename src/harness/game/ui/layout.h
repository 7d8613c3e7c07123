// ccui.Layout: a widget with a background, which may clip its children and arrange them.
#ifndef OFS_GAME_UI_LAYOUT_H
#define OFS_GAME_UI_LAYOUT_H

#include "game/ui/widget.h"

typedef enum layout_type {
    LAYOUT_ABSOLUTE,
    LAYOUT_VERTICAL,
    LAYOUT_HORIZONTAL,
    LAYOUT_RELATIVE,
} layout_type;

typedef enum background_type {
    BACKGROUND_NONE,
    BACKGROUND_SOLID,
    BACKGROUND_GRADIENT,
} background_type;

enum {
    LAYOUT_BACKGROUND, // The slot of its picture.
};

// Only the viewer shows it.
typedef struct layout_background {
    int type; // A background_type.
    ofs_color color, start_color, end_color, picture_color;
    uint8_t opacity, picture_opacity;
    ofs_point vector;
    bool scale9;
} layout_background;

typedef struct cc_layout {
    cc_widget widget;
    widget_picture picture;
    layout_background background; // After a change of `scale9` or of the picture's colour, invalidate the layout.
    layout_type type;
    bool needs_layout;
    bool clips;
    int clipping_type;
    bool loops_focus, passes_focus;
} cc_layout;

extern const cc_class ofs_layout_class, ofs_box_classes[LAYOUT_RELATIVE + 1];

cc_layout *ofs_layout_create(game *game);
cc_layout *ofs_box_create(game *game, layout_type type); // A VBox, an HBox or a RelativeBox.

// Of a scroll view, these are about its inner container.
void ofs_layout_set_type(cc_layout *layout, layout_type type);
layout_type ofs_layout_type(cc_layout *layout);

// It takes any node. A layout hands the value on to its children.
void ofs_layout_set_global_z(cc_node *node, float z);

void ofs_layout_remove_picture(cc_layout *layout);

// Has the children arranged when the layout is next drawn, or now. These also work on a list view.
void ofs_layout_request(cc_layout *layout);
void ofs_layout_force(cc_layout *layout);

// For subclasses.
void *ofs_layout_allocate(game *game, const cc_class *kind, size_t size, const widget_functions *functions);
void ofs_layout_copy(cc_widget *widget, cc_widget *model);
void ofs_layout_place_parts(cc_widget *widget);

// arrange.c
void ofs_arrange_children(cc_layout *layout);

#endif
