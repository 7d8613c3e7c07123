// Portable bytes, such as those that a scenario adds to a snapshot: little-endian numbers of 64 bits, and texts.
#ifndef OFS_HARNESS_BLOB_H
#define OFS_HARNESS_BLOB_H

#include "../../core/base/bytes.h"
#include "support/input.h"

// The bytes that are left to read. After an error, reads give zeros and empty texts, so check `damaged` once at the
// end.
typedef struct blob {
    span rest;
    bool damaged;
} blob;

static inline void blob_put(text *bytes, uint64_t number) {
    char little[8];
    put_little_endian(little, number, sizeof little);
    text_add_bytes(bytes, little, sizeof little);
}

static inline void blob_put_text(text *bytes, const char *string) {
    text_add_bytes(bytes, string, strlen(string) + 1);
}

static inline bool blob_require(blob *blob, bool holds) {
    blob->damaged |= !holds;
    return !blob->damaged;
}

static inline uint64_t blob_take(blob *blob) {
    uint64_t number = 0;
    if (blob_require(blob, blob->rest.size >= 8)) {
        number = get_little_endian(blob->rest.bytes, 8);
        blob->rest = (span){blob->rest.bytes + 8, blob->rest.size - 8};
    }
    return number;
}

static inline uint64_t blob_take_below(blob *blob, uint64_t limit) {
    uint64_t number = blob_take(blob);
    return blob_require(blob, number < limit) ? number : 0;
}

// A size, and that many bytes.
static inline blob blob_take_blob(blob *outer) {
    uint64_t size = blob_take(outer);
    const span inner = {outer->rest.bytes, blob_require(outer, size <= outer->rest.size) ? (size_t)size : 0};
    outer->rest = (span){inner.bytes + inner.size, outer->rest.size - inner.size};
    return (blob){inner, outer->damaged};
}

// It points into the blob.
static inline const char *blob_take_text(blob *blob) {
    const char *start = blob->rest.bytes;
    const char *end = blob->rest.size ? memchr(start, 0, blob->rest.size) : NULL;
    if (!blob_require(blob, end)) {
        return "";
    }
    blob->rest = (span){end + 1, blob->rest.size - (size_t)(end + 1 - start)};
    return start;
}

#endif
