// Little-endian bytes, written or read by the same code: each function takes the address of a value, and writes it out
// or fills it in. After a failure nothing more is written and all that is read is zero, so check once, at the end.
#ifndef OFS_RUNTIME_ARCHIVE_H
#define OFS_RUNTIME_ARCHIVE_H

#include "base/bytes.h"
#include "runtime/world.h"

#include <math.h>

typedef struct hasher {
    void (*drain)(struct archive *archive); // Hashes what has been written, and starts the buffer again.
    index_array ranks;                      // By node: 1 for the oldest living one, and so on; 0 for an internal one.
} hasher;

typedef struct archive {
    ofs_world *world; // While loading: a new one, which is thrown away if anything is wrong.
    bool loading;
    uint32_t version;        // Of the snapshot's format.
    unsigned system_version; // Of the section at hand, if that is a system's.
    uint8_t *at, *end;
    byte_array *buffer; // What is written to.
    ofs_status status;  // The world's error has the cause.
    struct archive_tables *tables;
    hasher *hasher; // Only if the bytes are for a hash.
} archive;

// Makes room for `size` more bytes; or fails, if the archive is being read.
bool ofs_archive_extend(archive *archive, size_t size);

// Fails with a refusal that the world has just noted.
void ofs_archive_fail(archive *archive);

// Fails if `holds` is false. `what` names the thing, such as "a target list". Returns whether all is well.
bool ofs_archive_check(archive *archive, bool holds, const char *what);

// The same for the success of an allocation.
bool ofs_archive_allocated(archive *archive, bool allocated);

// The length of a list whose items each take at least `item_size` bytes. It is not read unless they can be there.
void ofs_archive_count(archive *archive, uint32_t *count, size_t item_size);

// Bytes whose number is known. Returns them, inside the snapshot if they are read; or NULL after a failure.
const void *ofs_archive_bytes(archive *archive, const void *bytes, size_t size);

// A text, or NULL. One that is read lies inside the snapshot.
const char *ofs_archive_passing_text(archive *archive, const char *text);

// The same, but one that is read lasts as long as the world.
void ofs_archive_text(archive *archive, const char **text);

// The number of a registered callback, or 0.
void ofs_archive_callback(archive *archive, uint32_t *number);

// A registered function of that kind, or 0.
void ofs_archive_user_function(archive *archive, uint32_t *number, user_function_kind kind);
// The section that lists the registered functions by name.
void ofs_archive_user_functions(archive *archive);
// NULL after a failure, which a second timer of that name on the node is.
const char *ofs_archive_timer_name(archive *archive, node_id id, const char *name);
// Fails a save, because the world has something that no snapshot can hold.
void ofs_archive_unsavable(archive *archive, const char *when);

// Passes over a few bytes, and returns them; or NULL after a failure.
static inline uint8_t *archive_next(archive *archive, size_t size) {
    if (__builtin_expect((size_t)(archive->end - archive->at) < size, 0) && !ofs_archive_extend(archive, size)) {
        return NULL;
    }
    archive->at += size;
    return archive->at - size;
}

static inline uint64_t archive_bits(archive *archive, uint64_t bits, size_t size) {
    uint8_t *at = archive_next(archive, size);
    if (archive->loading) {
        return at ? get_little_endian(at, size) : 0;
    }
    if (at) {
        put_little_endian(at, bits, size);
    }
    return bits;
}

static inline void archive_u8(archive *archive, uint8_t *value) {
    *value = (uint8_t)archive_bits(archive, *value, 1);
}

static inline void archive_u32(archive *archive, uint32_t *value) {
    *value = (uint32_t)archive_bits(archive, *value, 4);
}

static inline void archive_u64(archive *archive, uint64_t *value) {
    *value = archive_bits(archive, *value, 8);
}

static inline void archive_i32(archive *archive, int32_t *value) {
    archive_u32(archive, (uint32_t *)value);
}

static inline void archive_i64(archive *archive, int64_t *value) {
    archive_u64(archive, (uint64_t *)value);
}

static inline void archive_bool(archive *archive, bool *value) {
    *value = archive_bits(archive, archive->loading ? 0 : *value, 1) != 0;
}

// One of `count` cases, at most 256, such as those of an enum. Assign the result to where `value` came from.
static inline unsigned archive_choice(archive *archive, unsigned value, unsigned count, const char *what) {
    value = (unsigned)archive_bits(archive, value, 1);
    return value < count || ofs_archive_check(archive, false, what) ? value : 0;
}

// The quick way to ofs_archive_check().
static inline bool archive_check(archive *archive, bool holds, const char *what) {
    return (holds && !archive->status) || ofs_archive_check(archive, holds, what);
}

// Whether an item of a list follows.
static inline bool archive_more(archive *archive, bool more) {
    return archive_bits(archive, more, 1) && !archive->status;
}

// One that is out of range is read as `least`.
static inline void archive_within(archive *archive, int64_t *value, int64_t min, int64_t max) {
    archive_i64(archive, value);
    if (archive->loading && !archive_check(archive, *value >= min && *value <= max, "a time or a count")) {
        *value = min;
    }
}

// Processors disagree on the bits of a NaN, so all are written as one.
static inline void archive_floats(archive *archive, float *values, size_t count) {
    uint8_t *at = archive_next(archive, count * sizeof(float));
    bool loading = archive->loading;
    for (size_t i = 0; i < count && loading; i++) {
        uint32_t bits = at ? (uint32_t)get_little_endian(at + i * sizeof bits, sizeof bits) : 0;
        memcpy(&values[i], &bits, sizeof bits);
    }
    for (size_t i = 0; i < count && !loading && at; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        put_little_endian(at + i * sizeof bits, (bits & 0x7FFFFFFF) > 0x7F800000 ? 0x7FC00000 : bits, sizeof bits);
    }
}

static inline void archive_float(archive *archive, float *value) {
    archive_floats(archive, value, 1);
}

static inline void archive_pair(archive *archive, float_pair *pair) {
    archive_float(archive, &pair->x);
    archive_float(archive, &pair->y);
}

static inline void archive_double(archive *archive, double *value) {
    uint64_t bits = 0x7FF8000000000000;
    if (!archive->loading && !isnan(*value)) {
        memcpy(&bits, value, sizeof bits);
    }
    archive_u64(archive, &bits);
    if (archive->loading) {
        memcpy(value, &bits, sizeof bits);
    }
}

#endif
