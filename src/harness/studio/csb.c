// Reading a .csb, the FlatBuffer that the editor publishes. The numbers here are the slots of its tables.
#include "studio/flatbuffer.h"
#include "studio/reading.h"
#include "support/file_kind.h"

enum {
    // The least that a writer spends on each. Offsets may be shared, so a small file could otherwise describe a vast
    // one.
    NODE_BYTES = 16,
    ITEM_BYTES = 8,
    SHARED_TEXT_FACTOR = 64, // Some writers do share texts.
};

typedef struct csb_reader {
    studio_reader *base;
    flatbuffer buffer;
    uint64_t bytes_left;
} csb_reader;

static bool is_sound(const csb_reader *reader) {
    return !reader->buffer.damaged && !reader->base->fault->status;
}

static bool spend(csb_reader *reader, uint64_t bytes) {
    reader->buffer.damaged |= bytes > reader->bytes_left;
    reader->bytes_left -= is_sound(reader) ? bytes : 0;
    return is_sound(reader);
}

static const char *keep(csb_reader *reader, span string) {
    bool affordable = spend(reader, string.size / SHARED_TEXT_FACTOR);
    return affordable ? ofs_studio_keep_text(reader->base, string.bytes, string.size) : "";
}

static const char *read_string(csb_reader *reader, flat_table table, int slot) {
    return keep(reader, ofs_flat_string(table, slot));
}

// Leaves the values as they are if the field is absent.
static void read_floats(flat_table table, int slot, float *values, size_t count) {
    const uint8_t *bytes = ofs_flat_field(table, slot, 4 * count);
    for (size_t i = 0; bytes && i < count; i++) {
        values[i] = finite_or_zero(flat_float(bytes + 4 * i));
    }
}

// An early editor wrote stray bytes here.
static void read_blend(flat_table table, int slot, float values[2]) {
    const uint8_t *bytes = ofs_flat_field(table, slot, 8);
    bool is_valid = bytes && flat_u32(bytes) < INT16_MAX && flat_u32(bytes + 4) < INT16_MAX;
    values[0] = is_valid ? (float)flat_u32(bytes) : 1;
    values[1] = is_valid ? (float)flat_u32(bytes + 4) : 771;
}

static studio_resource read_resource(csb_reader *reader, flat_table table) {
    const char *path = read_string(reader, table, 0);
    const char *plist = read_string(reader, table, 1);
    bool is_frame = flat_int(table, 2, 0) == 1;
    return (studio_resource){path, is_frame ? plist : "", is_frame};
}

static void read_field(csb_reader *reader, flat_table table, const studio_field *field, void *value) {
    switch (field->type) {
    case STUDIO_FLAG:
        *(bool *)value = flat_byte(table, field->slot, (uint8_t)field->csb_default) != 0;
        break;
    case STUDIO_BYTE:
        *(uint8_t *)value = flat_byte(table, field->slot, (uint8_t)field->csb_default);
        break;
    case STUDIO_WHOLE:
        *(int32_t *)value = flat_int(table, field->slot, (int32_t)field->csb_default);
        break;
    case STUDIO_FLOAT:
        *(float *)value = field->csb_default;
        read_floats(table, field->slot, value, 1);
        break;
    case STUDIO_STRING:
        *(const char **)value = read_string(reader, table, field->slot);
        break;
    case STUDIO_PAIR:
    case STUDIO_RECT:
        read_floats(table, field->slot, value, field->type == STUDIO_PAIR ? 2 : 4);
        break;
    case STUDIO_BLEND_FUNCTION:
        read_blend(table, field->slot, value);
        break;
    case STUDIO_RGBA:
    case STUDIO_RGB: {
        const uint8_t *bytes = ofs_flat_field(table, field->slot, 4);
        uint8_t plain = (uint8_t)field->csd_default[0];
        *(studio_color *)value =
            bytes ? (studio_color){field->type == STUDIO_RGB ? 255 : bytes[0], bytes[1], bytes[2], bytes[3]}
                  : (studio_color){255, plain, plain, plain};
        break;
    }
    case STUDIO_RESOURCE:
        *(studio_resource *)value = read_resource(reader, ofs_flat_table(table, field->slot));
        break;
    }
}

static void read_fields(csb_reader *reader, flat_table table, const studio_field *fields, studio_node *node) {
    for (const studio_field *field = fields; field && field->noun; field++) {
        read_field(reader, table, field, studio_field_in(node, field));
    }
}

static void read_options(csb_reader *reader, flat_table options, const studio_class *row, studio_node *node) {
    flat_table common = options;
    for (int i = 0; i < row->wrappers; i++) {
        common = ofs_flat_table(common, 0);
    }
    read_fields(reader, common, ofs_studio_common_fields, node);
    flat_table layout = ofs_flat_table(common, 20);
    node->layout.is_present = flat_is_present(layout);
    read_fields(reader, layout, ofs_studio_layout_fields, node);
    read_fields(reader, options, row->fields, node);
    read_fields(reader, options, row->more_fields, node);
    node->states_speed = node->nested_speed != 0;
}

// The table of a class that we do not know usually starts with the common fields. If it does not, that is no damage.
static void try_options(csb_reader *reader, flat_table options, const studio_class *row, studio_node *node) {
    const csb_reader before = *reader;
    studio_node draft = *node;
    read_options(reader, options, row, &draft);
    if (is_sound(reader)) {
        *node = draft;
    }
    reader->buffer = before.buffer;
}

static void read_node(csb_reader *reader, flat_table table, studio_node *node, int depth) {
    const studio_class *row = ofs_studio_start_node(reader->base, node, read_string(reader, table, 0), depth);
    if (!row) {
        return;
    }
    node->custom_class = read_string(reader, table, 3);
    flat_table options = ofs_flat_table(ofs_flat_table(table, 2), 0);
    (row->kind == STUDIO_OTHER ? try_options : read_options)(reader, options, row, node);
    flat_vector children = ofs_flat_vector(table, 1, 4);
    if (!children.count || !spend(reader, (uint64_t)children.count * NODE_BYTES)) {
        return;
    }
    node->children = ofs_studio_allocate(reader->base, children.count, sizeof *node->children);
    while (node->child_count < children.count && is_sound(reader)) {
        read_node(reader, ofs_flat_table_at(children, node->child_count), &node->children[node->child_count],
                  depth + 1);
        node->child_count++;
    }
}

static void read_tween(flat_table table, flat_table easing, ofs_key *key) {
    flat_vector points = ofs_flat_vector(easing, 1, 8);
    for (size_t i = 0; i < 2 * points.count && i < LENGTH_OF(key->curve); i++) {
        key->curve[i] = finite_or_zero(flat_float((const uint8_t *)points.buffer->bytes.bytes + points.at + 4 * i));
    }
    int32_t type = flat_is_present(easing) ? flat_int(easing, 0, STUDIO_CUSTOM_EASING) : 0;
    ofs_studio_set_tween(key, flat_byte(table, 1, 1) != 0, type, points.count);
}

static void read_key(csb_reader *reader, flat_table table, studio_track *track) {
    ofs_key *key = &track->keys[track->key_count];
    key->frame = flat_int(table, 0, 0);
    const uint8_t *color = NULL;
    switch (track->property) {
    case STUDIO_INNER_ACTION:
        ofs_studio_set_inner_action(key, flat_int(table, 2, 0), read_string(reader, table, 3), flat_int(table, 4, 0));
        break;
    case STUDIO_ALPHA:
        key->value[0] = (uint8_t)flat_int(table, 2, 0);
        break;
    case STUDIO_BLEND:
        read_blend(table, 2, key->value);
        break;
    case STUDIO_COLOR:
        color = ofs_flat_field(table, 2, 4);
        for (size_t i = 0; color && i < 3; i++) {
            key->value[i] = color[i + 1];
        }
        break;
    case STUDIO_PICTURE:
        track->pictures[track->key_count] = read_resource(reader, ofs_flat_table(table, 2));
        break;
    case STUDIO_EVENT:
        key->text = read_string(reader, table, 2);
        break;
    case STUDIO_VISIBLE:
        key->number = flat_byte(table, 2, 1) != 0;
        break;
    case STUDIO_Z_ORDER:
        key->number = flat_int(table, 2, 0);
        break;
    default:
        read_floats(table, 2, key->value, 2);
    }
    // That of a key that cannot be tweened is read all the same, as the file may be cut short in it.
    ofs_key unused = {0};
    read_tween(table, ofs_flat_table(table, track->property == STUDIO_INNER_ACTION ? 5 : 3),
               ofs_studio_properties[track->property].kind <= OFS_TRACK_VALUE ? key : &unused);
    track->key_count++;
}

static void read_track(csb_reader *reader, flat_table table, const char *property, studio_track *track) {
    static const int slots[STUDIO_PROPERTY_COUNT] = {
        [STUDIO_POSITION] = 0, [STUDIO_SCALE] = 1,   [STUDIO_ROTATION] = 1,     [STUDIO_ANCHOR] = 1,
        [STUDIO_COLOR] = 2,    [STUDIO_PICTURE] = 3, [STUDIO_EVENT] = 4,        [STUDIO_ALPHA] = 5,
        [STUDIO_Z_ORDER] = 5,  [STUDIO_VISIBLE] = 6, [STUDIO_INNER_ACTION] = 7, [STUDIO_BLEND] = 8,
    };
    track->action_tag = flat_int(table, 1, 0);
    flat_vector keys = ofs_flat_vector(table, 2, 4);
    if (!spend(reader, (uint64_t)keys.count * 4) ||
        !ofs_studio_start_track(reader->base, track, property, keys.count)) {
        return;
    }
    for (size_t i = 0; i < keys.count && is_sound(reader); i++) {
        flat_table key = ofs_flat_table(ofs_flat_table_at(keys, i), slots[track->property]);
        if (flat_is_present(key)) {
            read_key(reader, key, track);
        }
    }
}

static void read_animation(csb_reader *reader, flat_table root, studio_animation *animation) {
    flat_table table = ofs_flat_table(root, 4);
    animation->duration = flat_int(table, 0, 0);
    read_floats(table, 1, &animation->speed, 1);
    ofs_flat_string(table, 3); // The clip that the editor showed.
    flat_vector tracks = ofs_flat_vector(table, 2, 4);
    flat_vector clips = ofs_flat_vector(root, 5, 4);
    if (!spend(reader, ((uint64_t)tracks.count + clips.count) * ITEM_BYTES)) {
        return;
    }
    animation->tracks = ofs_studio_allocate(reader->base, tracks.count, sizeof *animation->tracks);
    animation->clips = ofs_studio_allocate(reader->base, clips.count, sizeof *animation->clips);
    for (size_t i = 0; i < tracks.count && is_sound(reader); i++) {
        flat_table track = ofs_flat_table_at(tracks, i);
        const char *property = read_string(reader, track, 0);
        if (*property) {
            read_track(reader, track, property, &animation->tracks[animation->track_count++]);
        }
    }
    for (size_t i = 0; i < clips.count && is_sound(reader); i++) {
        flat_table clip = ofs_flat_table_at(clips, i);
        animation->clips[animation->clip_count++] =
            (ofs_frame_range){read_string(reader, clip, 0), flat_int(clip, 1, 0), flat_int(clip, 2, 0)};
    }
}

static uint64_t take_varint(span *rest) {
    uint64_t value = 0;
    for (unsigned shift = 0; rest->size && shift < 35; shift += 7) {
        uint8_t byte = (uint8_t)*rest->bytes;
        *rest = (span){rest->bytes + 1, rest->size - 1};
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    return UINT64_MAX;
}

// Whether the bytes are a whole Protocol Buffers message, with the few field numbers that Studio 2.0 uses.
static bool is_protobuf(span rest) {
    while (rest.size) {
        uint64_t tag = take_varint(&rest);
        unsigned type = tag & 7;
        uint64_t size = type == 5 ? 4 : take_varint(&rest);
        size = type == 0 && size != UINT64_MAX ? 0 : size;
        if (tag >> 3 == 0 || tag >> 3 > 15 || (type != 0 && type != 2 && type != 5) || size > rest.size) {
            return false;
        }
        rest = (span){rest.bytes + size, rest.size - (size_t)size};
    }
    return true;
}

static bool starts_with(span bytes, const char *start) {
    return bytes.size >= strlen(start) && memcmp(bytes.bytes, start, strlen(start)) == 0;
}

// `has_root` tells that the bytes start as a FlatBuffer does.
static const char *diagnosis(const flatbuffer *buffer, bool has_root) {
    span bytes = buffer->bytes;
    if (starts_with(bytes, "Cocostudio") || starts_with(bytes, "CocoStudio")) {
        return "this is a binary file of Cocos Studio 1.x. Import it into Cocos Studio 2.1 or later, and publish it "
               "again";
    }
    if (starts_with(without_bom(bytes), "{")) {
        return "this is JSON, as Cocos Studio 1.x exports it. Publish it as a .csb with Cocos Studio 2.1 or later";
    }
    if (starts_with(without_bom(bytes), "<Game") || starts_with(without_bom(bytes), "<?xml")) {
        return "this is XML and not a .csb. If it is the editor's own file, its name must end with .csd";
    }
    if (starts_with(bytes, "version https://git-lfs")) {
        return "this is a Git LFS pointer, and not the file itself. Run `git lfs pull`";
    }
    if (!has_root && is_protobuf(bytes)) {
        return "this is a .csb of Cocos Studio 2.0, in Protocol Buffers. Publish it again with Cocos Studio 2.1 or "
               "later";
    }
    bool starts_well = bytes.size < 4 ? (uint8_t)*bytes.bytes % 4 == 0 : flat_u32((const uint8_t *)bytes.bytes) < 256;
    if (buffer->cut_short && (has_root || starts_well)) {
        return "the file is truncated: it refers to bytes past its end";
    }
    if (!buffer->damaged) {
        return "the file has no nodes. It may be a table of translations, which also ends with .csb";
    }
    return has_root ? "the file is damaged" : "this is not a .csb of Cocos Studio, or it is encrypted";
}

void ofs_read_csb(studio_reader *reader, span bytes) {
    csb_reader csb = {reader, {.bytes = bytes}, 2 * (uint64_t)bytes.size};
    flat_table root = ofs_flat_root(&csb.buffer);
    flat_table tree = ofs_flat_table(root, 3);
    if (flat_is_present(tree)) {
        ofs_flat_string(root, 0); // The version, which is the same in every editor.
        flat_vector atlases = ofs_flat_vector(root, 1, 4);
        for (size_t i = 0; i < atlases.count && is_sound(&csb); i++) {
            ofs_studio_add_atlas(reader, keep(&csb, ofs_flat_string_at(atlases, i)));
        }
        read_node(&csb, tree, &reader->file->root, 1);
        read_animation(&csb, root, &reader->file->animation);
    }
    if (csb.buffer.damaged || !flat_is_present(tree)) {
        ofs_fault(reader->fault, csb.buffer.damaged ? OFS_ERROR_FORMAT : OFS_ERROR_UNSUPPORTED, "%s: %s", reader->name,
                  diagnosis(&csb.buffer, flat_is_present(root)));
        if (!flat_is_present(root) && ofs_kind_of_bytes(bytes) < FILE_STUDIO) {
            ofs_blame_file_kind(reader->fault, reader->name, bytes, FILE_STUDIO);
        }
    }
}
