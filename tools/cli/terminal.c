#include "cli.h"

#include <stdarg.h>
#include <string.h>

void print_text(FILE *stream, const char *lead, const char *text) {
    (void)fputs(lead, stream);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) {
            (void)fprintf(stream, "\\u%04x", *++at);
        } else if (*at < ' ' || *at == 0x7F) {
            (void)fprintf(stream, "\\u%04x", *at);
        } else {
            (void)putc(*at, stream);
        }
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

const char *input_path(const char *operand) {
    return strcmp(operand, "-") == 0 ? "/dev/stdin" : operand;
}
