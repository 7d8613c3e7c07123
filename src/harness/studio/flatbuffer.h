// Reading FlatBuffers with every bound checked. What lies outside the bytes marks the buffer as damaged and reads as
// absent, so a reader may go on and look once at the end.
#ifndef OFS_HARNESS_STUDIO_FLATBUFFER_H
#define OFS_HARNESS_STUDIO_FLATBUFFER_H

#include "support/input.h"

typedef struct flatbuffer {
    span bytes;
    bool damaged;
    bool cut_short; // The damage is that something lies past the end.
} flatbuffer;

// An absent table has no fields.
typedef struct flat_table {
    flatbuffer *buffer;
    size_t at, slots; // Where it is, and where the offsets of its fields are.
    size_t slot_count;
} flat_table;

typedef struct flat_vector {
    flatbuffer *buffer;
    size_t at, count;
} flat_vector;

flat_table ofs_flat_root(flatbuffer *buffer);

// The bytes of a scalar or a struct; or NULL if the field is absent.
const uint8_t *ofs_flat_field(flat_table table, int slot, size_t size);

flat_table ofs_flat_table(flat_table table, int slot);
span ofs_flat_string(flat_table table, int slot);
flat_vector ofs_flat_vector(flat_table table, int slot, size_t item_size);

// For a vector of tables or of strings, whose items take 4 bytes.
flat_table ofs_flat_table_at(flat_vector vector, size_t index);
span ofs_flat_string_at(flat_vector vector, size_t index);

static inline bool flat_is_present(flat_table table) {
    return table.at != 0;
}

static inline uint32_t flat_u32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline float flat_float(const uint8_t *bytes) {
    uint32_t bits = flat_u32(bytes);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline int32_t flat_int(flat_table table, int slot, int32_t absent) {
    const uint8_t *bytes = ofs_flat_field(table, slot, 4);
    return bytes ? (int32_t)flat_u32(bytes) : absent;
}

static inline uint8_t flat_byte(flat_table table, int slot, uint8_t absent) {
    const uint8_t *bytes = ofs_flat_field(table, slot, 1);
    return bytes ? *bytes : absent;
}

#endif
