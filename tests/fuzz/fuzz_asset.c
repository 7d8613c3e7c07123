// Pictures, fonts, maps and models. Every reader gets every input, and must either read it or say why not.
#include "fuzz.h"

#include "assets/model.h"
#include "assets/picture.h"
#include "assets/text_layout.h"
#include "assets/tmx.h"

static void try_picture(span file) {
    const picture picture = ofs_measure_picture(file, "a.tga");
    INSIST(picture.failure.status ? *picture.failure.cause : picture.width && picture.height);
    fault fault = {0};
    size_t width = 0;
    size_t height = 0;
    ofs_color *pixels = ofs_read_tga(file, "a.tga", &width, &height, &fault);
    INSIST(!pixels == (fault.status != OFS_OK));
    free(pixels);
}

static void try_bitmap_font(span file) {
    bitmap_font bitmap;
    fault fault = {0};
    if (ofs_bitmap_font_parse(&bitmap, file, "a.fnt", &fault)) {
        const text_style style = {.font = {.kind = FONT_BITMAP, .bitmap = &bitmap},
                                  .content_scale = 1,
                                  .letter_scale = 1,
                                  .max_line_width = 30,
                                  .wraps = true};
        text_layout layout = {0};
        INSIST(ofs_text_layout_set(&layout, "AB BA\b AAAAAAAAB\n\r世 0") && ofs_text_layout_place(&layout, &style));
        ofs_text_layout_free(&layout);
    } else {
        INSIST(fault.status);
    }
    ofs_bitmap_font_free(&bitmap);
}

static xml_element *read_input_as_tileset(void *file, const char *path, fault *fault) {
    return ofs_xml_parse(*(const span *)file, path, fault);
}

static void try_map(span file) {
    tmx_map map;
    fault fault = {0};
    bool is_read = ofs_tmx_parse(&map, file, "a.tmx", read_input_as_tileset, &file, &fault);
    INSIST(is_read == !fault.status);
    for (size_t i = 0; is_read && i < map.layers.count; i++) {
        (void)ofs_tmx_tileset_of(&map, &map.layers.items[i]);
    }
    ofs_tmx_free(&map);
}

static void try_model(span file, const char *name) {
    model model;
    fault fault = {0};
    bool is_read = ofs_model_parse(&model, file, name, &fault);
    INSIST(is_read == !fault.status);
    for (size_t i = 0; is_read && i < model.nodes.count; i++) {
        const model_node *node = &model.nodes.items[i];
        INSIST(node->end > i && node->end <= model.nodes.count &&
               node->first_part + node->part_count <= model.parts.count);
    }
    ofs_model_free(&model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const span file = {(const char *)data, size};
    try_picture(file);
    try_bitmap_font(file);
    try_map(file);
    try_model(file, "a.c3b");
    try_model(file, "a.c3t");
    try_model(file, "a.obj");
    return 0;
}
