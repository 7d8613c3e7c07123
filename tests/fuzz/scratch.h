// For the targets of the harness, whose readers take files.
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include "fuzz.h"

#include <offstage/harness.h>
#include <offstage/offstage.h>

#include <string.h>
#include <unistd.h>

typedef struct scratch {
    char path[32]; // In the working folder.
} scratch;

static inline scratch scratch_with(const void *bytes, size_t size) {
    scratch file = {"fuzzed-XXXXXX"};
    int descriptor = mkstemp(file.path);
    INSIST(descriptor >= 0 && write(descriptor, bytes, size) == (ssize_t)size && !close(descriptor));
    return file;
}

// Every file that the input names is then one of the working folder, or of the fixtures.
static inline bool has_no_paths(const uint8_t *data, size_t size) {
    return !memchr(data, '/', size) && !memchr(data, '\\', size);
}

static inline bool write_to(const char *bytes, size_t size, void *context) {
    return fwrite(bytes, 1, size, context) == size;
}

static inline bool discard(const char *bytes, size_t size, void *context) {
    (void)context;
    INSIST(bytes || !size);
    return true;
}

static inline void discard_note(const char *text, void *context) {
    (void)context;
    INSIST(text && *text);
}

#endif
