// A Cocos Studio file in memory. A .csb and the .csd that it was made from give the same values.
#ifndef OFS_HARNESS_STUDIO_FILE_H
#define OFS_HARNESS_STUDIO_FILE_H

#include "support/input.h"

#include <offstage/keyframes.h>

enum {
    MAX_STUDIO_FILE_SIZE = 64 << 20,
    MAX_STUDIO_DEPTH = 120, // Levels of nodes in one file.
    MAX_STUDIO_CLIPS = 10000,
    MAX_STUDIO_NESTING = 32, // Files inside one another.
    STUDIO_PICTURE_COUNT = 5,
};

typedef enum studio_kind {
    STUDIO_NODE,
    STUDIO_SPRITE,
    STUDIO_PARTICLES,
    STUDIO_MAP,
    STUDIO_NESTED,
    STUDIO_AUDIO,
    STUDIO_BONE,
    STUDIO_SKELETON,
    STUDIO_OTHER, // Spine, an armature, a 3D node or a class that we do not know.
    // Widgets.
    STUDIO_BUTTON,
    STUDIO_CHECK_BOX,
    STUDIO_IMAGE_VIEW,
    STUDIO_TEXT,
    STUDIO_TEXT_ATLAS,
    STUDIO_TEXT_BMFONT,
    STUDIO_TEXT_FIELD,
    STUDIO_LOADING_BAR,
    STUDIO_SLIDER,
    STUDIO_LAYOUT,
    STUDIO_SCROLL_VIEW,
    STUDIO_LIST_VIEW,
    STUDIO_PAGE_VIEW,
} studio_kind;

// Texts are never NULL, here and below.
typedef struct studio_resource {
    const char *path; // A file, or the name of a frame.
    const char *plist;
    bool is_frame;
} studio_resource;

typedef struct studio_color {
    uint8_t a, r, g, b;
} studio_color;

typedef struct studio_layout {
    bool is_present;
    bool percent_x, percent_y, percent_width, percent_height, stretch_width, stretch_height;
    ofs_point position, size; // Fractions of the parent's size.
    const char *horizontal_edge, *vertical_edge;
    float left, right, top, bottom;
} studio_layout;

// fields.c says which class has which fields. The rest are zero, and their texts NULL.
typedef struct studio_node {
    studio_kind kind;
    const char *class_name, *custom_class;
    struct studio_node *children;
    size_t child_count;

    const char *name, *frame_event, *custom_property, *callback_type, *callback_name;
    int32_t action_tag, tag, z_order;
    ofs_point position, scale, rotation, anchor, size;
    studio_color color;
    uint8_t opacity;
    bool visible, flip_x, flip_y, touch_enabled;
    studio_layout layout;

    studio_resource
        pictures[STUDIO_PICTURE_COUNT]; // In the order of the class's fields. Others keep a file in the first.
    studio_resource font;
    const char *nested_file, *text, *font_name, *placeholder, *password_style, *first_character;
    const char *list_direction, *horizontal_gravity, *vertical_gravity;
    ofs_point blend, scale9_size, inner_size, color_vector, shadow_offset;
    ofs_rect cap_insets;
    float nested_speed, bar_hide_time;
    int32_t font_size, area_width, area_height, horizontal_alignment, vertical_alignment, item_width, item_height;
    int32_t max_length, percent, direction, color_type, item_margin, outline_size;
    studio_color text_color, back_color, start_color, end_color, outline_color, shadow_color;
    uint8_t back_opacity;
    bool scale9, enabled, selected, touch_scale, custom_size, has_max_length, is_password, clips, bounces;
    bool has_bar, hides_bar, has_outline, has_shadow, loops;
    bool states_speed; // Early editors had no inner speed. It is then 1 in a .csd, and 0 in a .csb.
} studio_node;

// In the alphabetical order of the editor's names, in which the tracks of a node act.
typedef enum studio_property {
    STUDIO_INNER_ACTION,
    STUDIO_ALPHA,
    STUDIO_ANCHOR,
    STUDIO_BLEND,
    STUDIO_COLOR,
    STUDIO_PICTURE,
    STUDIO_EVENT,
    STUDIO_POSITION,
    STUDIO_ROTATION,
    STUDIO_SCALE,
    STUDIO_VISIBLE,
    STUDIO_Z_ORDER,
    STUDIO_PROPERTY_COUNT, // A property that the engine does not know. Its track has no keys.
} studio_property;

typedef struct studio_property_info {
    const char *name; // The editor's.
    const char *noun; // Ours.
    ofs_track_kind kind;
} studio_property_info;

extern const studio_property_info ofs_studio_properties[STUDIO_PROPERTY_COUNT + 1];

typedef struct studio_track {
    studio_property property;
    int32_t action_tag;
    ofs_key *keys;             // In order of their frames. A blend function is in `value`.
    studio_resource *pictures; // One for each key of a picture track.
    size_t key_count;
} studio_track;

typedef struct studio_animation {
    int32_t duration;
    float speed;
    studio_track *tracks; // In the order in which they act.
    size_t track_count;
    ofs_frame_range *clips;
    size_t clip_count;
} studio_animation;

typedef struct studio_file {
    bool is_source; // A .csd.
    studio_node root;
    size_t node_count;
    studio_animation animation;
    VECTOR_OF(const char *) atlases;
    struct studio_block *memory;
} studio_file;

bool ofs_is_studio_path(const char *path);

// `name` tells a .csd from a .csb, and starts any message. NULL after a fault, which is OFS_ERROR_UNSUPPORTED for a
// sound .csb that holds something else than nodes.
studio_file *ofs_studio_parse(span bytes, const char *name, fault *fault);
studio_file *ofs_studio_read(const char *path, fault *fault);
void ofs_studio_free(studio_file *file);

// NULL if there is none.
const ofs_frame_range *ofs_studio_find_clip(const studio_animation *animation, const char *name);

// The path with another three-letter ending, such as "csb". NULL when memory runs out. Free it.
char *ofs_studio_path_as(const char *path, const char *ending);

static inline bool studio_is_widget(studio_kind kind) {
    return kind >= STUDIO_BUTTON;
}

#endif
