// The lines of several files in turn, each handed over as soon as it has ended. One thread at a time may read.
#ifndef OFS_CLI_LINES_H
#define OFS_CLI_LINES_H

#include <stdbool.h>
#include <stdio.h>

// Starts as all zeros but for `operands`.
typedef struct line_source {
    char *const *operands; // Those still to be opened. Ends with NULL.
    const char *path;
    FILE *file;
    bool in_long_line;
    bool failed; // A file could not be read, which has been reported.
} line_source;

// Reads the next line that is not blank, and returns its size; 0 after the last. Of a line that does not fit, the start
// is returned as soon as it has the log's id, and the rest is dropped.
size_t read_line(line_source *source, char *line, size_t room);

void close_lines(line_source *source);

#endif
