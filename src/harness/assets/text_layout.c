#include "assets/text_layout.h"

#include <stdlib.h>

bool ofs_text_layout_set(text_layout *layout, const char *string) {
    if (!ofs_is_utf8(string)) {
        return true;
    }
    layout->codes.count = 0;
    for (const uint8_t *at = (const uint8_t *)string; *at && layout->codes.count < MAX_LABEL_LETTERS;) {
        int following = (*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
        uint32_t code = *at++ & (following ? 0x3FU >> following : 0x7FU);
        while (following-- > 0) {
            code = code << 6 | (*at++ & 0x3FU);
        }
        if (!VECTOR_ADD(layout->codes, code)) {
            return false;
        }
    }
    return true;
}

// Where the next letter goes.
typedef struct pen {
    float x, y;           // In pixels.
    float right;          // Of the line so far, in points.
    float trailing_space; // How much of that is blank.
    bool stays;           // A "\b" has told the next letter not to advance.
} pen;

static bool ends_word(uint32_t code) {
    bool never_breaks = code == 0xA0 || code == 0x202F || code == 0x2007 || code == 0x2060;
    return !never_breaks && (ofs_is_space(code) || ofs_is_cjk(code));
}

static float left_edge(const text_style *style, float pen_x, const glyph *glyph) {
    return (pen_x + glyph->offset_x * style->letter_scale) / style->content_scale;
}

static bool overflows(const text_style *style, float pen_x, const glyph *glyph) {
    float width = glyph->width / style->content_scale;
    return left_edge(style, pen_x, glyph) + width * style->letter_scale > style->max_line_width;
}

// How many letters must stay on one line. A word that fits no line is cut.
static size_t word_length(const text_layout *layout, const text_style *style, size_t start) {
    if (!(style->max_line_width > 0) || style->breaks_anywhere) {
        return 1;
    }
    size_t end = start;
    float x = 0;
    glyph glyph;
    while (end < layout->codes.count && !ends_word(layout->codes.items[end]) &&
           ofs_font_glyph(&style->font, layout->codes.items[end], &glyph) && !overflows(style, x, &glyph)) {
        x = truncf(x + (glyph.advance * style->letter_scale + style->extra_kerning));
        end++;
    }
    return end > start ? end - start : 1;
}

// False if the word must go to the next line. Then only the pen's `stays` has changed.
static bool place_word(text_layout *layout, const text_style *style, size_t start, size_t end, pen *line_pen) {
    pen pen = *line_pen;
    bool may_wrap = style->wraps && style->max_line_width > 0 && pen.x > 0;
    for (size_t i = start; i < end; i++) {
        uint32_t code = layout->codes.items[i];
        glyph glyph;
        pen.stays |= code == '\b';
        if (code == '\r' || code == '\b' || !ofs_font_glyph(&style->font, code, &glyph)) {
            continue;
        }
        if (may_wrap && overflows(style, pen.x, &glyph) && !ofs_is_space(code) && !pen.stays) {
            line_pen->stays = false;
            return false;
        }
        layout->letters.items[i] =
            (placed_letter){true, glyph, layout->line_widths.count, left_edge(style, pen.x, &glyph),
                            (pen.y - glyph.offset_y * style->letter_scale) / style->content_scale};
        if (!pen.stays) {
            float advance = ofs_font_kerning(&style->font, layout->codes.items, layout->codes.count, i) +
                            (glyph.advance * style->letter_scale + style->extra_kerning);
            pen.x += advance;
            pen.right = pen.x / style->content_scale;
            pen.trailing_space = ofs_is_space(code) ? pen.trailing_space + advance / style->content_scale : 0;
        }
        pen.stays = false;
    }
    *line_pen = pen;
    return true;
}

static void end_line(text_layout *layout, const text_style *style, pen *pen, float width) {
    layout->line_widths.items[layout->line_widths.count++] = width;
    pen->x = pen->right = 0;
    pen->y -= style->line_height * style->letter_scale + style->line_spacing * style->content_scale;
}

bool ofs_text_layout_place(text_layout *layout, const text_style *style) {
    size_t count = layout->codes.count;
    layout->letters.count = layout->line_widths.count = 0;
    layout->width = layout->height = 0;
    if (count == 0) {
        return true;
    }
    if (!VECTOR_ROOM(layout->letters, count) || !VECTOR_ROOM(layout->line_widths, count + 1)) {
        return false;
    }
    layout->letters.count = count;
    memset(layout->letters.items, 0, count * sizeof(placed_letter));
    pen pen = {0};
    for (size_t i = 0; i < count;) {
        size_t end = i + word_length(layout, style, i);
        if (layout->codes.items[i] == '\n') {
            end_line(layout, style, &pen, pen.right);
            i++;
        } else if (place_word(layout, style, i, end, &pen)) {
            i = end;
        } else {
            end_line(layout, style, &pen, pen.right - pen.trailing_space);
            pen.trailing_space = 0;
        }
    }
    bool is_one_line = layout->line_widths.count == 0;
    layout->width = is_one_line ? pen.right : 0;
    end_line(layout, style, &pen, is_one_line ? pen.right : pen.right - pen.trailing_space);
    for (size_t i = 0; i < layout->line_widths.count; i++) {
        layout->width = fmaxf(layout->width, layout->line_widths.items[i]);
    }
    float lines = (float)layout->line_widths.count;
    layout->height = lines * style->line_height * style->letter_scale / style->content_scale;
    layout->height += (lines - 1) * style->line_spacing;
    return true;
}

void ofs_text_layout_free(text_layout *layout) {
    free(layout->codes.items);
    free(layout->letters.items);
    free(layout->line_widths.items);
}
