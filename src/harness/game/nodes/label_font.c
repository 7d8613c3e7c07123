// A label's font and effects.
#include "game/nodes/label.h"

#include "assets/plist_values.h"
#include "game/nodes/draw_node.h"
#include "game/nodes/loading.h"
#include "game/view.h"

#include <stdlib.h>

enum {
    DEFAULT_FONT_SIZE = 12,
    ITALIC_DEGREES = 12,
    UNDERLINE_Z_ORDER = 100000,
};

// A font file that has been read. It stays in the cache for as long as the game lasts.
typedef struct loaded_font {
    cc_ref ref;
    truetype_font *truetype;
    bitmap_font bitmap;
} loaded_font;

static void destroy_font(cc_ref *object) {
    ofs_truetype_close(((loaded_font *)object)->truetype);
    ofs_bitmap_font_free(&((loaded_font *)object)->bitmap);
}

static const cc_class font_class = {.name = "cc.Font", .base = &ofs_ref_class, .destroy = destroy_font};
static const cc_class font_cache_class = {
    .name = "cc.FontAtlasCache", .base = &ofs_ref_class, .destroy = ofs_object_cache_destroy};

static const loaded_font *load_font(game *game, const game_file *file, font_kind kind) {
    object_cache *cache = file ? ofs_singleton(game, &font_cache_class, sizeof *cache) : NULL;
    loaded_font *font = cache ? ofs_table_get(&cache->table, file->path) : NULL;
    if (!cache || (font && (font->truetype != NULL) == (kind == FONT_TRUETYPE))) {
        return font;
    }
    text content = {0};
    fault fault = {0};
    bool good =
        !font && ofs_file_read(game, file, &content) && (font = ofs_ref_create(game, &font_class, sizeof *font));
    const span bytes = {content.items, content.count};
    if (good && kind == FONT_TRUETYPE) {
        font->truetype = ofs_truetype_open(bytes, file->path, &fault);
    } else if (good) {
        ofs_bitmap_font_parse(&font->bitmap, bytes, file->path, &fault);
    }
    free(content.items);
    return ofs_report_fault(game, &fault) && good && ofs_table_set(game, &cache->table, file->path, font) ? font : NULL;
}

void ofs_label_reset(cc_label *label) {
    const cc_color4 white = {{255, 255, 255}, 255};
    game *game = label->node.ref.game;
    ofs_cc_node_remove_all_children(&label->node, true);
    if (label->node.ref.destroyed) {
        return;
    }
    ofs_store_text(game, &label->string, NULL);
    ofs_store_text(game, &label->font_name, NULL);
    ofs_store_text(game, &label->system_font, "Helvetica");
    ofs_ref_hold(&label->texture, NULL);
    ofs_text_layout_free(&label->layout);
    VECTOR_FREE(label->letters);
    *label = (cc_label){.node = label->node,
                        .system_font = label->system_font,
                        .system_size = DEFAULT_FONT_SIZE,
                        .wraps = true,
                        .text_color = white,
                        .effect_color = {.alpha = 255},
                        .blend = PREMULTIPLIED_BLEND,
                        .letter_scale = 1};
}

static bool use_font(cc_label *label, font font, cc_texture *texture, const game_file *file, const char *name) {
    game *game = label->node.ref.game;
    bool is_same_bitmap = font.kind == FONT_BITMAP && label->font.kind == FONT_BITMAP && file == label->font_file;
    ofs_ref_hold(&label->texture, texture);
    ofs_store_text(game, &label->font_name, name);
    label->font = font;
    label->font_file = file;
    label->line_height = is_same_bitmap ? label->line_height : ofs_font_line_height(&font);
    if (font.kind == FONT_TRUETYPE) {
        label->line_height += 2 * (float)label->ttf_outline * game->view->content_scale;
    }
    if (font.kind != FONT_SYSTEM) {
        label->effect = font.kind == FONT_TRUETYPE && label->ttf_outline > 0 ? EFFECT_OUTLINE : EFFECT_NORMAL;
    }
    ofs_label_update(label);
    return true;
}

static bool lose_font(cc_label *label) {
    ofs_label_reset(label);
    ofs_label_update(label);
    return false;
}

void ofs_label_set_system_font(cc_label *label, const char *name, float size) {
    if (name) {
        ofs_store_text(label->node.ref.game, &label->system_font, name);
    }
    label->system_size = label->original_size = size;
    use_font(label, (font){.kind = FONT_SYSTEM}, NULL, label->font_file, label->font_name);
}

bool ofs_label_set_ttf(cc_label *label, const char *name, float size) {
    game *game = label->node.ref.game;
    const game_file *file = ofs_need_file(game, name);
    const loaded_font *loaded = load_font(game, file, FONT_TRUETYPE);
    if (!loaded) {
        return lose_font(label);
    }
    label->font_size = label->original_size = size;
    const font font = {.kind = FONT_TRUETYPE, .size = size * game->view->content_scale, .truetype = loaded->truetype};
    return use_font(label, font, NULL, file, name);
}

bool ofs_label_set_bmfont(cc_label *label, const char *name, float size) {
    game *game = label->node.ref.game;
    const game_file *file = ofs_need_file(game, name);
    const loaded_font *loaded = load_font(game, file, FONT_BITMAP);
    char *picture = loaded ? ofs_name_beside(game, name, loaded->bitmap.picture) : NULL;
    cc_texture *texture = picture ? ofs_add_image(game, picture) : NULL;
    free(picture);
    if (!texture) {
        return lose_font(label);
    }
    label->font_size = size > 0 ? size : (float)loaded->bitmap.size / game->view->content_scale;
    return use_font(label, (font){.kind = FONT_BITMAP, .bitmap = &loaded->bitmap}, texture, file, name);
}

bool ofs_label_set_char_map(cc_label *label, cc_texture *texture, int width, int height, int first_code) {
    if (!texture || width <= 0 || height <= 0) {
        return lose_font(label);
    }
    const char_map map = {width, height, texture->width / width, texture->height / height, first_code};
    return use_font(label, (font){.kind = FONT_CHAR_MAP, .map = map}, texture, NULL, NULL);
}

void ofs_label_set_any_font(cc_label *label, const char *name, float size) {
    if (ofs_files_find(label->node.ref.game, name)) {
        ofs_label_set_ttf(label, name, size);
    } else {
        ofs_label_set_system_font(label, name, size);
    }
}

static int whole_of(const plist_value *dict, const char *key) {
    double number = ofs_plist_whole(ofs_plist_get(dict, key));
    return fabs(number) <= INT32_MAX ? (int)number : 0;
}

char_map_file ofs_read_char_map(game *game, const char *plist) {
    char_map_file map = {0};
    fault fault = {0};
    plist_file file;
    if (ofs_load_plist(game, plist, &file, &fault)) {
        const plist_value *picture = ofs_plist_get(file.root, "textureFilename");
        char *name = ofs_name_beside(game, plist, picture ? or_empty(picture->text) : "");
        map = (char_map_file){name ? ofs_add_image(game, name) : NULL, whole_of(file.root, "itemWidth"),
                              whole_of(file.root, "itemHeight"), whole_of(file.root, "firstChar")};
        free(name);
    }
    ofs_plist_free(&file);
    return map;
}

static void set_ttf_outline(cc_label *label, int size) {
    if (label->font.kind == FONT_TRUETYPE && label->ttf_outline != size) {
        label->ttf_outline = size;
        ofs_label_set_ttf(label, label->font_name, label->font_size);
    }
}

void ofs_label_enable_outline(cc_label *label, cc_color4 color, int size) {
    if (label->texture) {
        ofs_game_warn(label->node.ref.game, "only TrueType and system fonts have outlines, as the engine asserts");
    }
    if (size > 0 || label->effect == EFFECT_OUTLINE) {
        set_ttf_outline(label, size > 0 ? size : label->ttf_outline);
        label->effect = EFFECT_OUTLINE;
        label->effect_color = color;
        label->outline_size = (float)size;
    }
}

void ofs_label_enable_shadow(cc_label *label, cc_color4 color, cc_size offset) {
    label->has_shadow = true;
    label->shadow_color = color;
    label->shadow_offset = offset;
}

void ofs_label_enable_glow(cc_label *label, cc_color4 color) {
    if (label->font.kind == FONT_TRUETYPE) {
        set_ttf_outline(label, 0);
        label->has_distance_field = true;
        label->effect = EFFECT_GLOW;
        label->effect_color = color;
    }
}

static void set_bold(cc_label *label, bool is_bold) {
    if (label->is_bold != is_bold) {
        label->is_bold = label->has_shadow = is_bold;
        if (label->font.kind != FONT_SYSTEM) {
            label->extra_kerning += is_bold ? 1 : -1;
            ofs_label_update(label);
        }
    }
}

static void set_underline(cc_label *label, bool is_underlined) {
    if (!is_underlined) {
        ofs_cc_node_remove_child(&label->node, label->underline, true);
    } else if (!label->underline && (label->underline = (cc_node *)ofs_draw_node_create(label->node.ref.game))) {
        ofs_cc_node_set_z_order(label->underline, UNDERLINE_Z_ORDER);
        ofs_cc_node_insert_child(&label->node, label->underline);
    }
}

void ofs_label_set_effect(cc_label *label, int effect, bool enabled) {
    switch (effect) {
    case EFFECT_OUTLINE:
    case EFFECT_GLOW:
        if (label->effect == effect) {
            set_ttf_outline(label, 0);
            label->effect = EFFECT_NORMAL;
        }
        break;
    case EFFECT_SHADOW:
        label->has_shadow = false;
        break;
    case EFFECT_ITALICS: {
        ofs_node_state state = ofs_cc_node_state(&label->node);
        SET_NODE(&label->node, ofs_node_set_rotation_skew, enabled ? ITALIC_DEGREES : 0,
                 state.rotation + state.rotation_skew);
        break;
    }
    case EFFECT_BOLD:
        set_bold(label, enabled);
        break;
    case EFFECT_STRIKETHROUGH:
        label->is_struck = enabled;
        // fall through
    case EFFECT_UNDERLINE:
        set_underline(label, enabled);
        break;
    case EFFECT_ALL:
        for (int each = EFFECT_OUTLINE; each < EFFECT_ALL; each++) {
            ofs_label_set_effect(label, each, false);
        }
        break;
    default:
        break;
    }
}
