// ccui.RichText: texts, pictures and nodes that flow in lines. It is laid out when it is drawn.
#ifndef OFS_GAME_UI_RICH_TEXT_H
#define OFS_GAME_UI_RICH_TEXT_H

#include "game/ui/widget.h"

typedef enum rich_element_type {
    RICH_TEXT,
    RICH_IMAGE,
    RICH_NODE,
    RICH_NEW_LINE,
    RICH_TYPE_COUNT,
} rich_element_type;

typedef struct cc_rich_element {
    cc_ref ref;
    rich_element_type type;
    cc_color4 color;
    char *string; // A text, or the name of a picture.
    char *font_name;
    float font_size;
    bool is_frame;
    int width, height; // Of a picture; -1 is its own.
    cc_node *node;
} cc_rich_element;

typedef struct cc_rich_text {
    cc_widget widget;
    VECTOR_OF(cc_rich_element *) elements;
    bool needs_format;
    float vertical_space;
    int wrap_mode;   // 0 breaks lines between words, and 1 between any characters.
    int alignment;   // 0 is left, 1 the centre and 2 right.
    char *font_name; // These three are the defaults of XML.
    float font_size;
    ofs_color font_color;
} cc_rich_text;

extern const cc_class ofs_rich_text_class, ofs_rich_element_class, ofs_rich_element_classes[RICH_TYPE_COUNT];

// rich_text.c
cc_rich_element *ofs_rich_element_create(game *game, rich_element_type type, cc_color4 color);
cc_rich_text *ofs_rich_text_create(game *game);
void ofs_rich_text_insert(cc_rich_text *rich, cc_rich_element *element, size_t index);
void ofs_rich_text_remove(cc_rich_text *rich, size_t index);
void ofs_rich_text_request_format(cc_rich_text *rich);

// Adds the elements that the markup describes. False, with a warning, if it is no XML.
bool ofs_rich_text_add_xml(cc_rich_text *rich, const char *markup);

// "#RGB", "#RRGGBB" or "#RRGGBBAA". Anything else is white.
ofs_color ofs_color_of_text(const char *string);

// rich_format.c. It does nothing unless it has been requested.
void ofs_rich_text_format(cc_rich_text *rich);

#endif
