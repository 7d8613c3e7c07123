#include "game/nodes/label.h"

#include "game/files.h"
#include "game/view.h"

enum {
    MAX_SHRINK_STEPS = 1000,
};

static void destroy_label(cc_ref *object) {
    cc_label *label = (cc_label *)object;
    ofs_store_text(object->game, &label->string, NULL);
    ofs_store_text(object->game, &label->font_name, NULL);
    ofs_store_text(object->game, &label->system_font, NULL);
    ofs_ref_hold(&label->texture, NULL);
    ofs_text_layout_free(&label->layout);
    label->layout = (text_layout){0};
    VECTOR_FREE(label->letters);
}

static void forget_child(cc_node *node, cc_node *child) {
    cc_label *label = (cc_label *)node;
    label->underline = label->underline == child ? NULL : label->underline;
    for (size_t i = 0; i < label->letters.count; i++) {
        if (&label->letters.items[i].sprite->node == child) {
            VECTOR_REMOVE(label->letters, i);
            break;
        }
    }
}

// The engine lays a changed text out when it next draws it, which undoes a size that was set in the meantime.
static void set_size(cc_node *node, float width, float height) {
    if (((cc_label *)node)->changed_in != ofs_world_tick(world_of(node)) + 1) {
        SET_NODE(node, ofs_node_set_size, width, height);
    }
}

static const char *get_text(cc_node *node) {
    return or_empty(((cc_label *)node)->string);
}

static void set_text(cc_node *node, const char *string) {
    ofs_label_set_string((cc_label *)node, string);
}

// In the label's space.
static ofs_rect letter_box(const cc_label *label, const placed_letter *letter) {
    float scale = label->node.ref.game->view->content_scale;
    cc_size size = ofs_cc_node_size(&label->node);
    float spare_width = size.width - label->layout.line_widths.items[letter->line];
    const float lefts[] = {0, spare_width / 2, spare_width};
    const float tops[] = {size.height, (size.height + label->layout.height) / 2, label->layout.height};
    float height = letter->glyph.height / scale * label->letter_scale;
    return (ofs_rect){letter->x + lefts[(unsigned)label->align_x % 3],
                      letter->y - height + tops[(unsigned)label->align_y % 3],
                      letter->glyph.width / scale * label->letter_scale, height};
}

static ofs_rect letter_source(const cc_label *label, const glyph *glyph) {
    return (ofs_rect){glyph->x + label->picture_offset.x, glyph->y + label->picture_offset.y, glyph->width,
                      glyph->height};
}

static bool is_inked(const placed_letter *letter) {
    return letter->is_shown && letter->glyph.width > 0 && letter->glyph.height > 0;
}

static cc_sprite *sprite_of_letter(const cc_label *label, size_t index) {
    for (size_t i = 0; i < label->letters.count; i++) {
        if (label->letters.items[i].index == index) {
            return label->letters.items[i].sprite;
        }
    }
    return NULL;
}

static piece_color piece_color_of(cc_color4 color) {
    return (piece_color){color.rgb.r, color.rgb.g, color.rgb.b, color.alpha};
}

static void describe_label(cc_node *node, look *look) {
    const cc_label *label = (cc_label *)node;
    for (size_t i = 0; label->texture && i < label->layout.letters.count; i++) {
        const placed_letter *letter = &label->layout.letters.items[i];
        if (is_inked(letter) && !sprite_of_letter(label, i)) {
            ofs_rect box = letter_box(label, letter);
            look->add(look, &(piece){.kind = PIECE_PICTURE,
                                     .box = {box.x, box.y, box.width, box.height},
                                     .picture = ofs_cc_texture_piece(
                                         label->texture, letter_source(label, &letter->glyph), label->blend)});
        }
    }
    if (!label->texture && label->string) {
        cc_size size = ofs_cc_node_size(node);
        const text_piece text = {.string = label->string,
                                 .font = label->font.kind == FONT_TRUETYPE ? label->font_file->disk_path
                                                                           : label->system_font,
                                 .size = ofs_label_rendering_size(label),
                                 .color = piece_color_of(label->text_color),
                                 .align_x = (uint8_t)label->align_x,
                                 .align_y = (uint8_t)label->align_y,
                                 .wraps = label->wraps && label->max_line_width > 0,
                                 .outline_size = label->effect == EFFECT_OUTLINE ? label->outline_size : 0,
                                 .outline_color = piece_color_of(label->effect_color)};
        look->add(look, &(piece){.kind = PIECE_TEXT, .box = {0, 0, size.width, size.height}, .text = text});
    }
}

const cc_class ofs_label_class = {
    .name = "cc.Label",
    .base = &ofs_node_class,
    .destroy = destroy_label,
    .lose_child = forget_child,
    .set_size = set_size,
    .text = get_text,
    .set_text = set_text,
    .look = describe_label,
};

void *ofs_label_create_as(game *game, const cc_class *kind, size_t size) {
    cc_label *label = ofs_cc_node_create(game, kind, size);
    if (label) {
        SET_NODE(&label->node, ofs_node_set_anchor, 0.5f, 0.5f);
        ofs_label_reset(label);
    }
    return label;
}

cc_label *ofs_label_create(game *game) {
    return ofs_label_create_as(game, &ofs_label_class, sizeof(cc_label));
}

float ofs_label_rendering_size(const cc_label *label) {
    if (label->font.kind == FONT_CHAR_MAP) {
        return label->line_height;
    }
    return label->font.kind == FONT_SYSTEM ? label->system_size : label->font_size;
}

static void place_letters(cc_label *label) {
    game *game = label->node.ref.game;
    float scale = game->view->content_scale;
    const font *font = &label->font;
    label->font.size = ofs_label_rendering_size(label) * scale;
    bool is_scaled = font->kind == FONT_BITMAP && font->bitmap->size != 0;
    label->letter_scale = is_scaled ? label->font_size * scale / (float)font->bitmap->size : 1;
    const text_style style = {.font = *font,
                              .content_scale = scale,
                              .letter_scale = label->letter_scale,
                              .line_height =
                                  font->kind == FONT_SYSTEM ? ofs_font_line_height(font) : label->line_height,
                              .line_spacing = label->line_spacing,
                              .extra_kerning = label->extra_kerning,
                              .max_line_width = label->max_line_width,
                              .wraps = label->wraps,
                              .breaks_anywhere = label->breaks_anywhere};
    game->work += label->layout.codes.count;
    ofs_game_allocated(game, ofs_text_layout_place(&label->layout, &style));
}

static bool fits(const cc_label *label) {
    const cc_size *room = &label->dimensions;
    return (room->height <= 0 || label->layout.height <= room->height) &&
           (room->width <= 0 || label->layout.width <= room->width);
}

static void resize_font(cc_label *label, float size) {
    if (label->font.kind == FONT_SYSTEM) {
        label->system_size = size;
        return;
    }
    label->font_size = size;
    if (label->font.kind == FONT_TRUETYPE) {
        float scale = label->node.ref.game->view->content_scale;
        label->line_height =
            ofs_truetype_line_height(label->font.truetype, size * scale) + 2 * (float)label->ttf_outline * scale;
    }
}

static void restore_font_size(cc_label *label) {
    if (label->original_size - ofs_label_rendering_size(label) >= 1) {
        resize_font(label, label->original_size);
    }
}

static void place_letter_sprite(const cc_label *label, const placed_letter *letter, cc_sprite *sprite) {
    game *game = label->node.ref.game;
    ofs_rect rect = ofs_shape_in_points(game, (frame_shape){.rect = letter_source(label, &letter->glyph)}).rect;
    ofs_rect box = letter_box(label, letter);
    ofs_sprite_set_rect(sprite, label->texture ? rect : (ofs_rect){0, 0, 0, 0}, false,
                        (cc_size){rect.width, rect.height});
    ofs_cc_node_set_position(&sprite->node, (ofs_point){box.x + box.width / 2, box.y + box.height / 2});
    SET_NODE(&sprite->node, ofs_node_set_scale, label->letter_scale);
}

static void update_letter_sprites(cc_label *label) {
    for (size_t i = label->letters.count; i-- > 0;) {
        if (i >= label->letters.count) {
            continue; // A removed letter's handler has removed others.
        }
        const label_letter letter = label->letters.items[i];
        if (letter.index >= label->layout.letters.count) {
            ofs_cc_node_remove_child(&label->node, &letter.sprite->node, true);
        } else if (is_inked(&label->layout.letters.items[letter.index])) {
            place_letter_sprite(label, &label->layout.letters.items[letter.index], letter.sprite);
        }
    }
}

void ofs_label_update(cc_label *label) {
    if (label->node.ref.destroyed) {
        return;
    }
    place_letters(label);
    bool shrinks = label->overflow == OVERFLOW_SHRINK && label->font.kind != FONT_SYSTEM;
    for (int i = 0; shrinks && i < MAX_SHRINK_STEPS && label->font_size > 1 && !fits(label); i++) {
        resize_font(label, label->font_size - 1);
        place_letters(label);
    }
    cc_size size = {0, 0};
    if (label->layout.codes.count) {
        size.width = label->dimensions.width > 0 ? label->dimensions.width : label->layout.width;
        size.height = label->dimensions.height > 0 ? label->dimensions.height : label->layout.height;
        label->line_count = (int)label->layout.line_widths.count;
    }
    label->changed_in = ofs_world_tick(world_of(&label->node)) + 1;
    SET_NODE(&label->node, ofs_node_set_size, size.width, size.height);
    update_letter_sprites(label);
}

void ofs_label_set_string(cc_label *label, const char *string) {
    if (!label->node.ref.destroyed && strcmp(or_empty(label->string), string) != 0) {
        ofs_store_text(label->node.ref.game, &label->string, *string ? string : NULL);
        ofs_game_allocated(label->node.ref.game, ofs_text_layout_set(&label->layout, or_empty(label->string)));
        ofs_label_update(label);
    }
}

void ofs_label_set_dimensions(cc_label *label, cc_size dimensions) {
    dimensions.height = label->overflow == OVERFLOW_RESIZE_HEIGHT ? 0 : dimensions.height;
    if (dimensions.width != label->dimensions.width || dimensions.height != label->dimensions.height) {
        label->dimensions = dimensions;
        label->max_line_width = dimensions.width;
        restore_font_size(label);
        ofs_label_update(label);
    }
}

void ofs_label_set_max_line_width(cc_label *label, float width) {
    if (label->dimensions.width == 0 && label->max_line_width != width) {
        label->max_line_width = width;
        ofs_label_update(label);
    }
}

void ofs_label_set_overflow(cc_label *label, int overflow) {
    if (overflow == label->overflow || (overflow == OVERFLOW_SHRINK && label->font.kind == FONT_CHAR_MAP)) {
        return;
    }
    if (overflow == OVERFLOW_RESIZE_HEIGHT) {
        label->dimensions.height = 0;
        label->wraps = true;
    }
    label->overflow = overflow;
    restore_font_size(label);
    ofs_label_update(label);
}

void ofs_label_set_wrap(cc_label *label, bool wraps) {
    if (wraps != label->wraps && label->overflow != OVERFLOW_RESIZE_HEIGHT) {
        label->wraps = wraps;
        restore_font_size(label);
        ofs_label_update(label);
    }
}

int ofs_label_line_count(const cc_label *label) {
    if (label->font.kind != FONT_SYSTEM) {
        return label->line_count;
    }
    // For a system font the engine counts only the line ends, and not one at the very end.
    int count = label->layout.codes.count > 0;
    for (size_t i = 0; i + 1 < label->layout.codes.count; i++) {
        count += label->layout.codes.items[i] == '\n';
    }
    return count;
}

cc_sprite *ofs_label_letter(cc_label *label, size_t index) {
    game *game = label->node.ref.game;
    if (label->font.kind == FONT_SYSTEM || index >= label->layout.letters.count ||
        !is_inked(&label->layout.letters.items[index])) {
        return NULL;
    }
    game->work += label->letters.count / 16;
    cc_sprite *sprite = sprite_of_letter(label, index);
    if (sprite) {
        return sprite;
    }
    sprite = ofs_sprite_create(game);
    if (!sprite || !ofs_game_allocated(game, VECTOR_ADD(label->letters, ((label_letter){index, sprite})))) {
        return NULL;
    }
    ofs_sprite_set_texture(sprite, label->texture);
    place_letter_sprite(label, &label->layout.letters.items[index], sprite);
    SET_NODE(&sprite->node, ofs_node_set_opacity, ofs_cc_node_state(&label->node).opacity);
    ofs_cc_node_set_cascade(&label->node, true); // Letters always follow their label's colour and opacity.
    ofs_cc_node_insert_child(&label->node, &sprite->node);
    return sprite;
}
