#include "console.h"

#include <string.h>

void print_in(ink ink, const char *text) {
    bool coloured = ink != INK_PLAIN && wants_colour(stdout);
    if (coloured) {
        printf("\033[%dm", (int)ink);
    }
    print_text(stdout, "", text);
    (void)fputs(coloured ? "\033[0m" : "", stdout);
}

void print_note(const char *text, void *lead) {
    (void)fputs(lead, stdout);
    print_in(text[0] != ' ' ? INK_BOLD : strncmp(text, "  >", 3) == 0 ? INK_RED : INK_PLAIN, text);
    (void)putchar('\n');
}
