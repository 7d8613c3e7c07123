#include "game/ui/text.h"

#include "game/files.h"
#include "game/nodes/label.h"

#include <strings.h>

#define TOUCH_ZOOM 0.5f

const char *ofs_widget_label_text(cc_node *node) {
    const cc_label *label = ((cc_widget *)node)->label;
    return label ? or_empty(label->string) : "";
}

void ofs_widget_set_label(cc_widget *widget, cc_label *label) {
    if (label && !widget->node.ref.destroyed) {
        ofs_cc_node_erase_child(&widget->node, (cc_node *)widget->label, true);
        ofs_ref_hold((void *)&widget->label, label);
        ofs_cc_node_add_inner(&widget->node, &label->node, -1);
    }
}

bool ofs_is_bmfont_name(const char *name) {
    const char *suffix = strrchr(name, '.');
    return suffix && strcasecmp(suffix, ".fnt") == 0;
}

cc_size ofs_text_widget_natural_size(cc_widget *widget) {
    return ofs_cc_node_size(&widget->label->node);
}

void ofs_text_widget_label_changed(cc_text *text) {
    ofs_widget_natural_size_changed(&text->widget, ofs_text_widget_natural_size(&text->widget));
}

void ofs_text_widget_set_string(cc_text *text, const char *string) {
    if (strcmp(string, or_empty(text->widget.label->string)) != 0) {
        ofs_label_set_string(text->widget.label, string);
        ofs_text_widget_label_changed(text);
    }
}

void ofs_text_widget_set_font_name(cc_text *text, const char *name) {
    cc_label *label = text->widget.label;
    game *game = game_of_widget(&text->widget);
    if (!ofs_files_find(game, name)) {
        ofs_label_set_system_font(label, name, label->system_size);
    } else if (ofs_is_bmfont_name(name)) {
        ofs_label_set_bmfont(label, name, 0);
    } else {
        ofs_label_set_ttf(label, name, text->font_size);
    }
    ofs_store_text(game, &text->font_name, name);
    ofs_text_widget_label_changed(text);
}

void ofs_text_widget_set_font_size(cc_text *text, float size) {
    cc_label *label = text->widget.label;
    if (label->font.kind == FONT_SYSTEM) {
        ofs_label_set_system_font(label, NULL, size);
    } else if (label->font.kind == FONT_BITMAP) {
        ofs_label_set_bmfont(label, label->font_name, size);
    } else if (label->font.kind == FONT_TRUETYPE) {
        ofs_label_set_ttf(label, label->font_name, size);
    }
    text->font_size = size;
    ofs_text_widget_label_changed(text);
}

void ofs_text_widget_set_area_size(cc_text *text, cc_size size) {
    ofs_label_set_dimensions(text->widget.label, size);
    text->widget.custom_size = text->widget.ignores_size ? text->widget.custom_size : size;
    ofs_text_widget_label_changed(text);
}

cc_size ofs_text_widget_free_size(cc_text *text) {
    cc_widget *widget = &text->widget;
    if (widget->ignores_size) {
        return ofs_text_widget_natural_size(widget);
    }
    ofs_label_set_dimensions(widget->label, (cc_size){0});
    const cc_size size = ofs_text_widget_natural_size(widget);
    ofs_label_set_dimensions(widget->label, ofs_cc_node_size(&widget->node));
    return size;
}

void ofs_text_atlas_set_property(cc_text *text, const char *string, const char *picture, int item_width,
                                 int item_height, const char *first_character) {
    game *game = game_of_widget(&text->widget);
    text->item_width = item_width;
    text->item_height = item_height;
    text->first_character = (unsigned char)*first_character;
    ofs_label_set_char_map(text->widget.label, *picture ? ofs_add_image(game, picture) : NULL, item_width, item_height,
                           text->first_character);
    ofs_label_set_string(text->widget.label, string);
    ofs_store_text(game, &text->font_name, picture);
    ofs_text_widget_label_changed(text);
}

void ofs_text_bmfont_set_file(cc_text *text, const char *file) {
    if (*file) {
        ofs_label_set_bmfont(text->widget.label, file, 0);
        ofs_store_text(game_of_widget(&text->widget), &text->font_name, file);
        ofs_text_widget_label_changed(text);
    }
}

static void stretch_label(cc_widget *widget) {
    ((cc_text *)widget)->label_scale =
        ofs_widget_stretch_part(widget, &widget->label->node, ofs_text_widget_natural_size(widget));
}

void ofs_text_widget_wrap_label(cc_widget *widget) {
    if (!widget->ignores_size) {
        ofs_label_set_dimensions(widget->label, ofs_cc_node_size(&widget->node));
    }
    stretch_label(widget);
}

static void show_state(cc_widget *widget, widget_state state) {
    const cc_text *text = (cc_text *)widget;
    if (text->scales_when_touched && state != WIDGET_DISABLED) {
        float zoom = state == WIDGET_PRESSED ? TOUCH_ZOOM : 0;
        SET_NODE(&widget->label->node, ofs_node_set_scale_xy, text->label_scale.x + zoom, text->label_scale.y + zoom);
    }
}

static void copy_text(cc_widget *widget, cc_widget *model) {
    cc_text *text = (cc_text *)widget;
    const cc_text *original = (cc_text *)model;
    const cc_label *label = model->label;
    ofs_text_widget_set_font_name(text, or_empty(original->font_name));
    ofs_text_widget_set_font_size(text, original->font_size);
    ofs_text_widget_set_string(text, or_empty(label->string));
    text->scales_when_touched = original->scales_when_touched;
    widget->label->text_color = label->text_color;
    widget->label->align_x = label->align_x;
    widget->label->align_y = label->align_y;
    ofs_text_widget_set_area_size(text, label->dimensions);
    ofs_cc_node_set_size(&widget->node, ofs_cc_node_size(&model->node));
    if (label->effect == EFFECT_GLOW) {
        ofs_label_enable_glow(widget->label, label->effect_color);
    } else if (label->effect == EFFECT_OUTLINE) {
        ofs_label_enable_outline(widget->label, label->effect_color, (int)label->outline_size);
        ofs_text_widget_label_changed(text);
    }
    if (label->has_shadow) {
        ofs_label_enable_shadow(widget->label, label->shadow_color, label->shadow_offset);
    }
}

static void copy_atlas(cc_widget *widget, cc_widget *model) {
    const cc_text *original = (cc_text *)model;
    const char first[] = {(char)original->first_character, '\0'};
    ofs_text_atlas_set_property((cc_text *)widget, ofs_widget_label_text(&model->node), or_empty(original->font_name),
                                original->item_width, original->item_height, first);
}

static void copy_bmfont(cc_widget *widget, cc_widget *model) {
    ofs_text_bmfont_set_file((cc_text *)widget, or_empty(((cc_text *)model)->font_name));
    ofs_text_widget_set_string((cc_text *)widget, ofs_widget_label_text(&model->node));
}

void ofs_text_widget_destroy(cc_ref *object) {
    ofs_store_text(object->game, &((cc_text *)object)->font_name, NULL);
}

static void set_text(cc_node *node, const char *string) {
    ofs_text_widget_set_string((cc_text *)node, string);
}

#define TEXT_CLASS(class_name)                                                                                         \
    {                                                                                                                  \
        .name = (class_name), .base = &ofs_widget_class, .destroy = ofs_text_widget_destroy,                           \
        .text = ofs_widget_label_text, .set_text = set_text,                                                           \
    }

const cc_class ofs_text_class = TEXT_CLASS("ccui.Text");
const cc_class ofs_text_atlas_class = TEXT_CLASS("ccui.TextAtlas");
const cc_class ofs_text_bmfont_class = TEXT_CLASS("ccui.TextBMFont");

void *ofs_text_widget_allocate(game *game, const cc_class *kind, size_t size, const widget_functions *functions) {
    cc_label *label = ofs_label_create(game);
    cc_text *text = label ? ofs_widget_allocate(game, kind, size, functions) : NULL;
    if (text) {
        ofs_widget_set_label(&text->widget, label);
        text->label_scale = (ofs_point){1, 1};
        text->font_size = 10;
        if (kind != &ofs_text_atlas_class && kind != &ofs_text_bmfont_class) {
            ofs_store_text(game, &text->font_name, "Thonburi");
        }
    }
    return text;
}

static cc_widget *create_text(game *game) {
    return (cc_widget *)ofs_text_widget_create(game);
}

static cc_widget *create_atlas(game *game) {
    return (cc_widget *)ofs_text_atlas_create(game);
}

static cc_widget *create_bmfont(game *game) {
    return (cc_widget *)ofs_text_bmfont_create(game);
}

cc_text *ofs_text_widget_create(game *game) {
    static const widget_functions functions = {
        .create = create_text,
        .copy = copy_text,
        .natural_size = ofs_text_widget_natural_size,
        .place_parts = ofs_text_widget_wrap_label,
        .show_state = show_state,
    };
    return ofs_text_widget_allocate(game, &ofs_text_class, sizeof(cc_text), &functions);
}

cc_text *ofs_text_atlas_create(game *game) {
    static const widget_functions functions = {.create = create_atlas,
                                               .copy = copy_atlas,
                                               .natural_size = ofs_text_widget_natural_size,
                                               .place_parts = stretch_label};
    return ofs_text_widget_allocate(game, &ofs_text_atlas_class, sizeof(cc_text), &functions);
}

cc_text *ofs_text_bmfont_create(game *game) {
    static const widget_functions functions = {.create = create_bmfont,
                                               .copy = copy_bmfont,
                                               .natural_size = ofs_text_widget_natural_size,
                                               .place_parts = stretch_label};
    return ofs_text_widget_allocate(game, &ofs_text_bmfont_class, sizeof(cc_text), &functions);
}
