#include "console.h"

#include <string.h>

static bool is_on_stderr;

FILE *console(void) {
    return is_on_stderr ? stderr : stdout;
}

void move_console_to_stderr(void) {
    is_on_stderr = true;
}

void print_in(ink ink, const char *text) {
    bool coloured = ink != INK_PLAIN && wants_colour(console());
    if (coloured) {
        (void)fprintf(console(), "\033[%dm", (int)ink);
    }
    print_text(console(), "", text);
    (void)fputs(coloured ? "\033[0m" : "", console());
}

void print_note(const char *text, void *lead) {
    (void)fputs(lead, console());
    print_in(text[0] != ' ' ? INK_BOLD : strncmp(text, "  >", 3) == 0 ? INK_RED : INK_PLAIN, text);
    (void)putc('\n', console());
}
