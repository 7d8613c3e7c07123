// The binary models of fbx-conv.
#include "assets/model.h"

#include "assets/bytes.h"

enum {
    SECTION_NODES = 2,
    SECTION_ANIMATIONS = 3,
    SECTION_MESHES = 34,
    MATRIX_SIZE = 64,
};

// Once it has run past the end, it stays there and gives zeros.
typedef struct cursor {
    span rest;
    bool is_past_end;
} cursor;

typedef struct name_text {
    char text[512];
} name_text;

static span take(cursor *at, uint64_t size) {
    at->is_past_end |= size > at->rest.size;
    if (at->is_past_end) {
        return (span){"", 0};
    }
    const span taken = {at->rest.bytes, (size_t)size};
    at->rest = (span){taken.bytes + size, at->rest.size - taken.size};
    return taken;
}

static uint32_t take_whole(cursor *at, size_t size) {
    const span bytes = take(at, size);
    return little_endian(bytes.bytes, bytes.size);
}

static uint32_t take_count(cursor *at) {
    uint32_t count = take_whole(at, 4);
    at->is_past_end |= count > at->rest.size;
    return at->is_past_end ? 0 : count;
}

static float float_at(const char *bytes) {
    uint32_t bits = little_endian(bytes, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void take_floats(cursor *at, float *values, size_t count) {
    const span bytes = take(at, count * 4);
    for (size_t i = 0; i < count; i++) {
        values[i] = bytes.size ? float_at(bytes.bytes + 4 * i) : 0;
    }
}

static name_text take_name(cursor *at) {
    name_text name = {""};
    const span bytes = take(at, take_count(at));
    memcpy(name.text, bytes.bytes, bytes.size < sizeof name.text ? bytes.size : sizeof name.text - 1);
    return name;
}

// A vertex starts with its position.
static box_3d box_of(span vertices, uint64_t stride, span indices) {
    box_3d box = EMPTY_BOX;
    for (size_t i = 0; i + 2 <= indices.size; i += 2) {
        uint64_t offset = little_endian(indices.bytes + i, 2) * stride;
        if (offset + 12 <= vertices.size) {
            const char *vertex = vertices.bytes + offset;
            box_include(&box, (const float[]){float_at(vertex), float_at(vertex + 4), float_at(vertex + 8)});
        }
    }
    return box;
}

// Versions 0.1 and 0.2 have one mesh, of which only the first part counts here.
static bool read_mesh(model_reader *r, cursor *at) {
    bool is_old = r->version <= 2;
    uint64_t stride = 0;
    for (uint32_t count = take_count(at); count > 0; count--) {
        if (is_old) {
            take(at, 4);
        }
        stride += 4 * (uint64_t)(uint8_t)take_whole(at, 4);
        if (!is_old) {
            take_name(at);
            take_name(at);
        }
    }
    const span vertices = take(at, 4 * (uint64_t)take_count(at));
    for (uint32_t count = r->version == 1 ? 1 : take_count(at); count > 0; count--) {
        const name_text name = is_old ? (name_text){""} : take_name(at);
        box_3d box = box_of(vertices, stride, take(at, 2 * (uint64_t)take_count(at)));
        if (r->version > 5) {
            take_floats(at, box.min, 3);
            take_floats(at, box.max, 3);
        }
        if (!ofs_model_add_mesh(r, name.text, box)) {
            return false;
        }
    }
    return true;
}

static bool read_part(const model_reader *r, cursor *at) {
    const name_text mesh = take_name(at);
    take_name(at);
    uint32_t bones = take_count(at);
    for (uint32_t i = 0; i < bones; i++) {
        take_name(at);
        take(at, MATRIX_SIZE);
    }
    for (uint32_t mappings = take_count(at); mappings > 0; mappings--) {
        take(at, 4 * (uint64_t)take_count(at));
    }
    return ofs_model_add_part(r, mesh.text, bones > 0);
}

static bool read_node(const model_reader *r, cursor *at, int depth, bool is_only_root) {
    size_t place = r->model->nodes.count;
    const name_text name = take_name(at);
    bool is_bone = take_whole(at, 1);
    float transform[16];
    take_floats(at, transform, LENGTH_OF(transform));
    bool good = ofs_model_add_node(r, name.text, transform, depth);
    for (uint32_t parts = take_count(at); parts > 0 && good && !at->is_past_end; parts--) {
        good = read_part(r, at);
    }
    for (uint32_t children = take_count(at); children > 0 && good && !at->is_past_end; children--) {
        good = read_node(r, at, depth + 1, is_only_root);
    }
    if (good) {
        r->model->nodes.items[place].is_skeleton = is_bone;
        ofs_model_end_node(r, place, is_only_root);
    }
    return good;
}

static bool read_animation(const model_reader *r, cursor *at) {
    enum {
        ROTATES = 1,
        SCALES = 2,
        MOVES = 4
    };
    const name_text name = take_name(at);
    float duration;
    take_floats(at, &duration, 1);
    for (uint32_t bones = take_count(at); bones > 0; bones--) {
        take_name(at);
        for (uint32_t keys = take_count(at); keys > 0; keys--) {
            take(at, 4);
            uint32_t has = r->version <= 3 ? ROTATES | SCALES | MOVES : take_whole(at, 1);
            take(at, (has & ROTATES ? 16U : 0) + (has & SCALES ? 12U : 0) + (has & MOVES ? 12U : 0));
        }
    }
    return ofs_model_add_animation(r, name.text, duration);
}

static bool read_section(model_reader *r, uint32_t type, cursor *at) {
    bool is_list = type == SECTION_ANIMATIONS ? r->version == 3 || r->version == 4 : r->version > 2;
    uint32_t count = is_list ? take_count(at) : 1;
    bool good = true;
    for (uint32_t i = 0; i < count && good && !at->is_past_end; i++) {
        if (type == SECTION_MESHES) {
            good = read_mesh(r, at);
        } else {
            good = type == SECTION_NODES ? read_node(r, at, 0, count == 1) : read_animation(r, at);
        }
    }
    return good;
}

// Only animations may have several sections, and no two sections overlap.
static bool read_sections(model_reader *r, span file, cursor table, uint32_t type) {
    size_t bytes_read = 0;
    for (uint32_t count = take_count(&table); count > 0; count--) {
        take_name(&table);
        bool is_wanted = take_whole(&table, 4) == type;
        cursor at = {file, false};
        take(&at, take_whole(&table, 4));
        size_t rest = at.rest.size;
        if (is_wanted && !read_section(r, type, &at)) {
            return false;
        }
        bytes_read += rest - at.rest.size;
        table.is_past_end |= is_wanted && (at.is_past_end || bytes_read > file.size);
        if (table.is_past_end || (is_wanted && type != SECTION_ANIMATIONS)) {
            break;
        }
    }
    return !table.is_past_end || ofs_model_refuse(r, "the model is damaged or cut short");
}

bool ofs_read_c3b(model_reader *r, span file) {
    cursor table = {file, false};
    if (!has_text_at(take(&table, 4), 0, "C3B")) {
        return ofs_model_refuse(r, "this is not a .c3b model");
    }
    r->version = take_whole(&table, 1) ? 10 : 0;
    r->version += (int)take_whole(&table, 1);
    return read_sections(r, file, table, SECTION_MESHES) &&
           (r->version <= 2 ? ofs_model_add_plain_node(r) : read_sections(r, file, table, SECTION_NODES)) &&
           read_sections(r, file, table, SECTION_ANIMATIONS);
}
