// Bytes for the readers' tests, from literals and from fixtures/assets/.
#ifndef OFS_TESTS_ASSETS_SAMPLES_H
#define OFS_TESTS_ASSETS_SAMPLES_H

#include "kit.h"

#include "assets/reading.h"
#include "support/input.h"

#include <stdlib.h>

// clang-format off
#define SPAN_INIT(literal) {literal, sizeof(literal) - 1}
// clang-format on
#define SPAN(literal) ((span)SPAN_INIT(literal))

static inline span span_of(const char *string) {
    return (span){string, strlen(string)};
}

// With no byte to spare after it. Free it.
static inline char *exact_copy(span bytes) {
    char *copy = malloc(bytes.size ? bytes.size : 1);
    assert_non_null(copy);
    return memcpy(copy, bytes.bytes, bytes.size);
}

// Free its items.
static inline text read_sample(const char *name) {
    ofs_reading reading = ofs_read_asset(&(file_source){.folder = FIXTURES "/assets"}, name, 1 << 20);
    assert_string_equal(reading.failure.cause, "");
    return reading.bytes;
}

#endif
