// Most floats of a trace change smoothly. So each is predicted from the four before it, and only the distance from the
// prediction is stored, counted in steps between floats. That takes about one byte, and loses nothing.
#include "view/column.h"

#include <float.h>
#include <stdlib.h>

enum {
    MAX_WIDTH = 16,
    HISTORY = 4,
    VARINT_BITS = 7,
    VARINT_MORE = 1 << VARINT_BITS,
};

// Each row continues a polynomial: none, a constant, a line, a parabola, a cubic.
static const double PREDICTORS[][HISTORY] = {{0}, {1}, {2, -1}, {3, -3, 1}, {4, -6, 4, -1}};

// A host's whole numbers are exact up to 2^53, so a float must not round them.
static bool read_float(const char **at, float *value) {
    char *end = NULL;
    double number = strtod(*at, &end);
    if (end == *at || !(fabs(number) <= FLT_MAX)) {
        return false;
    }
    *at = end;
    *value = (float)number;
    return *value == number || number != floor(number);
}

// The count of floats, or 0 if the value is neither a float nor a list of two or more.
static size_t read_floats(const char *value, float floats[MAX_WIDTH]) {
    if (*value != '[') {
        return read_float(&value, floats);
    }
    size_t count = 0;
    while (*value != ']') {
        value++;
        if (count == MAX_WIDTH || !read_float(&value, &floats[count++])) {
            return 0;
        }
    }
    return count > 1 ? count : 0;
}

static void turn_floats_into_json(column *column) {
    const bool is_list = column->width > 1;
    for (size_t i = 0; i < column->floats.count; i += column->width) {
        text_add_bytes(&column->json, ",", i > 0);
        text_add_bytes(&column->json, "[", is_list);
        for (size_t part = 0; part < column->width; part++) {
            const float value = column->floats.items[i + part];
            text_add_bytes(&column->json, ",", part > 0);
            if (value == floorf(value)) {
                ofs_text_format(&column->json, "%.0f", value);
            } else {
                text_add_float(&column->json, value);
            }
        }
        text_add_bytes(&column->json, "]", is_list);
    }
    column->floats.count = 0;
}

static bool add_tick(column *column, uint64_t tick) {
    const tick_run next = {tick - column->last_tick, 1};
    column->last_tick = tick;
    if (column->runs.count && column->runs.items[column->runs.count - 1].gap == next.gap) {
        column->runs.items[column->runs.count - 1].count++;
        return true;
    }
    return VECTOR_ADD(column->runs, next);
}

bool ofs_column_add(column *column, uint64_t tick, const char *value, size_t size) {
    float floats[MAX_WIDTH];
    const size_t width = column->json.count ? 0 : read_floats(value, floats);
    if (width && (!column->width || width == column->width)) {
        if (!VECTOR_ROOM(column->floats, width)) {
            return false;
        }
        memcpy(column->floats.items + column->floats.count, floats, width * sizeof *floats);
        column->floats.count += width;
        column->width = width;
    } else {
        turn_floats_into_json(column);
        text_add_bytes(&column->json, ",", column->json.count > 0);
        text_add_bytes(&column->json, value, size);
    }
    return !column->json.failed && add_tick(column, tick);
}

static uint32_t bits_of(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Encodes one number of each value. Returns the count of bytes, and adds them to `bytes` unless that is NULL.
static size_t encode_part(const column *column, size_t part, const double weights[HISTORY], text *bytes) {
    double past[HISTORY] = {0};
    size_t size = 0;
    for (size_t i = part; i < column->floats.count; i += column->width) {
        const double guess = weights[0] * past[0] + weights[1] * past[1] + weights[2] * past[2] + weights[3] * past[3];
        const uint32_t miss = bits_of(column->floats.items[i]) - bits_of(fabs(guess) <= FLT_MAX ? (float)guess : 0);
        uint32_t rest = miss << 1 ^ (0U - (miss >> 31)); // Small misses of either sign become small numbers.
        do {
            const char byte = (char)(rest % VARINT_MORE | (rest >= VARINT_MORE ? VARINT_MORE : 0));
            if (bytes) {
                text_add_bytes(bytes, &byte, 1);
            }
            size++;
            rest >>= VARINT_BITS;
        } while (rest);
        memmove(past + 1, past, sizeof past - sizeof *past);
        past[0] = column->floats.items[i];
    }
    return size;
}

static void write_part(const column *column, size_t part, text *bytes) {
    size_t best = 0;
    size_t best_size = SIZE_MAX;
    for (size_t i = 0; i < LENGTH_OF(PREDICTORS); i++) {
        const size_t size = encode_part(column, part, PREDICTORS[i], NULL);
        if (size < best_size) {
            best = i;
            best_size = size;
        }
    }
    text_add_bytes(bytes, &(char){(char)best}, 1);
    encode_part(column, part, PREDICTORS[best], bytes);
}

void ofs_column_write(const column *column, text *index, text *bytes) {
    text_add(index, "[");
    for (size_t i = 0; i < column->runs.count; i++) {
        text_add_bytes(index, ",", i > 0);
        ofs_text_add_whole(index, (int64_t)column->runs.items[i].gap);
        text_add(index, ",");
        ofs_text_add_whole(index, (int64_t)column->runs.items[i].count);
    }
    if (column->json.count) {
        text_add(index, "],[");
        text_add_bytes(index, column->json.items, column->json.count);
        text_add(index, "]");
        return;
    }
    const size_t start = bytes->count;
    for (size_t part = 0; part < column->width; part++) {
        write_part(column, part, bytes);
    }
    ofs_text_format(index, "],%zu,%zu", column->width, bytes->count - start);
}

void ofs_column_free(column *column) {
    free(column->runs.items);
    free(column->floats.items);
    free(column->json.items);
}
