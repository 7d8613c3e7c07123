// Small steps in reading files. For a number, the caller has checked that its bytes are there.
#ifndef OFS_HARNESS_BYTES_H
#define OFS_HARNESS_BYTES_H

#include "support/input.h"

static inline uint32_t big_endian(const char *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | (uint8_t)bytes[i];
    }
    return value;
}

static inline uint32_t little_endian(const char *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = size; i-- > 0;) {
        value = value << 8 | (uint8_t)bytes[i];
    }
    return value;
}

// Whether the file has that text at that offset.
static inline bool has_text_at(span file, size_t offset, const char *text) {
    size_t size = strlen(text);
    return file.size >= offset + size && memcmp(file.bytes + offset, text, size) == 0;
}

// Terminates and returns the next line that is not blank, without its indent, and moves `*rest` past it.
static inline char *cut_line(char **rest) {
    char *line = *rest + strspn(*rest, " \t\r\n");
    char *end = line + strcspn(line, "\r\n");
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return line;
}

#endif
