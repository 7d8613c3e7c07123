// The widgets that show a label: ccui.Text, ccui.TextAtlas and ccui.TextBMFont.
//
// Set a string with the class's `set_text`, or ofs_text_widget_set_string(). Set the colour, the alignment and the
// effects on `widget.label` directly.
#ifndef OFS_GAME_UI_TEXT_H
#define OFS_GAME_UI_TEXT_H

#include "game/ui/widget.h"

typedef struct cc_text {
    cc_widget widget;
    char *font_name; // A font's name or file, or a TextAtlas's picture.
    float font_size;
    bool scales_when_touched;
    ofs_point label_scale;
    int item_width, item_height, first_character; // Of a TextAtlas.
} cc_text;

extern const cc_class ofs_text_class, ofs_text_atlas_class, ofs_text_bmfont_class;

cc_text *ofs_text_widget_create(game *game);
cc_text *ofs_text_atlas_create(game *game);
cc_text *ofs_text_bmfont_create(game *game);

void ofs_text_widget_set_string(cc_text *text, const char *string);

// For a Text or a TextField. The name is a font's file if the game has such a file, and otherwise a system font.
void ofs_text_widget_set_font_name(cc_text *text, const char *name);
void ofs_text_widget_set_font_size(cc_text *text, float size);
void ofs_text_widget_set_area_size(cc_text *text, cc_size size); // For a Text.

// The size that the text would have with no area.
cc_size ofs_text_widget_free_size(cc_text *text);

// Call it after a change to the label that may change its size.
void ofs_text_widget_label_changed(cc_text *text);

void ofs_text_atlas_set_property(cc_text *text, const char *string, const char *picture, int item_width,
                                 int item_height, const char *first_character);
void ofs_text_bmfont_set_file(cc_text *text, const char *file);

// For subclasses.
void *ofs_text_widget_allocate(game *game, const cc_class *kind, size_t size, const widget_functions *functions);
cc_size ofs_text_widget_natural_size(cc_widget *widget);
void ofs_text_widget_wrap_label(cc_widget *widget);
void ofs_text_widget_destroy(cc_ref *object);

// The class function `text` of a widget that has a label.
const char *ofs_widget_label_text(cc_node *node);

// Gives a widget its label, in place of any other.
void ofs_widget_set_label(cc_widget *widget, struct cc_label *label);

bool ofs_is_bmfont_name(const char *name);

#endif
