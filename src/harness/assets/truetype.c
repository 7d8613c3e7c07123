// FreeType only reads the tables. Scaling and rounding are done here, so that its version does not matter.
#include "assets/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <stdlib.h>

enum {
    REMEMBERED_GLYPHS = 256,
};

struct truetype_font {
    FT_Library library;
    FT_Face face;
    glyph remembered[REMEMBERED_GLYPHS]; // In font units, by the low bits of the code.
    char bytes[];
};

truetype_font *ofs_truetype_open(span file, const char *name, fault *fault) {
    truetype_font *font = calloc(1, sizeof *font + file.size);
    if (!font || FT_Init_FreeType(&font->library)) {
        free(font);
        ofs_fault_of_memory(fault);
        return NULL;
    }
    memcpy(font->bytes, file.size ? file.bytes : "", file.size);
    FT_Error error =
        FT_New_Memory_Face(font->library, (const FT_Byte *)font->bytes, (FT_Long)file.size, 0, &font->face);
    if (error == FT_Err_Out_Of_Memory) {
        ofs_fault_of_memory(fault);
    } else if (error || !font->face->units_per_EM) {
        ofs_fault(fault, OFS_ERROR_FORMAT, "%.1200s: this is not a TrueType or OpenType font, or it is damaged", name);
    } else {
        if (!font->face->charmap && font->face->num_charmaps) {
            FT_Set_Charmap(font->face, font->face->charmaps[0]);
        }
        return font;
    }
    ofs_truetype_close(font);
    return NULL;
}

void ofs_truetype_close(truetype_font *font) {
    if (font) {
        FT_Done_FreeType(font->library);
        free(font);
    }
}

static float in_pixels(const truetype_font *font, float size, float units) {
    return (float)((double)units * size / font->face->units_per_EM);
}

// A letter that the font lacks is measured as the font's sign for a missing one, which is what the engine shows.
static glyph in_units(truetype_font *font, uint32_t code) {
    glyph *slot = &font->remembered[code % REMEMBERED_GLYPHS];
    if (slot->code != code) {
        *slot = (glyph){.code = code};
        if (!FT_Load_Char(font->face, code, FT_LOAD_NO_SCALE)) {
            const FT_Glyph_Metrics *metrics = &font->face->glyph->metrics;
            slot->width = (float)metrics->width;
            slot->height = (float)metrics->height;
            slot->offset_x = (float)metrics->horiBearingX;
            slot->offset_y = (float)metrics->horiBearingY;
            slot->advance = (float)metrics->horiAdvance;
        }
    }
    return *slot;
}

bool ofs_truetype_glyph(truetype_font *font, float size, uint32_t code, glyph *found) {
    const float margin = 1; // The engine keeps this much around each letter.
    const glyph units = in_units(font, code);
    *found = (glyph){.code = code, .advance = roundf(in_pixels(font, size, units.advance))};
    if (units.width > 0 && units.height > 0) {
        float left = floorf(in_pixels(font, size, units.offset_x));
        float top = ceilf(in_pixels(font, size, units.offset_y));
        found->width = ceilf(in_pixels(font, size, units.offset_x + units.width)) - left + 2 * margin;
        found->height = top - floorf(in_pixels(font, size, units.offset_y - units.height)) + 2 * margin;
        found->offset_x = left - margin;
        found->offset_y = ceilf(in_pixels(font, size, font->face->ascender)) - top - margin;
    }
    return found->width > 0 || found->advance != 0;
}

float ofs_truetype_kerning(const truetype_font *font, float size, uint32_t first, uint32_t second) {
    FT_Vector kerning = {0, 0};
    if (FT_HAS_KERNING(font->face)) {
        FT_UInt left = FT_Get_Char_Index(font->face, first);
        FT_UInt right = FT_Get_Char_Index(font->face, second);
        if (left && right) {
            FT_Get_Kerning(font->face, left, right, FT_KERNING_UNSCALED, &kerning);
        }
    }
    return roundf(in_pixels(font, size, (float)kerning.x));
}

float ofs_truetype_line_height(const truetype_font *font, float size) {
    return ceilf(in_pixels(font, size, font->face->ascender)) - floorf(in_pixels(font, size, font->face->descender));
}
