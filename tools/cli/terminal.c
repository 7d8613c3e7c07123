#include "cli.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// Control characters, characters that break or reorder a line, and U+FFFE and U+FFFF, which XML does not allow.
static bool is_unprintable(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

void print_text(FILE *stream, const char *lead, const char *text) {
    (void)fputs(lead, stream);
    while (*text) {
        uint32_t code = 0;
        size_t size = ofs_decode_character(text, strnlen(text, 4), &code);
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

void print_lua_message(FILE *stream, const char *lead, const char *message, size_t size) {
    const char *end = message + size;
    for (const char *indent = ""; message < end; indent = "  ") {
        char line[OFS_MESSAGE_SIZE];
        size_t length = strcspn(message, "\n");
        size_t tabs = strspn(message, "\t");
        (void)snprintf(line, sizeof line, "%s%s%.*s", indent, tabs ? "  " : "", (int)(length - tabs), message + tabs);
        print_line(stream, lead, line);
        message += length + (message[length] == '\n');
    }
}
