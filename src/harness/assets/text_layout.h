// Breaking a text into lines and placing its letters, as cocos2d-x's Label does.
#ifndef OFS_HARNESS_TEXT_LAYOUT_H
#define OFS_HARNESS_TEXT_LAYOUT_H

#include "assets/font.h"

enum {
    MAX_LABEL_LETTERS = 16384, // The engine drops the rest.
};

typedef struct text_style {
    font font;
    float content_scale; // Pixels to a point.
    float letter_scale;  // Of a bitmap font that is shown at another size; or 1.
    float line_height;   // In pixels, before `letter_scale`.
    float line_spacing, extra_kerning;
    float max_line_width; // 0 for none.
    bool wraps, breaks_anywhere;
} text_style;

typedef struct placed_letter {
    bool is_shown; // If not, the rest is zero.
    glyph glyph;
    size_t line;
    float x, y; // Of its top left, in points from the start of its line and the top of the text.
} placed_letter;

// Starts as all zeros, and can be used again.
typedef struct text_layout {
    VECTOR_OF(uint32_t) codes;
    VECTOR_OF(placed_letter) letters; // One for each code.
    VECTOR_OF(float) line_widths;
    float width, height;
} text_layout;

// Sets the codes. As in the engine, a text that is not UTF-8 leaves them as they were. False if memory runs out.
bool ofs_text_layout_set(text_layout *layout, const char *string);

// Places the codes. False if memory runs out.
bool ofs_text_layout_place(text_layout *layout, const text_style *style);

void ofs_text_layout_free(text_layout *layout);

#endif
