#include "studio/flatbuffer.h"

// Places are 64 bits wide, so that no sum of 32-bit offsets wraps.
static const uint8_t *bytes_at(flatbuffer *buffer, uint64_t at, uint64_t size) {
    if (at + size > buffer->bytes.size) {
        buffer->cut_short |= !buffer->damaged;
        buffer->damaged = true;
        return NULL;
    }
    return (const uint8_t *)buffer->bytes.bytes + at;
}

static uint32_t u16(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

// Where the offset at that place leads; or 0. At least four bytes are there.
static size_t follow(flatbuffer *buffer, size_t at) {
    const uint8_t *offset = bytes_at(buffer, at, 4);
    if (offset && !flat_u32(offset)) {
        buffer->damaged = true;
        return 0;
    }
    return offset && bytes_at(buffer, (uint64_t)at + flat_u32(offset), 4) ? at + flat_u32(offset) : 0;
}

static flat_table table_at(flatbuffer *buffer, size_t at) {
    const flat_table absent = {.buffer = buffer};
    if (!at) {
        return absent;
    }
    int64_t layout = (int64_t)at - (int32_t)flat_u32(bytes_at(buffer, at, 4));
    const uint8_t *header = layout >= 0 ? bytes_at(buffer, (uint64_t)layout, 4) : NULL;
    if (!header || u16(header) < 4 || u16(header) % 2 || !bytes_at(buffer, (uint64_t)layout, u16(header))) {
        buffer->damaged = true;
        return absent;
    }
    return (flat_table){buffer, at, (size_t)layout + 4, (u16(header) - 4) / 2};
}

// 0 if the field is absent.
static size_t place_of(flat_table table, int slot) {
    if ((size_t)slot >= table.slot_count) {
        return 0;
    }
    uint32_t offset = u16((const uint8_t *)table.buffer->bytes.bytes + table.slots + 2 * (size_t)slot);
    return offset ? table.at + offset : 0;
}

static size_t follow_field(flat_table table, int slot) {
    size_t at = place_of(table, slot);
    return at ? follow(table.buffer, at) : 0;
}

static flat_vector vector_at(flatbuffer *buffer, size_t at, size_t item_size) {
    uint32_t count = at ? flat_u32(bytes_at(buffer, at, 4)) : 0;
    bool fits = count && bytes_at(buffer, (uint64_t)at + 4, (uint64_t)count * item_size);
    return (flat_vector){buffer, fits ? at + 4 : 0, fits ? count : 0};
}

static span string_at(flatbuffer *buffer, size_t at) {
    flat_vector characters = vector_at(buffer, at, 1);
    if (at) {
        bytes_at(buffer, (uint64_t)at + 4, characters.count + 1); // Its zero byte.
    }
    return (span){buffer->bytes.bytes + characters.at, characters.count};
}

flat_table ofs_flat_root(flatbuffer *buffer) {
    return table_at(buffer, follow(buffer, 0));
}

const uint8_t *ofs_flat_field(flat_table table, int slot, size_t size) {
    size_t at = place_of(table, slot);
    return at ? bytes_at(table.buffer, at, size) : NULL;
}

flat_table ofs_flat_table(flat_table table, int slot) {
    return table_at(table.buffer, follow_field(table, slot));
}

span ofs_flat_string(flat_table table, int slot) {
    return string_at(table.buffer, follow_field(table, slot));
}

flat_vector ofs_flat_vector(flat_table table, int slot, size_t item_size) {
    return vector_at(table.buffer, follow_field(table, slot), item_size);
}

flat_table ofs_flat_table_at(flat_vector vector, size_t index) {
    return table_at(vector.buffer, follow(vector.buffer, vector.at + 4 * index));
}

span ofs_flat_string_at(flat_vector vector, size_t index) {
    return string_at(vector.buffer, follow(vector.buffer, vector.at + 4 * index));
}
