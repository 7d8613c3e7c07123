// Label, on a system font, a TrueType file, a bitmap font or a character map; and the older LabelAtlas, LabelBMFont
// and LabelTTF.
#ifndef OFS_GAME_LABEL_H
#define OFS_GAME_LABEL_H

#include "assets/text_layout.h"
#include "game/nodes/sprite.h"

// These have the engine's numbers.
enum {
    ALIGN_START,
    ALIGN_CENTER,
    ALIGN_END
}; // The start is the left or the top.
enum {
    OVERFLOW_NONE,
    OVERFLOW_CLAMP,
    OVERFLOW_SHRINK,
    OVERFLOW_RESIZE_HEIGHT
};
enum {
    EFFECT_NORMAL,
    EFFECT_OUTLINE,
    EFFECT_SHADOW,
    EFFECT_GLOW,
    EFFECT_ITALICS,
    EFFECT_BOLD,
    EFFECT_UNDERLINE,
    EFFECT_STRIKETHROUGH,
    EFFECT_ALL,
};

typedef struct label_letter {
    size_t index;
    cc_sprite *sprite; // A child.
} label_letter;

typedef struct cc_label {
    cc_node node;
    char *string; // NULL if it is empty.

    // Set by the functions for each kind of font.
    font font;
    const struct game_file *font_file; // Of a TrueType or bitmap font.
    char *font_name;                   // As it was given for that file.
    cc_texture *texture;               // Of a bitmap font or a character map.
    ofs_point picture_offset;
    char *system_font;
    float system_size;

    // After changing one of these, call ofs_label_update().
    float font_size;     // Of a TrueType or bitmap font. OVERFLOW_SHRINK lowers it.
    float original_size; // What it was before that.
    float line_height;   // In pixels.
    float line_spacing, extra_kerning, max_line_width;
    cc_size dimensions; // Use ofs_label_set_dimensions().
    int align_x, align_y;
    int overflow; // Use ofs_label_set_overflow().
    bool wraps, breaks_anywhere;
    int ttf_outline; // It makes the lines higher.

    // Only seen.
    cc_color4 text_color, effect_color, shadow_color;
    int effect; // Normal, outline or glow.
    float outline_size;
    cc_size shadow_offset;
    bool has_shadow, is_bold, is_struck, is_clipped, has_distance_field;
    blend_func blend;
    cc_node *underline; // A child.

    text_layout layout;
    float letter_scale;
    int line_count;
    uint64_t changed_in; // The tick of the last change, plus one.
    VECTOR_OF(label_letter) letters;
} cc_label;

extern const cc_class ofs_label_class;

// For Label and its subclasses: empty, in 12-point Helvetica, and anchored at its centre.
void *ofs_label_create_as(game *game, const cc_class *kind, size_t size);
cc_label *ofs_label_create(game *game);

// Each of these functions lays the text out at once, so the label's size is always up to date.
void ofs_label_update(cc_label *label);
void ofs_label_set_string(cc_label *label, const char *string);
void ofs_label_set_dimensions(cc_label *label, cc_size dimensions);
void ofs_label_set_max_line_width(cc_label *label, float width); // It is ignored while the dimensions have a width.
void ofs_label_set_overflow(cc_label *label, int overflow);
void ofs_label_set_wrap(cc_label *label, bool wraps);

// Fonts (label_font.c). Those with a result warn before they fail, and leave the label empty, as in the engine.
void ofs_label_set_system_font(cc_label *label, const char *name, float size); // NULL keeps the name.
bool ofs_label_set_ttf(cc_label *label, const char *name, float size);
bool ofs_label_set_bmfont(cc_label *label, const char *name, float size); // 0 is the font's own size.
bool ofs_label_set_char_map(cc_label *label, cc_texture *texture, int width, int height, int first_code);
// A TrueType file if there is one of that name, and otherwise a system font.
void ofs_label_set_any_font(cc_label *label, const char *name, float size);
void ofs_label_reset(cc_label *label);

typedef struct char_map_file {
    cc_texture *texture;
    int width, height, first_code;
} char_map_file;

// Reads the plist of a character map. The texture is NULL, after a warning, if that fails.
char_map_file ofs_read_char_map(game *game, const char *plist);

// Effects (label_font.c).
void ofs_label_enable_outline(cc_label *label, cc_color4 color, int size);
void ofs_label_enable_shadow(cc_label *label, cc_color4 color, cc_size offset);
void ofs_label_enable_glow(cc_label *label, cc_color4 color);
void ofs_label_set_effect(cc_label *label, int effect, bool enabled); // Only italics and later ones can be enabled.

float ofs_label_rendering_size(const cc_label *label);
int ofs_label_line_count(const cc_label *label);

// The sprite of a letter, which becomes a child. NULL for a blank, and for a system font.
cc_sprite *ofs_label_letter(cc_label *label, size_t index);

// The older labels (old_labels.c).

// Also TileMapAtlas.
typedef struct cc_atlas_node {
    cc_node node;
    cc_texture *texture;
    int item_width, item_height; // In points.
    blend_func blend;
} cc_atlas_node;

typedef struct cc_label_atlas {
    cc_atlas_node atlas;
    char *string;
    int first_code;
} cc_label_atlas;

// LabelBMFont and LabelTTF hold a Label as their child.
typedef struct cc_label_holder {
    cc_node node;
    cc_label *label;
} cc_label_holder;

extern const cc_class ofs_atlas_node_class, ofs_label_atlas_class, ofs_label_bmfont_class, ofs_label_ttf_class;

// Where item `index` of the node's picture is drawn, for a look.
void ofs_atlas_node_describe(const cc_atlas_node *atlas, look *look, int index, ofs_point corner, float scale);

cc_label_atlas *ofs_label_atlas_create(game *game);
bool ofs_label_atlas_init(cc_label_atlas *label, const char *string, char_map_file map);
void ofs_label_atlas_set_string(cc_label_atlas *label, const char *string);

cc_label_holder *ofs_label_holder_create(game *game, const cc_class *kind);
void ofs_label_holder_fit(cc_label_holder *holder); // Call it after changing the label.

#endif
