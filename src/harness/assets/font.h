// The measures of fonts, in pixels. Nothing here depends on the machine: TrueType is measured in font units without
// hinting, and system fonts by a rule.
#ifndef OFS_HARNESS_FONT_H
#define OFS_HARNESS_FONT_H

#include "support/input.h"

typedef struct glyph {
    uint32_t code;
    float x, y; // In the font's picture, if it has one.
    float width, height;
    float offset_x, offset_y; // From the pen, and down from the top of the line.
    float advance;
} glyph;

typedef struct kerning_pair {
    uint32_t first, second;
    int amount;
} kerning_pair;

// bitmap_font.c. A .fnt file, in text or binary.
typedef struct bitmap_font {
    int size, line_height;
    char *picture;                   // Relative to the .fnt.
    VECTOR_OF(glyph) glyphs;         // Sorted.
    VECTOR_OF(kerning_pair) kerning; // Sorted.
} bitmap_font;

// Free the font even if this fails.
bool ofs_bitmap_font_parse(bitmap_font *font, span file, const char *name, fault *fault);
void ofs_bitmap_font_free(bitmap_font *font);
const glyph *ofs_bitmap_font_glyph(const bitmap_font *font, uint32_t code);
int ofs_bitmap_font_kerning(const bitmap_font *font, uint32_t first, uint32_t second);

// truetype.c. A .ttf, .otf or .ttc file. It keeps a copy of the bytes.
typedef struct truetype_font truetype_font;

truetype_font *ofs_truetype_open(span file, const char *name, fault *fault);
void ofs_truetype_close(truetype_font *font);
bool ofs_truetype_glyph(truetype_font *font, float size, uint32_t code, glyph *found);
float ofs_truetype_kerning(const truetype_font *font, float size, uint32_t first, uint32_t second);
float ofs_truetype_line_height(const truetype_font *font, float size);

typedef enum font_kind {
    FONT_SYSTEM,
    FONT_TRUETYPE,
    FONT_BITMAP,
    FONT_CHAR_MAP, // A picture that is a grid of equal letters.
} font_kind;

typedef struct char_map {
    int width, height; // Of a letter.
    int columns, rows;
    int first_code;
} char_map;

// A font of any kind at one size. It owns nothing.
typedef struct font {
    font_kind kind;
    float size; // Of a system or TrueType font.
    truetype_font *truetype;
    const bitmap_font *bitmap;
    char_map map;
} font;

// False if the font lacks the letter.
bool ofs_font_glyph(const font *font, uint32_t code, glyph *found);
float ofs_font_line_height(const font *font);
// What is added to the advance of `codes[index]`.
float ofs_font_kerning(const font *font, const uint32_t *codes, size_t count, size_t index);

// As cocos2d-x counts them when it breaks lines.
bool ofs_is_space(uint32_t code);
bool ofs_is_cjk(uint32_t code);

#endif
