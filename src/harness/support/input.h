// Reading a file whole or by lines, with a limit on the size of the buffer.
#ifndef OFS_HARNESS_INPUT_H
#define OFS_HARNESS_INPUT_H

#include "support/text.h"

#include <stdio.h>

typedef struct span {
    const char *bytes;
    size_t size;
} span;

static inline span without_bom(span source) {
    bool has_bom = source.size >= 3 && memcmp(source.bytes, "\xEF\xBB\xBF", 3) == 0;
    return has_bom ? (span){source.bytes + 3, source.size - 3} : source;
}

// The length of the folder in a path, with its last slash. For a pipe it is 0, which means the working folder.
size_t ofs_folder_size(const char *path);

typedef struct input {
    const char *path;
    FILE *file;
    fault *fault;
    text buffer;
    size_t taken; // How much of `buffer` the caller has already been given.
} input;

// Close it even if this fails.
bool ofs_input_open(input *input, const char *path, fault *fault);
void ofs_input_close(input *input);

// A span lasts until the next call. A line includes its line end, and is empty only at the end of the file.
bool ofs_input_all(input *input, span *all);
bool ofs_input_line(input *input, span *line);

#endif
