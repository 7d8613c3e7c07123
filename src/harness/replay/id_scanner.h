// Finds the `id` of a log that cannot be parsed because it is too long or damaged. It takes one byte at a time and
// keeps only the id, so `offstage verify` also uses it on the part of a long line that it drops.
#ifndef OFS_HARNESS_REPLAY_ID_SCANNER_H
#define OFS_HARNESS_REPLAY_ID_SCANNER_H

#include <offstage/replay.h>

#include <string.h>

// Starts as all zeros.
typedef struct id_scanner {
    char string[6 * OFS_MAX_LOG_NAME_BYTES + 2]; // The last JSON string, with its quotes. A byte's escape takes six.
    size_t size;                                 // Of the whole string, even if it did not fit.
    size_t depth;
    bool in_string, after_backslash, after_id_key;
    bool found; // `string` is the id.
} id_scanner;

static inline void id_scanner_keep(id_scanner *scanner, char byte) {
    if (scanner->size < sizeof scanner->string) {
        scanner->string[scanner->size] = byte;
    }
    scanner->size++;
}

static inline void id_scanner_take(id_scanner *scanner, char byte) {
    if (scanner->found) {
        return;
    }
    if (scanner->in_string) {
        id_scanner_keep(scanner, byte);
        scanner->in_string = scanner->after_backslash || byte != '"';
        scanner->after_backslash = !scanner->after_backslash && byte == '\\';
        scanner->found = !scanner->in_string && scanner->after_id_key && scanner->size <= sizeof scanner->string;
    } else if (byte == '"') {
        scanner->in_string = true;
        scanner->size = 0;
        id_scanner_keep(scanner, byte);
    } else if (byte == ':') {
        scanner->after_id_key = scanner->depth == 1 && scanner->size == 4 && memcmp(scanner->string, "\"id\"", 4) == 0;
    } else if ((unsigned char)byte > ' ') {
        scanner->after_id_key = false;
        scanner->depth += byte == '{' || byte == '[';
        scanner->depth -= scanner->depth && (byte == '}' || byte == ']');
    }
}

static inline void id_scanner_take_all(id_scanner *scanner, const char *bytes, size_t size) {
    for (size_t i = 0; i < size && !scanner->found; i++) {
        id_scanner_take(scanner, bytes[i]);
    }
}

#endif
