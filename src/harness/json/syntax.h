// Scanning JSON text, and finding the cause of a syntax error, which cJSON does not give.
#ifndef OFS_HARNESS_JSON_SYNTAX_H
#define OFS_HARNESS_JSON_SYNTAX_H

#include "json/document.h"

static inline bool has_at(span source, size_t at, const char *bytes) {
    size_t size = strlen(bytes);
    return source.size - at >= size && memcmp(source.bytes + at, bytes, size) == 0;
}

static inline bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static inline size_t skip_space(span source, size_t at) {
    while (at < source.size && is_space(source.bytes[at])) {
        at++;
    }
    return at;
}

typedef struct syntax_check {
    span source;
    size_t at;
    const char *cause;
} syntax_check;

// Reads JSON that cJSON has refused, and sets the place and the cause. cJSON's own position can be a token away from
// it. It calls cJSON, so hold the parser's lock.
void ofs_find_syntax_error(syntax_check *check);

// Sets the cause for the present place: a common mistake if one stands there, or else `expectation`. Returns false.
bool ofs_syntax_error(syntax_check *check, const char *expectation);

#endif
