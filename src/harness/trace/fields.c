#include "trace/fields.h"

enum {
    KEY_SIZE = 24,
};

typedef struct field_row {
    const char *name;
    char key[KEY_SIZE]; // As it is written; padded, because a copy of a fixed size is faster.
    uint8_t key_size;
    uint8_t offset;
    uint8_t width; // More than one is a list.
    field_kind kind;
} field_row;

#define ROW(name, member, kind, width)                                                                                 \
    { #name, "\"" #name "\":", sizeof #name + 2, offsetof(record, member), width, kind }
#define STATE(name, kind, width) ROW(name, state.name, kind, width)

static const field_row rows[FIELD_COUNT] = {
    STATE(x, KIND_FLOATS, 1),
    STATE(y, KIND_FLOATS, 1),
    [FIELD_Z] = STATE(z, KIND_FLOATS, 1),
    STATE(rotation, KIND_FLOATS, 1),
    STATE(rotation_skew, KIND_FLOATS, 1),
    STATE(rotation_x, KIND_FLOATS, 1),
    STATE(rotation_y, KIND_FLOATS, 1),
    STATE(scale_x, KIND_FLOATS, 1),
    STATE(scale_y, KIND_FLOATS, 1),
    STATE(skew_x, KIND_FLOATS, 1),
    STATE(skew_y, KIND_FLOATS, 1),
    STATE(anchor_x, KIND_FLOATS, 1),
    STATE(anchor_y, KIND_FLOATS, 1),
    STATE(width, KIND_FLOATS, 1),
    [FIELD_HEIGHT] = STATE(height, KIND_FLOATS, 1),
    STATE(value, KIND_FLOATS, 1),
    [FIELD_OPACITY] = STATE(opacity, KIND_BYTES, 1),
    [FIELD_DISPLAYED_OPACITY] = STATE(displayed_opacity, KIND_BYTES, 1),
    [FIELD_COLOR] = STATE(color, KIND_BYTES, 3),
    [FIELD_DISPLAYED_COLOR] = STATE(displayed_color, KIND_BYTES, 3),
    [FIELD_VISIBLE] = STATE(visible, KIND_FLAG, 1),
    STATE(z_order, KIND_INT32, 1),
    [FIELD_PARENT] = ROW(parent, parent, KIND_NAME, 1),
    STATE(frame, KIND_NAME, 1),
    STATE(flip_x, KIND_FLAG, 1),
    STATE(flip_y, KIND_FLAG, 1),
    [FIELD_RUNNING] = STATE(running, KIND_FLAG, 1),
    [FIELD_ACTIONS] = STATE(actions, KIND_UINT32, 1),
    [FIELD_WORLD] = ROW(world, world, KIND_FLOATS, 6),
    [FIELD_PERCENT] = ROW(percent, percent, KIND_FLOATS, 1),
    ROW(state, actor.state, KIND_NAME, 1),
    ROW(hp, actor.hp, KIND_FLOATS, 1),
    ROW(speed, actor.speed, KIND_FLOATS, 1),
    ROW(facing, actor.facing, KIND_FLOATS, 1),
    ROW(target, actor.target, KIND_NAME, 1),
    ROW(clip, actor.clip, KIND_NAME, 1),
    [FIELD_TEXT] = ROW(text, text, KIND_TEXT, 1),
    [FIELD_SCALE_Z] = STATE(scale_z, KIND_FLOATS, 1),
    [FIELD_CALLFUNCS] = ROW(callfuncs, callfuncs, KIND_UINT32, 1),
    [FIELD_PICTURE] = ROW(picture, picture, KIND_NAME, 1),
};

#define PARTS(type, row, record) ((const type *)((const char *)(record) + (row)->offset))
#define PARTS_TO_SET(type, row, record) ((type *)((char *)(record) + (row)->offset))

record ofs_default_record(void) {
    const ofs_color white = {255, 255, 255};
    return (record){
        .state = {.scale_x = 1,
                  .scale_y = 1,
                  .scale_z = 1,
                  .opacity = 255,
                  .displayed_opacity = 255,
                  .color = white,
                  .displayed_color = white,
                  .visible = true},
        .world = {.a = 1, .d = 1},
        .parent_number = NOT_FOUND,
    };
}

const char *ofs_field_name(size_t field) {
    return field < FIELD_COUNT ? rows[field].name : NULL;
}

field_kind ofs_field_kind(size_t field) {
    return rows[field].kind;
}

size_t ofs_field_width(size_t field) {
    return rows[field].width;
}

range ofs_field_range(size_t field) {
    switch (rows[field].kind) {
    case KIND_BYTES:
        return ANY_BYTE;
    case KIND_INT32:
        return ANY_INT32;
    case KIND_UINT32:
        return (range){0, UINT32_MAX, true};
    default:
        return ANY_FLOAT;
    }
}

static const char *field_word(const void *source, size_t index) {
    (void)source;
    return ofs_field_name(index);
}

vocabulary ofs_field_words(void) {
    return (vocabulary){.noun = "field", .word = field_word};
}

field_set ofs_field_bit(const char *name) {
    size_t field = ofs_find_word(ofs_field_words(), name);
    return field == NOT_FOUND ? 0 : FIELD_BIT(field);
}

size_t ofs_take_field_key(const char **at, const char *end, size_t first) {
    const char *key = *at;
    size_t size = (size_t)(end - key);
    for (size_t field = first; field < FIELD_COUNT && size > 1; field++) {
        const field_row *row = &rows[field];
        if (row->key[1] == key[1] && row->key_size < size && memcmp(row->key, key, row->key_size) == 0) {
            *at += row->key_size;
            return field;
        }
    }
    return NOT_FOUND;
}

static inline const char *name_in(const field_row *row, const record *record) {
    const char *name = *PARTS(char *const, row, record);
    return name || row->kind == KIND_NAME ? name : "";
}

// For any kind but a name.
static inline double part_of(const field_row *row, const record *record, size_t part) {
    switch (row->kind) {
    case KIND_FLOATS:
        return PARTS(float, row, record)[part];
    case KIND_INT32:
        return *PARTS(int32_t, row, record);
    case KIND_UINT32:
        return *PARTS(uint32_t, row, record);
    case KIND_FLAG:
        return *PARTS(bool, row, record);
    default:
        return PARTS(uint8_t, row, record)[part];
    }
}

field_value ofs_field_load(size_t field, const record *record) {
    const field_row *row = &rows[field];
    field_value value = {.name = row->kind >= KIND_NAME ? name_in(row, record) : NULL};
    for (size_t i = 0; row->kind < KIND_NAME && i < row->width; i++) {
        value.numbers[i] = part_of(row, record, i);
    }
    return value;
}

static inline bool differs(const field_row *row, const record *a, const record *b) {
    if (row->kind >= KIND_NAME) {
        return !same_name(name_in(row, a), name_in(row, b));
    }
    for (size_t i = 0; i < row->width; i++) {
        if (row->kind == KIND_FLOATS ? !same_float(PARTS(float, row, a)[i], PARTS(float, row, b)[i])
                                     : part_of(row, a, i) != part_of(row, b, i)) {
            return true;
        }
    }
    return false;
}

// Unrolled, this loop and the next lose the table, and come down to an operation for each number.
static inline __attribute__((always_inline)) field_set differ_among(const record *a, const record *b, size_t first,
                                                                    size_t end) {
    field_set fields = 0;
#pragma GCC unroll 64
    for (size_t i = first; i < end; i++) {
        fields |= (field_set)differs(&rows[i], a, b) << i;
    }
    return fields;
}

// Whether the bytes from one member up to the end of another are equal.
#define SAME_BYTES(a, b, first, last)                                                                                  \
    (memcmp((const char *)(a) + offsetof(record, first), (const char *)(b) + offsetof(record, first),                  \
            offsetof(record, last) + sizeof(a)->last - offsetof(record, first)) == 0)

// Most nodes only move, so the groups that seldom change are compared as bytes first.
field_set ofs_fields_that_differ(const record *a, const record *b) {
    return differ_among(a, b, 0, FIELD_Z) |
           (SAME_BYTES(a, b, state.z, state.value) ? 0 : differ_among(a, b, FIELD_Z, FIELD_OPACITY)) |
           (SAME_BYTES(a, b, state.opacity, state.displayed_color) ? 0
                                                                   : differ_among(a, b, FIELD_OPACITY, FIELD_VISIBLE)) |
           differ_among(a, b, FIELD_VISIBLE, FIELD_FIRST_OF_ACTOR) |
           (SAME_BYTES(a, b, actor.state, actor.facing) ? 0 : differ_among(a, b, FIELD_FIRST_OF_ACTOR, FIELD_TEXT)) |
           differ_among(a, b, FIELD_TEXT, FIELD_COUNT);
}

// It is finite only if every float is.
static float sum_of_floats(const record *record) {
    float sum = 0;
#pragma GCC unroll 64
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        for (size_t k = 0; rows[i].kind == KIND_FLOATS && k < rows[i].width; k++) {
            sum += PARTS(float, &rows[i], record)[k];
        }
    }
    return sum;
}

field_set ofs_fields_not_finite(const record *record) {
    if (isfinite(sum_of_floats(record))) {
        return 0;
    }
    field_set fields = 0;
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        for (size_t k = 0; rows[i].kind == KIND_FLOATS && k < rows[i].width; k++) {
            fields |= (field_set)!isfinite(PARTS(float, &rows[i], record)[k]) << i;
        }
    }
    return fields;
}

bool ofs_field_is_numeric(size_t field) {
    return rows[field].kind != KIND_FLAG && rows[field].kind < KIND_NAME;
}

bool ofs_field_is_within(size_t field, const record *record, const field_value *value, double tolerance) {
    const field_row *row = &rows[field];
    if (row->kind >= KIND_NAME) {
        return same_name(name_in(row, record), value->name);
    }
    for (size_t i = 0; i < row->width; i++) {
        double found = part_of(row, record, i);
        double wanted = value->numbers[i];
        bool same = row->kind == KIND_FLOATS ? same_float((float)found, (float)wanted) : found == wanted;
        if (!same && !(fabs(found - wanted) <= tolerance)) {
            return false;
        }
    }
    return true;
}

static inline void write_part(text *text, const field_row *row, const record *record, size_t part) {
    if (row->kind == KIND_FLOATS) {
        text_add_float(text, PARTS(float, row, record)[part]);
    } else if (row->kind >= KIND_NAME) {
        ofs_text_add_quoted(text, name_in(row, record));
    } else if (row->kind == KIND_FLAG) {
        text_add(text, *PARTS(bool, row, record) ? "true" : "false");
    } else {
        ofs_text_add_whole(text, (int64_t)part_of(row, record, part));
    }
}

static inline void write_value(text *text, const field_row *row, const record *record) {
    if (row->width == 1) {
        write_part(text, row, record, 0);
        return;
    }
    for (size_t i = 0; i < row->width; i++) {
        text_add_bytes(text, i ? "," : "[", 1);
        write_part(text, row, record, i);
    }
    text_add(text, "]");
}

void ofs_field_write(text *text, size_t field, const record *record) {
    write_value(text, &rows[field], record);
}

void ofs_fields_write(text *text, field_set fields, const record *record) {
    if (!fields) {
        text_add(text, "{");
    }
    for (char lead = '{'; fields && text_room(text, 1 + KEY_SIZE); fields &= fields - 1, lead = ',') {
        const field_row *row = &rows[first_field(fields)];
        char *end = text->items + text->count;
        text->count += 1U + row->key_size;
        *end = lead;
        memcpy(end + 1, row->key, KEY_SIZE);
        write_value(text, row, record);
    }
    text_add(text, "}");
}

static void describe_value(text *text, size_t field, const record *record) {
    const field_row *row = &rows[field];
    if (row->kind == KIND_FLOATS && row->width == 1 && !isfinite(*PARTS(float, row, record))) {
        text_add(text, non_finite_word(*PARTS(float, row, record)));
    } else {
        write_value(text, row, record);
    }
}

void ofs_describe_field(text *text, uint64_t tick, const char *node, size_t field, const record *record) {
    ofs_text_format(text, "tick %llu: %.200s.%s is ", (unsigned long long)tick, node, rows[field].name);
    describe_value(text, field, record);
}

float ofs_read_trace_float(const document *document, const cJSON *item) {
    static const char *const words[] = {"NaN", "Infinity", "-Infinity", NULL};
    static const float values[] = {NAN, INFINITY, -INFINITY};
    size_t index = cJSON_IsString(item) ? ofs_find_word(ofs_word_list("", words), item->valuestring) : NOT_FOUND;
    return index == NOT_FOUND ? (float)ofs_json_number(document, item, ANY_FLOAT, 0) : values[index];
}

static double read_part(const document *document, const cJSON *item, size_t field, bool as_stored) {
    field_kind kind = rows[field].kind;
    if (kind == KIND_FLAG) {
        return ofs_json_flag(document, item, false);
    }
    if (kind == KIND_FLOATS && cJSON_IsString(item)) {
        return ofs_read_trace_float(document, item);
    }
    return ofs_json_number(document, item, as_stored ? ofs_field_range(field) : ANY_FLOAT, 0);
}

field_value ofs_field_read_value(const document *document, const cJSON *item, size_t field, bool as_stored) {
    const field_row *row = &rows[field];
    field_value value = {0};
    if (row->kind >= KIND_NAME) {
        value.name = cJSON_IsNull(item) && row->kind == KIND_NAME ? NULL : ofs_json_text(document, item);
    } else if (row->width == 1) {
        value.numbers[0] = read_part(document, item, field, as_stored);
    } else if (cJSON_IsArray(item) && cJSON_GetArraySize(item) == row->width) {
        size_t part = 0;
        FOR_EACH_ITEM(number, item->child) {
            value.numbers[part++] = read_part(document, number, field, as_stored);
        }
    } else {
        char wanted[32];
        (void)snprintf(wanted, sizeof wanted, "a list of %d numbers", row->width);
        ofs_json_mismatch(document, item, wanted);
    }
    return value;
}

void ofs_field_store(size_t field, record *record, const field_value *value) {
    const field_row *row = &rows[field];
    for (size_t i = 0; i < row->width; i++) {
        switch (row->kind) {
        case KIND_FLOATS:
            PARTS_TO_SET(float, row, record)[i] = (float)value->numbers[i];
            break;
        case KIND_BYTES:
            PARTS_TO_SET(uint8_t, row, record)[i] = (uint8_t)value->numbers[i];
            break;
        case KIND_INT32:
            *PARTS_TO_SET(int32_t, row, record) = (int32_t)value->numbers[i];
            break;
        case KIND_UINT32:
            *PARTS_TO_SET(uint32_t, row, record) = (uint32_t)value->numbers[i];
            break;
        case KIND_FLAG:
            *PARTS_TO_SET(bool, row, record) = value->numbers[i] != 0;
            break;
        case KIND_NAME:
            *PARTS_TO_SET(const char *, row, record) = value->name;
            break;
        case KIND_TEXT:
            *PARTS_TO_SET(const char *, row, record) = value->name && *value->name ? value->name : NULL;
            break;
        }
    }
}

void ofs_reset_field(size_t field, record *record) {
    const struct record defaults = ofs_default_record();
    const field_value value = ofs_field_load(field, &defaults);
    ofs_field_store(field, record, &value);
}
