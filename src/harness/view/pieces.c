#include "view/pieces.h"

#include "game/nodes/sprite_3d.h"
#include "game/ui/layout.h"
#include "platform/files.h"
#include "scripted/scripted.h"
#include "view/projection.h"

#include <stdlib.h>

enum {
    MAX_PIECE_DEPTH = 16, // A stencil could hold the node that it clips.
};

#define ADD_NUMBERS(json, key, ...)                                                                                    \
    add_numbers(json, key, (const float[]){__VA_ARGS__}, LENGTH_OF(((const float[]){__VA_ARGS__})))

static void add_piece(look *look, const piece *piece);

// Every member is followed by a comma, as is every piece. This takes the last one away.
static void close_with(text *json, const char *end) {
    json->count -= json->count && json->items[json->count - 1] == ',';
    text_add(json, end);
}

static void add_key(text *json, const char *key) {
    text_add(json, "\"");
    text_add(json, key);
    text_add(json, "\":");
}

static void add_finite(text *json, float number) {
    text_add_float(json, isfinite(number) ? number : 0);
    text_add(json, ",");
}

static void add_number(text *json, const char *key, float number) {
    add_key(json, key);
    add_finite(json, number);
}

static void add_list(text *json, const float *numbers, size_t count) {
    text_add(json, "[");
    for (size_t i = 0; i < count; i++) {
        add_finite(json, numbers[i]);
    }
    close_with(json, "]");
}

static void add_numbers(text *json, const char *key, const float *numbers, size_t count) {
    add_key(json, key);
    add_list(json, numbers, count);
    text_add(json, ",");
}

void ofs_write_matrix(text *json, ofs_affine matrix) {
    const float numbers[] = {matrix.a, matrix.b, matrix.c, matrix.d, matrix.tx, matrix.ty};
    add_list(json, numbers, LENGTH_OF(numbers));
}

static void add_box(text *json, const char *key, piece_box box) {
    ADD_NUMBERS(json, key, box.x, box.y, box.width, box.height);
}

static void add_color(text *json, const char *key, piece_color color) {
    ADD_NUMBERS(json, key, color.r, color.g, color.b, color.a);
}

static void add_flag(text *json, const char *key, bool is_set) {
    if (is_set) {
        add_key(json, key);
        text_add(json, "true,");
    }
}

static void add_string(text *json, const char *key, const char *string) {
    text scratch = {0};
    add_key(json, key);
    ofs_text_add_quoted(json, ofs_as_utf8(string, &scratch));
    text_add(json, ",");
    json->failed |= scratch.failed;
    free(scratch.items);
}

static void begin_piece(text *json, const char *kind) {
    text_add(json, "{\"kind\":\"");
    text_add(json, kind);
    text_add(json, "\",");
}

// The page gets the file's number, never its path. False if the page does not have the file.
static bool add_file(piece_writer *writer, const char *path) {
    const size_t number = path ? ofs_share_name(&writer->paths, path, writer->fault) : NOT_FOUND;
    if (number == writer->file_numbers.count &&
        !VECTOR_ADD(writer->file_numbers, writer->def->use_file(path, writer->def->context))) {
        ofs_fault_of_memory(writer->fault);
    }
    const bool is_in_page = number < writer->file_numbers.count && writer->file_numbers.items[number] >= 0;
    if (is_in_page) {
        add_number(&writer->json, "file", (float)writer->file_numbers.items[number]);
    }
    return is_in_page;
}

static void add_picture(piece_writer *writer, const picture_piece *picture) {
    text *json = &writer->json;
    add_file(writer, picture->path);
    add_box(json, "source", picture->source);
    add_flag(json, "rotated", picture->is_rotated);
    add_flag(json, "flip_x", picture->flip_x);
    add_flag(json, "flip_y", picture->flip_y);
    add_flag(json, "additive", picture->is_additive);
    add_flag(json, "gray", picture->is_gray);
    if (picture->center.width > 0 || picture->center.height > 0) {
        add_box(json, "center", picture->center);
        add_number(json, "border_scale", picture->border_scale > 0 ? picture->border_scale : 1);
    }
}

static void add_text(piece_writer *writer, const text_piece *label) {
    text *json = &writer->json;
    const bool is_path = label->font && strchr(label->font, '/');
    if (is_path) {
        add_file(writer, label->font);
    } else if (label->font && *label->font) {
        add_string(json, "font", label->font);
    }
    add_string(json, "string", label->string ? label->string : "");
    add_number(json, "size", label->size);
    add_color(json, "color", label->color);
    ADD_NUMBERS(json, "align", label->align_x, label->align_y);
    add_flag(json, "wraps", label->wraps);
    if (label->outline_size > 0) {
        add_number(json, "outline", label->outline_size);
        add_color(json, "outline_color", label->outline_color);
    }
}

static void add_shape(text *json, const shape_piece *shape) {
    add_numbers(json, "points", shape->points, 2 * shape->point_count);
    add_flag(json, "closed", shape->is_closed);
    add_color(json, "fill", shape->fill);
    add_color(json, "line", shape->line);
    add_number(json, "line_width", shape->line_width);
}

static void add_pieces(piece_writer *writer, cc_node *node, bool with_children);

static uint8_t tinted(uint8_t own, uint8_t tint) {
    return (uint8_t)(own * tint / UINT8_MAX);
}

// A widget's inner parts take its colour and opacity even if it does not cascade them.
static piece_color shown_color(const cc_node *node) {
    const ofs_node_state state = ofs_cc_node_state(node);
    const cc_node *parent = node->parent;
    if (!parent || !(node->inner || (parent->inner && ofs_cc_node_state(parent).cascade_opacity))) {
        const ofs_color color = state.displayed_color;
        return (piece_color){color.r, color.g, color.b, state.displayed_opacity};
    }
    const piece_color tint = shown_color(parent);
    return (piece_color){tinted(state.color.r, tint.r), tinted(state.color.g, tint.g), tinted(state.color.b, tint.b),
                         tinted(state.opacity, tint.a)};
}

// The members of a group: a node that the trace does not have, with its transform and colour.
static void add_group_members(piece_writer *writer, cc_node *node, ofs_affine transform, bool with_children) {
    text *json = &writer->json;
    add_key(json, "matrix");
    ofs_write_matrix(json, transform);
    text_add(json, ",");
    add_color(json, "color", shown_color(node));
    add_key(json, "pieces");
    add_pieces(writer, node, with_children);
    text_add(json, ",");
}

// Adds the parts that are drawn behind the node, or else those in front of it. The children of a scroll view's inner
// container are in the trace, so they are no parts of it.
static void add_parts(piece_writer *writer, cc_node *node, bool with_children, bool behind) {
    FOR_EACH_PART(part, node) {
        const bool is_shown = part->parent && (part->inner || with_children); // A stencil has no parent.
        const ofs_node_state state = is_shown ? ofs_cc_node_state(part) : (ofs_node_state){0};
        if (state.visible && (state.z_order < 0) == behind) {
            const bool is_container = part == CLASS_FUNCTION(node->ref.kind, container)(node);
            begin_piece(&writer->json, "group");
            add_group_members(writer, part, ofs_cc_node_transform(part), with_children || !is_container);
            close_with(&writer->json, "},");
        }
    }
}

static void add_own_pieces(piece_writer *writer, cc_node *node) {
    const cc_class *kind = node->ref.kind;
    while (kind && !kind->look) {
        kind = kind->base;
    }
    const cc_sprite_3d *model = cast_to(node, &ofs_sprite_3d_class);
    if (kind) {
        kind->look(node, &writer->look);
    } else if (model && model->meshes.count) {
        const cc_size size = ofs_model_box_size(node);
        begin_piece(&writer->json, "model");
        add_box(&writer->json, "box", (piece_box){0, 0, size.width, size.height});
        add_string(&writer->json, "name", model->path ? path_file_name(model->path) : NULL);
        close_with(&writer->json, "},");
    }
}

static void add_pieces(piece_writer *writer, cc_node *node, bool with_children) {
    text_add(&writer->json, "[");
    if (writer->depth++ < MAX_PIECE_DEPTH) {
        const bool is_layout = ofs_is_a(node, &ofs_layout_class); // Its colour lies under its picture.
        if (is_layout) {
            add_own_pieces(writer, node);
        }
        add_parts(writer, node, with_children, true);
        if (!is_layout) {
            add_own_pieces(writer, node);
        }
        add_parts(writer, node, with_children, false);
    }
    writer->depth--;
    close_with(&writer->json, "]");
}

static void add_other_node(piece_writer *writer, const piece *piece) {
    text *json = &writer->json;
    const node_piece *other = &piece->other;
    cc_node *node = (cc_node *)other->node;
    if (piece->kind == PIECE_STENCIL) {
        add_flag(json, "inverted", other->is_inverted);
        text_add(json, "\"pieces\":[");
        begin_piece(json, "group");
        add_group_members(writer, node, ofs_cc_node_transform(node), true);
        close_with(json, "}],");
        return;
    }
    if (other->is_radial) {
        ADD_NUMBERS(json, "sector", piece->box.x, piece->box.y, other->turns);
    } else {
        add_box(json, "clip", piece->box);
    }
    add_group_members(writer, node, (ofs_affine){.a = 1, .d = 1}, true);
}

static void add_piece(look *look, const piece *piece) {
    static const char *const kinds[] = {
        [PIECE_PICTURE] = "picture", [PIECE_TEXT] = "text", [PIECE_FILL] = "fill",  [PIECE_GRADIENT] = "gradient",
        [PIECE_SHAPE] = "shape",     [PIECE_CLIP] = "clip", [PIECE_NODE] = "group", [PIECE_STENCIL] = "stencil",
    };
    piece_writer *writer = (piece_writer *)look;
    text *json = &writer->json;
    const bool shows_node = piece->kind == PIECE_NODE || piece->kind == PIECE_STENCIL;
    if (shows_node && !piece->other.node) {
        return;
    }
    begin_piece(json, kinds[piece->kind]);
    if (shows_node) {
        add_other_node(writer, piece);
    } else if (piece->kind == PIECE_SHAPE) {
        add_shape(json, &piece->shape);
    } else {
        add_box(json, "box", piece->box);
    }
    if (piece->kind == PIECE_PICTURE) {
        add_picture(writer, &piece->picture);
    } else if (piece->kind == PIECE_TEXT) {
        add_text(writer, &piece->text);
    } else if (piece->kind == PIECE_GRADIENT) {
        add_color(json, "start", piece->gradient.start);
        add_color(json, "end", piece->gradient.end);
        ADD_NUMBERS(json, "along", piece->gradient.along_x, piece->gradient.along_y);
    }
    close_with(json, "},");
}

static const char *finished_list(piece_writer *writer) {
    const char *list = ofs_text_string(&writer->json);
    return writer->json.failed && !ofs_fault_of_memory(writer->fault) ? NULL : list;
}

const char *ofs_write_node_pieces(piece_writer *writer, cc_node *node) {
    writer->look.add = add_piece;
    text_clear(&writer->json);
    add_pieces(writer, node, false);
    return finished_list(writer);
}

const char *ofs_write_one_piece(piece_writer *writer, const piece *piece) {
    text_clear(&writer->json);
    text_add(&writer->json, "[");
    add_piece(&writer->look, piece);
    close_with(&writer->json, "]");
    return finished_list(writer);
}

void ofs_piece_writer_free(piece_writer *writer) {
    free(writer->json.items);
    free(writer->file_numbers.items);
    ofs_shared_names_free(&writer->paths);
}
