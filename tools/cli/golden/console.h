// The look of `test`, `review` and `diff` on the console.
#ifndef OFS_CLI_CONSOLE_H
#define OFS_CLI_CONSOLE_H

#include "cli.h"

// As the terminal numbers them.
typedef enum ink {
    INK_PLAIN = 0,
    INK_BOLD = 1,
    INK_RED = 31,
    INK_GREEN = 32,
    INK_YELLOW = 33,
} ink;

// Standard output, unless a report has taken that.
FILE *console(void);
void move_console_to_stderr(void);

// Like print_text(), in colour if that is wanted.
void print_in(ink ink, const char *text);

// One line of a report from the harness. It is an ofs_note_fn, whose context is the text to lead with.
void print_note(const char *text, void *lead);

#endif
