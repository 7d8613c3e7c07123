#include "support/input.h"

#include "platform/platform.h"

#include <offstage/scenario.h>

#include <stdlib.h>

enum {
    CHUNK_SIZE = 32768,
};

size_t ofs_folder_size(const char *path) {
    const char *slash = strrchr(path, '/');
    bool is_piped = strcmp(path, "/dev/stdin") == 0 || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0;
    return slash && !is_piped ? (size_t)(slash - path) + 1 : 0;
}

bool ofs_input_open(input *input, const char *path, fault *fault) {
    *input = (struct input){.path = path, .file = ofs_open_file(path, "rb"), .fault = fault};
    return input->file || ofs_fault_of_errno(fault, path, "read");
}

void ofs_input_close(input *input) {
    if (input->file) {
        (void)fclose(input->file);
    }
    free(input->buffer.items);
}

static bool read_more(input *input, const char *unit) {
    text *buffer = &input->buffer;
    if (input->taken) {
        buffer->count -= input->taken;
        memmove(buffer->items, buffer->items + input->taken, buffer->count);
        input->taken = 0;
    }
    if (buffer->count > OFS_MAX_JSON_BYTES) {
        return ofs_fault(input->fault, OFS_ERROR_LIMIT, "%s: %s can have at most %d MiB", input->path, unit,
                         OFS_MAX_JSON_BYTES >> 20);
    }
    if (!text_room(buffer, CHUNK_SIZE)) {
        return ofs_fault_of_memory(input->fault);
    }
    buffer->count += fread(buffer->items + buffer->count, 1, CHUNK_SIZE, input->file);
    return !ferror(input->file) || ofs_fault_of_errno(input->fault, input->path, "read");
}

bool ofs_input_all(input *input, span *all) {
    while (!feof(input->file)) {
        if (!read_more(input, "the file")) {
            return false;
        }
    }
    *all = (span){input->buffer.items, input->buffer.count};
    return true;
}

bool ofs_input_line(input *input, span *line) {
    size_t searched = 0;
    for (;;) {
        size_t size = input->buffer.count - input->taken;
        const char *start = size ? input->buffer.items + input->taken : "";
        const char *end = memchr(start + searched, '\n', size - searched);
        if (end || feof(input->file)) {
            *line = (span){start, end ? (size_t)(end - start) + 1 : size};
            input->taken += line->size;
            return true;
        }
        searched = size;
        if (!read_more(input, "a line")) {
            return false;
        }
    }
}
