// AngelCode's .fnt files.
#include "assets/font.h"

#include "assets/bytes.h"

#include <stdlib.h>

enum {
    BLOCK_INFO = 1,
    BLOCK_COMMON,
    BLOCK_PAGES,
    BLOCK_GLYPHS,
    BLOCK_KERNING,
    BLOCK_HEADER_SIZE = 5,
    GLYPH_SIZE = 20,
    PAIR_SIZE = 10,
    LAST_CODE = 0xFFFF, // The engine leaves out later ones.
};

static bool add_glyph(bitmap_font *font, glyph glyph) {
    return glyph.code > LAST_CODE || VECTOR_ADD(font->glyphs, glyph);
}

static bool set_picture(bitmap_font *font, const char *name, size_t size) {
    if (!font->picture) {
        font->picture = strndup(name, size);
    }
    return font->picture != NULL;
}

static float unsigned_at(const char *bytes) {
    return (float)little_endian(bytes, 2);
}

static int signed_at(const char *bytes) {
    return (int16_t)little_endian(bytes, 2);
}

// These return false if memory runs out.
static bool read_block(bitmap_font *font, int kind, span block) {
    bool good = true;
    if (kind == BLOCK_INFO && block.size >= 2) {
        font->size = signed_at(block.bytes);
    } else if (kind == BLOCK_COMMON && block.size >= 2) {
        font->line_height = (int)little_endian(block.bytes, 2);
    } else if (kind == BLOCK_PAGES) {
        good = set_picture(font, block.bytes, block.size);
    }
    for (size_t i = 0; kind == BLOCK_GLYPHS && i + GLYPH_SIZE <= block.size && good; i += GLYPH_SIZE) {
        const char *at = block.bytes + i;
        good = add_glyph(font, (glyph){little_endian(at, 4), unsigned_at(at + 4), unsigned_at(at + 6),
                                       unsigned_at(at + 8), unsigned_at(at + 10), (float)signed_at(at + 12),
                                       (float)signed_at(at + 14), (float)signed_at(at + 16)});
    }
    for (size_t i = 0; kind == BLOCK_KERNING && i + PAIR_SIZE <= block.size && good; i += PAIR_SIZE) {
        const char *at = block.bytes + i;
        good = VECTOR_ADD(font->kerning,
                          ((kerning_pair){little_endian(at, 4), little_endian(at + 4, 4), signed_at(at + 8)}));
    }
    return good;
}

static bool read_binary(bitmap_font *font, span file, const char *name, fault *fault) {
    if (!has_text_at(file, 0, "BMF\3")) {
        return ofs_fault(fault, OFS_ERROR_FORMAT, "%.1200s: only version 3 of the binary .fnt format is read", name);
    }
    for (size_t at = strlen("BMF\3"); at < file.size;) {
        size_t rest = file.size - at;
        size_t size = rest < BLOCK_HEADER_SIZE ? 0 : little_endian(file.bytes + at + 1, 4);
        if (rest < BLOCK_HEADER_SIZE || size > rest - BLOCK_HEADER_SIZE) {
            return ofs_fault(fault, OFS_ERROR_FORMAT, "%.1200s: the font is cut short", name);
        }
        if (!read_block(font, file.bytes[at], (span){file.bytes + at + BLOCK_HEADER_SIZE, size})) {
            return ofs_fault_of_memory(fault);
        }
        at += BLOCK_HEADER_SIZE + size;
    }
    return true;
}

// What follows `key` in a line, or "". The key ends with "=".
static const char *value_of(const char *line, const char *key) {
    size_t size = strlen(key);
    bool is_quoted = false;
    for (const char *at = line; *at; at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted && (*at == ' ' || *at == '\t') && strncmp(at + 1, key, size) == 0) {
            return at + 1 + size;
        }
    }
    return "";
}

static int whole_of(const char *line, const char *key) {
    long long value = strtoll(value_of(line, key), NULL, 10);
    return value >= INT32_MIN && value <= INT32_MAX ? (int)value : -1;
}

static float number_of(const char *line, const char *key) {
    return (float)whole_of(line, key);
}

static bool read_line(bitmap_font *font, const char *line) {
    const char *rest = line + strcspn(line, " \t");
    const span word = {line, (size_t)(rest - line)};
    if (has_text_at(word, 0, "info")) {
        font->size = whole_of(line, "size=");
    } else if (has_text_at(word, 0, "common")) {
        font->line_height = whole_of(line, "lineHeight=");
    } else if (has_text_at(word, 0, "page")) {
        const char *file = value_of(line, "file=");
        return *file == '"' ? set_picture(font, file + 1, strcspn(file + 1, "\""))
                            : set_picture(font, file, strcspn(file, " \t"));
    } else if (word.size == strlen("char") && has_text_at(word, 0, "char")) {
        return add_glyph(font,
                         (glyph){(uint32_t)whole_of(line, "id="), number_of(line, "x="), number_of(line, "y="),
                                 number_of(line, "width="), number_of(line, "height="), number_of(line, "xoffset="),
                                 number_of(line, "yoffset="), number_of(line, "xadvance=")});
    } else if (word.size == strlen("kerning") && has_text_at(word, 0, "kerning")) {
        const kerning_pair pair = {(uint32_t)whole_of(line, "first="), (uint32_t)whole_of(line, "second="),
                                   whole_of(line, "amount=")};
        return VECTOR_ADD(font->kerning, pair);
    }
    return true;
}

static bool read_text(bitmap_font *font, span file) {
    char *copy = strndup(file.size ? file.bytes : "", file.size);
    bool good = copy != NULL;
    for (char *rest = copy; good && *rest;) {
        good = read_line(font, cut_line(&rest));
    }
    free(copy);
    return good;
}

static int compare_codes(const void *first, const void *second) {
    uint32_t a = ((const glyph *)first)->code;
    uint32_t b = ((const glyph *)second)->code;
    return (a > b) - (a < b);
}

static int compare_pairs(const void *first, const void *second) {
    const kerning_pair *a = first;
    const kerning_pair *b = second;
    return a->first != b->first ? (a->first > b->first) - (a->first < b->first)
                                : (a->second > b->second) - (a->second < b->second);
}

// Sorts, and of equal items keeps the last in the file. qsort() alone may put them in any order. Returns the new count,
// or 0 if memory runs out.
static size_t sort_keeping_last(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *sorted = items;
    char *original = malloc(count * size);
    if (!original) {
        return 0;
    }
    memcpy(original, items, count * size);
    qsort(sorted, count, size, compare);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (compare(sorted + (kept - 1) * size, sorted + i * size) != 0) {
            memmove(sorted + kept++ * size, sorted + i * size, size);
        }
    }
    for (size_t i = 0; i < count && kept < count; i++) {
        void *place = bsearch(original + i * size, sorted, kept, size, compare);
        if (place) {
            memcpy(place, original + i * size, size);
        }
    }
    free(original);
    return kept;
}

bool ofs_bitmap_font_parse(bitmap_font *font, span file, const char *name, fault *fault) {
    *font = (bitmap_font){0};
    bool good = has_text_at(file, 0, "BMF") ? read_binary(font, file, name, fault)
                                            : read_text(font, without_bom(file)) || ofs_fault_of_memory(fault);
    if (!good) {
        return false;
    }
    if (!font->glyphs.count || !font->line_height || !font->picture) {
        return ofs_fault(
            fault, OFS_ERROR_FORMAT,
            "%.1200s: a bitmap font needs a line height, a page and letters, in the text or binary .fnt format", name);
    }
    size_t pairs = font->kerning.count;
    font->glyphs.count = sort_keeping_last(font->glyphs.items, font->glyphs.count, sizeof(glyph), compare_codes);
    font->kerning.count =
        pairs ? sort_keeping_last(font->kerning.items, pairs, sizeof(kerning_pair), compare_pairs) : 0;
    return (font->glyphs.count && (!pairs || font->kerning.count)) || ofs_fault_of_memory(fault);
}

void ofs_bitmap_font_free(bitmap_font *font) {
    free(font->picture);
    free(font->glyphs.items);
    free(font->kerning.items);
}

const glyph *ofs_bitmap_font_glyph(const bitmap_font *font, uint32_t code) {
    return bsearch(&(glyph){.code = code}, font->glyphs.items, font->glyphs.count, sizeof(glyph), compare_codes);
}

int ofs_bitmap_font_kerning(const bitmap_font *font, uint32_t first, uint32_t second) {
    const kerning_pair wanted = {first, second, 0};
    const kerning_pair *pair =
        font->kerning.count ? bsearch(&wanted, font->kerning.items, font->kerning.count, sizeof wanted, compare_pairs)
                            : NULL;
    return pair ? pair->amount : 0;
}
