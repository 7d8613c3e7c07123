#include "support/text.h"

#include "platform/platform.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

number_text ofs_double_text(double value) {
    number_text result;
    saved_locale previous = ofs_enter_c_locale();
    for (int precision = 15; precision <= 17; precision++) {
        (void)snprintf(result.digits, sizeof result.digits, "%.*g", precision, value);
        if (strtod(result.digits, NULL) == value) {
            break;
        }
    }
    ofs_leave_c_locale(previous);
    return result;
}

void ofs_text_add_whole(text *text, int64_t value) {
    char digits[NUMBER_TEXT_SIZE];
    size_t start = sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0) {
        digits[--start] = '-';
    }
    text_add_bytes(text, digits + start, sizeof digits - start);
}

void ofs_text_add_hash(text *text, uint64_t hash) {
    ofs_text_format(text, "\"%016llx\"", (unsigned long long)hash);
}

// JSON allows DEL and U+0080 to U+009F, but a terminal that shows the trace would obey them.
static void add_escaped(text *text, const unsigned char *at) {
    for (; *at; at++) {
        bool high_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] <= 0x9F;
        at += high_control;
        if (high_control || *at < ' ' || *at == 0x7F) {
            ofs_text_format(text, "\\u%04x", *at);
        } else if (*at >= 0x80) {
            // A byte that is not UTF-8, as in the name of a frame from an old atlas, is spelled out.
            size_t size = ofs_wide_character_size((const char *)at, strnlen((const char *)at, 4));
            size ? text_add_bytes(text, (const char *)at, size) : ofs_text_format(text, "\\\\x%02X", *at);
            at += size ? size - 1 : 0;
        } else {
            text_add_bytes(text, "\\", *at == '"' || *at == '\\');
            text_add_bytes(text, (const char *)at, 1);
        }
    }
    text_add(text, "\"");
}

void ofs_text_add_quoted(text *text, const char *string) {
    if (!string) {
        text_add(text, "null");
        return;
    }
    if (!text_room(text, strlen(string) + 2)) {
        return;
    }
    char *end = text->items + text->count;
    *end++ = '"';
    while (*string >= ' ' && *string <= '~' && *string != '"' && *string != '\\') {
        *end++ = *string++;
    }
    *end = '"';
    text->count = (size_t)(end - text->items) + !*string;
    if (*string) {
        add_escaped(text, (const unsigned char *)string);
    }
}

void ofs_text_format(text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int size = vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (size > 0 && text_room(text, (size_t)size + 1)) {
        va_start(values, format);
        text->count += (size_t)vsnprintf(text->items + text->count, (size_t)size + 1, format, values);
        va_end(values);
    }
}

const char *ofs_text_string(text *text) {
    if (!text_room(text, 1)) {
        return "";
    }
    text->items[text->count] = '\0';
    return text->items;
}

size_t ofs_wide_character_size(const char *bytes, size_t available) {
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned lead = (unsigned char)bytes[0];
    size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || available < size) {
        return 0;
    }
    uint32_t code = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        unsigned next = (unsigned char)bytes[i];
        if ((next & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (next & 0x3F);
    }
    return code >= lowest[size] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? size : 0;
}

size_t ofs_decode_character(const char *bytes, size_t available, uint32_t *code_point) {
    uint32_t lead = (unsigned char)bytes[0];
    size_t size = lead < 0x80 ? 1 : ofs_wide_character_size(bytes, available);
    *code_point = size > 1 ? lead & (0x7FU >> size) : lead;
    for (size_t i = 1; i < size; i++) {
        *code_point = *code_point << 6 | ((unsigned char)bytes[i] & 0x3FU);
    }
    return size;
}

static bool starts_character(char byte) {
    return ((unsigned char)byte & 0xC0) != 0x80;
}

size_t ofs_character_count(const char *string) {
    size_t count = 0;
    for (; *string; string++) {
        count += starts_character(*string);
    }
    return count;
}

size_t ofs_characters_size(const char *string, size_t count) {
    size_t size = 0;
    for (size_t seen = 0; string[size] && (seen < count || !starts_character(string[size])); size++) {
        seen += starts_character(string[size]);
    }
    return size;
}

bool ofs_is_utf8(const char *string) {
    size_t size = 1;
    for (const char *end = string + strlen(string); string < end && size; string += size) {
        size = (unsigned char)*string < 0x80 ? 1 : ofs_wide_character_size(string, (size_t)(end - string));
    }
    return size != 0;
}
