#include "game/ui/button.h"

#include "game/files.h"
#include "game/nodes/label.h"
#include "game/ui/geometry.h"
#include "game/ui/text.h"

#include <offstage/action.h>

#define ZOOM_SECONDS 0.05f

enum {
    PICTURE_Z = -2,
    DEFAULT_FONT_SIZE = 12,
};

static cc_size title_size(const cc_widget *widget) {
    return widget->label ? ofs_cc_node_size(&widget->label->node) : (cc_size){0};
}

static cc_size natural_size(cc_widget *widget) {
    const cc_size picture = widget->pictures[BUTTON_NORMAL].size;
    const cc_size title = title_size(widget);
    if (widget->unifies_size) {
        return (cc_size){larger(picture.width, title.width), larger(picture.height, title.height)};
    }
    return !widget->pictures[BUTTON_NORMAL].loaded && *ofs_widget_label_text(&widget->node) ? title : picture;
}

void ofs_button_update_size(cc_button *button) {
    cc_widget *widget = &button->widget;
    if (widget->unifies_size) {
        const cc_size size = widget->scale9 ? widget->custom_size : natural_size(widget);
        SET_NODE(&widget->node, ofs_node_set_size, size.width, size.height);
        ofs_widget_size_changed(widget);
    } else if (widget->ignores_size) {
        ofs_cc_node_set_size(&widget->node, natural_size(widget));
    }
}

static void center_title(cc_widget *widget) {
    if (widget->label) {
        place_in_middle(&widget->label->node, &widget->node);
    }
}

void ofs_button_set_title_label(cc_button *button, cc_label *label) {
    if (label && label != button->widget.label) {
        ofs_widget_set_label(&button->widget, label);
        center_title(&button->widget);
    }
}

cc_label *ofs_button_title(cc_button *button) {
    if (!button->widget.label) {
        ofs_button_set_title_label(button, ofs_label_create(game_of_widget(&button->widget)));
    }
    return button->widget.label;
}

void ofs_button_set_title(cc_button *button, const char *title) {
    cc_label *label = strcmp(title, ofs_widget_label_text(&button->widget.node)) != 0 ? ofs_button_title(button) : NULL;
    if (label) {
        ofs_label_set_string(label, title);
        ofs_button_update_size(button);
        center_title(&button->widget);
    }
}

void ofs_button_set_font_name(cc_button *button, const char *name) {
    cc_label *label = ofs_button_title(button);
    if (!label) {
        return;
    }
    if (!ofs_files_find(label->node.ref.game, name)) {
        ofs_label_set_system_font(label, name, label->system_size);
    } else if (ofs_is_bmfont_name(name)) {
        ofs_label_set_bmfont(label, name, 0);
    } else {
        // The size of a system font is not carried over.
        ofs_label_set_ttf(label, name, label->font.kind == FONT_TRUETYPE ? label->font_size : DEFAULT_FONT_SIZE);
    }
    ofs_button_update_size(button);
}

void ofs_button_set_font_size(cc_button *button, float size) {
    cc_label *label = ofs_button_title(button);
    if (label && label->font.kind == FONT_TRUETYPE) {
        ofs_label_set_ttf(label, label->font_name, size);
    } else if (label && label->font.kind == FONT_SYSTEM) {
        ofs_label_set_system_font(label, NULL, size);
    } else {
        return;
    }
    ofs_button_update_size(button);
}

const char *ofs_button_font_name(const cc_button *button) {
    const cc_label *label = button->widget.label;
    return label ? or_empty(label->font.kind == FONT_SYSTEM ? label->system_font : label->font_name) : "";
}

// `part` may be NULL.
static void zoom(cc_node *part, float scale, bool is_animated) {
    if (!part) {
        return;
    }
    ofs_world *world = world_of(part);
    ofs_game_check(part->ref.game, ofs_node_stop_all(world, part->handle));
    if (is_animated) {
        SET_NODE(part, ofs_node_run, ofs_scale_to(world, ZOOM_SECONDS, scale));
    } else {
        SET_NODE(part, ofs_node_set_scale, scale);
    }
}

static void show_disabled(const cc_widget *widget) {
    const widget_picture *pictures = widget->pictures;
    if (pictures[BUTTON_DISABLED].loaded) {
        ofs_widget_show_picture(widget, BUTTON_NORMAL, false);
        ofs_widget_show_picture(widget, BUTTON_DISABLED, true);
    } else {
        pictures[BUTTON_NORMAL].sprite->is_gray = pictures[BUTTON_NORMAL].loaded;
    }
    ofs_widget_show_picture(widget, BUTTON_PRESSED, false);
    SET_NODE(&pictures[BUTTON_NORMAL].sprite->node, ofs_node_set_scale, 1);
    SET_NODE(&pictures[BUTTON_PRESSED].sprite->node, ofs_node_set_scale, 1);
}

// Pressing scales the parts, and never the button itself.
static void show_state(cc_widget *widget, widget_state state) {
    if (state == WIDGET_DISABLED) {
        show_disabled(widget);
        return;
    }
    const cc_button *button = (cc_button *)widget;
    bool is_pressed = state == WIDGET_PRESSED;
    bool has_pressed_picture = button->pictures[BUTTON_PRESSED].loaded;
    button->pictures[BUTTON_NORMAL].sprite->is_gray = false;
    ofs_widget_show_picture(widget, BUTTON_NORMAL, !is_pressed || !has_pressed_picture);
    ofs_widget_show_picture(widget, BUTTON_PRESSED, is_pressed);
    ofs_widget_show_picture(widget, BUTTON_DISABLED, false);
    if (has_pressed_picture && !button->has_pressed_action) {
        return;
    }
    float scale = is_pressed ? 1 + button->zoom_scale : 1;
    zoom(&button->pictures[BUTTON_NORMAL].sprite->node, scale, false);
    if (has_pressed_picture) {
        zoom(&button->pictures[BUTTON_PRESSED].sprite->node, scale, is_pressed);
    }
    zoom((cc_node *)widget->label, scale, has_pressed_picture && (is_pressed || widget->unifies_size));
}

static void picture_changed(cc_widget *widget, size_t slot) {
    if (!widget->unifies_size) {
        ofs_widget_follow_first_picture(widget, slot);
    } else if (slot == BUTTON_NORMAL && !widget->scale9) {
        ofs_widget_natural_size_changed(widget, natural_size(widget));
    }
}

static void copy(cc_widget *widget, cc_widget *model) {
    cc_button *button = (cc_button *)widget;
    const cc_button *original = (cc_button *)model;
    ofs_widget_copy_pictures(widget, model);
    if (model->label && ofs_button_title(button)) {
        ofs_button_set_title(button, or_empty(model->label->string));
        ofs_button_set_font_name(button, ofs_button_font_name(original));
        ofs_button_set_font_size(button, ofs_label_rendering_size(model->label));
        widget->label->text_color.rgb = model->label->text_color.rgb;
    }
    button->has_pressed_action = original->has_pressed_action;
    button->zoom_scale = original->zoom_scale;
}

static void set_text(cc_node *node, const char *title) {
    ofs_button_set_title((cc_button *)node, title);
}

const cc_class ofs_button_class = {
    .name = "ccui.Button", .base = &ofs_widget_class, .text = ofs_widget_label_text, .set_text = set_text};

static cc_widget *create(game *game) {
    return (cc_widget *)ofs_button_create(game);
}

cc_button *ofs_button_create(game *game) {
    static const widget_functions functions = {
        .create = create,
        .copy = copy,
        .natural_size = natural_size,
        .size_changed = center_title,
        .place_parts = ofs_widget_cover_with_pictures,
        .show_state = show_state,
        .picture_changed = picture_changed,
    };
    cc_button *button = ofs_widget_allocate(game, &ofs_button_class, sizeof *button, &functions);
    if (!button) {
        return NULL;
    }
    button->zoom_scale = 0.1f;
    button->widget.pictures = button->pictures;
    for (int slot = 0; slot < BUTTON_PICTURE_COUNT; slot++) {
        ofs_widget_add_picture(&button->widget, &button->widget.node, PICTURE_Z, true);
    }
    return ofs_widget_finish_control(&button->widget);
}
