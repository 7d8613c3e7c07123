#include "diff/notes.h"

#include "platform/platform.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

text *ofs_note_begin(notes *notes, const char *topic) {
    ofs_text_format(&notes->line, "  %-9s", topic);
    return &notes->line;
}

void ofs_note_end(notes *notes) {
    text *line = &notes->line;
    while (line->count && line->items[line->count - 1] == ' ') {
        line->count--;
    }
    const char *string = ofs_text_string(line);
    if (notes->report && !line->failed) {
        notes->report(string, notes->context);
    }
    line->count = 0;
}

void ofs_notes_close(notes *notes, fault *fault) {
    if (notes->line.failed) {
        ofs_fault_of_memory(fault);
    }
    free(notes->line.items);
}

void ofs_note(notes *notes, const char *format, ...) {
    char line[2 * OFS_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);
    text_add(&notes->line, line);
    ofs_note_end(notes);
}

void ofs_note_all(notes *notes, const text *lines) {
    notes->line.failed |= lines->failed;
    for (size_t at = 0; at < lines->count && !lines->failed; at += strlen(lines->items + at) + 1) {
        ofs_note(notes, "%s", lines->items + at);
    }
}

void ofs_describe_ticks(text *text, uint64_t first, uint64_t last) {
    ofs_text_format(text, "tick%s %llu", last > first ? "s" : "", (unsigned long long)first);
    if (last > first) {
        ofs_text_format(text, " to %llu", (unsigned long long)last);
    }
}

void ofs_describe_roughly(text *text, double number) {
    saved_locale previous = ofs_enter_c_locale();
    ofs_text_format(text, fabs(number) >= 100 && fabs(number) < 1e9 ? "%.0f" : "%.3g", number);
    ofs_leave_c_locale(previous);
}

size_t ofs_text_width(const char *string) {
    size_t width = 0;
    for (; *string; string++) {
        width += (*string & 0xC0) != 0x80;
    }
    return width;
}

void ofs_text_add_padded(text *text, const char *string, size_t width) {
    size_t used = ofs_text_width(string);
    ofs_text_format(text, "%s%*s", string, (int)(used < width ? width - used : 0), "");
}
