#include "cli.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// The size of the UTF-8 character at `at`, or 0 if the bytes are none.
static size_t decode(const unsigned char *at, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t size = *at < 0x80 ? 1 : *at < 0xC0 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : *at < 0xF8 ? 4 : 0;
    *code = size > 1 ? *at & (0x7FU >> size) : *at;
    for (size_t i = 1; i < size; i++) {
        if ((at[i] & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (at[i] & 0x3FU);
    }
    return *code < least[size] || *code > 0x10FFFF || (*code >= 0xD800 && *code < 0xE000) ? 0 : size;
}

// Control characters, those that break or reorder a line, and the two that XML cannot hold.
static bool is_unprintable(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

void print_text(FILE *stream, const char *lead, const char *text) {
    (void)fputs(lead, stream);
    while (*text) {
        uint32_t code = 0;
        size_t size = decode((const unsigned char *)text, &code);
        if (!size) {
            (void)fprintf(stream, "\\x%02x", (unsigned char)*text++);
        } else if (is_unprintable(code) || strncmp(text, "##[", 3) == 0) { // CI runners obey "##[" anywhere in a log.
            (void)fprintf(stream, "\\u%04x", (unsigned)code);
        } else {
            (void)fwrite(text, 1, size, stream);
        }
        text += size;
    }
}

void print_line(FILE *stream, const char *lead, const char *text) {
    print_text(stream, lead, text);
    (void)putc('\n', stream);
}

exit_status complain(const char *format, ...) {
    char line[2 * OFS_MESSAGE_SIZE];
    va_list parts;
    va_start(parts, format);
    (void)vsnprintf(line, sizeof line, format, parts);
    va_end(parts);
    (void)fflush(stdout); // Keeps the order where both streams go to one place.
    print_line(stderr, "offstage: ", line);
    return EXIT_BAD;
}

void print_warning(const char *text, void *context) {
    (void)context;
    print_line(stderr, "offstage: warning: ", text);
}

bool wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) && ofs_is_terminal(stream);
}
