// The lines of a report: a headline for each failure, and under it indented lines that explain it.
#ifndef OFS_HARNESS_NOTES_H
#define OFS_HARNESS_NOTES_H

#include "support/text.h"

#include <offstage/compare.h>

typedef struct notes {
    ofs_note_fn *report; // May be NULL.
    void *context;
    text line;
} notes;

// Starts an indented line. What follows the topic, which may be "", is aligned with that of the other lines.
text *ofs_note_begin(notes *notes, const char *topic);
void ofs_note_end(notes *notes);

// Frees the line, and turns its failure into a fault.
void ofs_notes_close(notes *notes, fault *fault);

// A whole line.
PRINTF_LIKE(2) void ofs_note(notes *notes, const char *format, ...);

// Gives lines that were kept for later, each ended by a zero byte.
void ofs_note_all(notes *notes, const text *lines);

// "tick 3" or "ticks 3 to 9".
void ofs_describe_ticks(text *text, uint64_t first, uint64_t last);

// A number with about three digits.
void ofs_describe_roughly(text *text, double number);

// How many characters UTF-8 text has.
size_t ofs_text_width(const char *string);

// Adds the string, and spaces up to `width`.
void ofs_text_add_padded(text *text, const char *string, size_t width);

#endif
