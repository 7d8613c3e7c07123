// A growing buffer of text, with JSON's spelling of numbers and strings. It does not depend on the locale.
#ifndef OFS_HARNESS_TEXT_H
#define OFS_HARNESS_TEXT_H

#include "support/fault.h"
#include "support/float_text.h"
#include "support/vector.h"

#include <math.h>
#include <string.h>

// Starts as all zeros. Free `items`.
typedef struct text {
    char *items;
    size_t count, room;
    bool failed; // Memory ran out, and something is missing.
} text;

enum {
    NUMBER_TEXT_SIZE = 32,
};

typedef struct number_text {
    char digits[NUMBER_TEXT_SIZE];
} number_text;

// Few digits that read back to the same double.
number_text ofs_double_text(double value);

static inline const char *or_empty(const char *string) {
    return string ? string : "";
}

static inline void text_clear(text *text) {
    text->count = 0;
    text->failed = false;
}

static inline bool text_room(text *text, size_t extra) {
    if (VECTOR_ROOM(*text, extra)) {
        return true;
    }
    text->failed = true;
    return false;
}

static inline void text_add_bytes(text *text, const char *bytes, size_t size) {
    if (size && text_room(text, size)) {
        memcpy(text->items + text->count, bytes, size);
        text->count += size;
    }
}

static inline void text_add(text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

// For a value that is not finite.
static inline const char *non_finite_word(float value) {
    return isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
}

PRINTF_LIKE(2) void ofs_text_format(text *text, const char *format, ...);

static inline void text_add_float(text *text, float value) {
    if (!isfinite(value)) {
        ofs_text_format(text, "\"%s\"", non_finite_word(value));
    } else if (text_room(text, NUMBER_TEXT_SIZE)) {
        text->count += ofs_float_text(value, text->items + text->count);
    }
}

void ofs_text_add_whole(text *text, int64_t value);

// A JSON string of 16 hexadecimal digits.
void ofs_text_add_hash(text *text, uint64_t hash);

// A JSON string, or null for NULL.
void ofs_text_add_quoted(text *text, const char *string);

// The size of the UTF-8 character of two bytes or more that starts there, or 0 if there is none.
size_t ofs_wide_character_size(const char *bytes, size_t available);

// The same for any character, and it gives the code point too.
size_t ofs_decode_character(const char *bytes, size_t available, uint32_t *code_point);

// The number of characters in a UTF-8 string, and the size in bytes of its first `count` characters.
size_t ofs_character_count(const char *string);
size_t ofs_characters_size(const char *string, size_t count);

bool ofs_is_utf8(const char *string);

// The text so far, terminated. It lasts until the next change.
const char *ofs_text_string(text *text);

#endif
