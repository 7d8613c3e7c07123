#include "assets/font.h"

typedef struct code_range {
    uint32_t first, last;
} code_range;

static bool is_in(const code_range *ranges, size_t count, uint32_t code) {
    for (size_t i = 0; i < count && code >= ranges[i].first; i++) {
        if (code <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

bool ofs_is_space(uint32_t code) {
    static const code_range spaces[] = {{0x09, 0x0D},     {0x20, 0x20},     {0x85, 0x85},     {0xA0, 0xA0},
                                        {0x1680, 0x1680}, {0x2000, 0x200A}, {0x2028, 0x2029}, {0x202F, 0x202F},
                                        {0x205F, 0x205F}, {0x3000, 0x3000}};
    return is_in(spaces, LENGTH_OF(spaces), code);
}

bool ofs_is_cjk(uint32_t code) {
    static const code_range blocks[] = {{0x2E80, 0x2FDF}, {0x2FF0, 0x9FBF}, {0xAC00, 0xD7AF},
                                        {0xF900, 0xFAFF}, {0xFE30, 0xFE4F}, {0x1F004, 0x1F682}};
    return is_in(blocks, LENGTH_OF(blocks), code);
}

// The rule for system fonts: a wide letter is a square, any other is half as wide, and a line is 1.2 sizes high.
static glyph system_glyph(float size, uint32_t code) {
    bool is_wide = ofs_is_cjk(code) || (code >= 0xFF01 && code <= 0xFF60);
    float width = is_wide ? size : size / 2;
    return (glyph){.code = code, .width = width, .height = size, .advance = width};
}

static bool char_map_glyph(const char_map *map, uint32_t code, glyph *found) {
    int64_t index = (int64_t)code - map->first_code;
    if (index < 0 || index >= (int64_t)map->columns * map->rows) {
        return false;
    }
    int64_t row = index / map->columns;
    *found = (glyph){.code = code,
                     .x = (float)(index % map->columns * map->width),
                     .y = (float)(row * map->height),
                     .width = (float)map->width,
                     .height = (float)map->height,
                     .advance = (float)map->width};
    return true;
}

bool ofs_font_glyph(const font *font, uint32_t code, glyph *found) {
    code = code == 0xA0 ? ' ' : code;
    switch (font->kind) {
    case FONT_TRUETYPE:
        return ofs_truetype_glyph(font->truetype, font->size, code, found);
    case FONT_BITMAP: {
        const glyph *listed = ofs_bitmap_font_glyph(font->bitmap, code);
        *found = listed ? *listed : (glyph){0};
        return listed != NULL;
    }
    case FONT_CHAR_MAP:
        return char_map_glyph(&font->map, code, found);
    default:
        *found = system_glyph(font->size, code);
        return true;
    }
}

float ofs_font_line_height(const font *font) {
    switch (font->kind) {
    case FONT_TRUETYPE:
        return ofs_truetype_line_height(font->truetype, font->size);
    case FONT_BITMAP:
        return (float)font->bitmap->line_height;
    case FONT_CHAR_MAP:
        return (float)font->map.height;
    default:
        return ceilf(font->size * 6 / 5);
    }
}

float ofs_font_kerning(const font *font, const uint32_t *codes, size_t count, size_t index) {
    if (font->kind == FONT_TRUETYPE && index + 1 < count) {
        return ofs_truetype_kerning(font->truetype, font->size, codes[index], codes[index + 1]);
    }
    // The engine applies the kerning of a bitmap font one letter early.
    if (font->kind == FONT_BITMAP && index + 2 < count) {
        return (float)ofs_bitmap_font_kerning(font->bitmap, codes[index + 1], codes[index + 2]);
    }
    return 0;
}
