// Making widgets. A widget gets its pictures and its own options, then the common ones, and last its size again.
#include "game/nodes/label.h"
#include "game/nodes/sprite_frame.h"
#include "game/ui/bars.h"
#include "game/ui/button.h"
#include "game/ui/check_box.h"
#include "game/ui/image_view.h"
#include "game/ui/list_view.h"
#include "game/ui/text_field.h"
#include "studio/loader.h"

typedef struct widget_source {
    game *game;
    const studio_node *options;
    const studio_file *file;
} widget_source;

static cc_color4 color4(studio_color color) {
    return (cc_color4){studio_rgb(color), color.a};
}

// Some pictures may be a frame of the cache although the file calls them files.
static void load_picture(const widget_source *source, cc_widget *widget, size_t slot, size_t index, bool may_be_frame) {
    const studio_resource *resource = &source->options->pictures[index];
    found_picture picture = {resource->path, true};
    if (!may_be_frame || !ofs_find_sprite_frame(source->game, resource->path) ||
        ofs_files_find(source->game, resource->path)) {
        picture = ofs_studio_find_picture(source->game, resource, source->file->is_source);
    }
    if (picture.name) {
        ofs_widget_load_picture(widget, slot, picture.name, picture.is_frame);
    }
}

static void set_common(const widget_source *source, cc_widget *widget) {
    const studio_node *options = source->options;
    cc_node *node = &widget->node;
    ofs_cc_node_set_cascade(node, true);
    ofs_cc_node_set_anchor(node, (ofs_point){0, 0});
    widget->unifies_size = true;
    ofs_widget_set_ignores_size(widget, false);
    widget->unifies_size = false;
    widget->uses_layout_component = true;
    ofs_widget_set_ignores_size(widget, false);
    ofs_cc_node_set_size(node, studio_size(options->size));
    ofs_studio_set_identity(node, options, source->file);
    widget->action_tag = options->action_tag;
    ofs_widget_set_touch_enabled(widget, options->touch_enabled);
    ofs_cc_node_set_position(node, options->position);
    ofs_widget_set_scale(widget, options->scale);
    SET_NODE(node, ofs_node_set_rotation_skew, options->rotation.x, options->rotation.y);
    SET_NODE(node, ofs_node_set_visible, options->visible);
    ofs_cc_node_set_z_order(node, options->z_order);
    if (options->kind != STUDIO_TEXT) {
        SET_NODE(node, ofs_node_set_color, studio_rgb(options->color));
    }
    SET_NODE(node, ofs_node_set_opacity, options->opacity);
    ofs_cc_node_set_anchor(node, options->anchor);
    ofs_widget_set_flipped(widget, options->flip_x, options->flip_y);
    ofs_store_text(source->game, &widget->callback_type, *options->callback_type ? options->callback_type : NULL);
    ofs_store_text(source->game, &widget->callback_name, *options->callback_name ? options->callback_name : NULL);
    ofs_studio_set_layout(node, &options->layout);
}

static void set_final_size(const studio_node *options, cc_widget *widget) {
    for (size_t slot = 0; options->scale9 && slot < widget->picture_count; slot++) {
        ofs_widget_set_cap_insets(widget, slot, options->cap_insets);
    }
    ofs_cc_node_set_size(&widget->node, studio_size(options->scale9 ? options->scale9_size : options->size));
}

static void set_effects(const studio_node *options, cc_label *label) {
    if (label && options->has_outline) {
        ofs_label_enable_outline(label, color4(options->outline_color), options->outline_size);
    }
    if (label && options->has_shadow) {
        ofs_label_enable_shadow(label, color4(options->shadow_color), studio_size(options->shadow_offset));
    }
}

static const char *font_of(const widget_source *source) {
    return ofs_studio_has_file(source->game, &source->options->font) ? source->options->font.path
                                                                     : source->options->font_name;
}

static void set_up_button(const widget_source *source, cc_widget *widget) {
    const studio_node *options = source->options;
    cc_button *button = (cc_button *)widget;
    ofs_widget_set_scale9(widget, options->scale9);
    for (size_t slot = 0; slot < BUTTON_PICTURE_COUNT; slot++) {
        load_picture(source, widget, slot, slot, slot == BUTTON_NORMAL);
    }
    ofs_button_set_title(button, options->text);
    cc_label *title = ofs_button_title(button);
    if (title) {
        title->text_color = color4(options->text_color);
    }
    ofs_button_set_font_name(button, font_of(source));
    ofs_button_set_font_size(button, (float)options->font_size);
    ofs_widget_set_enabled(widget, options->enabled);
    set_effects(options, title);
    set_common(source, widget);
    set_final_size(options, widget);
}

static void set_up_check_box(const widget_source *source, cc_widget *widget) {
    for (size_t slot = 0; slot < CHECK_PICTURE_COUNT; slot++) {
        load_picture(source, widget, slot, slot, false);
    }
    ofs_check_button_set_selected((cc_check_button *)widget, source->options->selected);
    ofs_widget_set_enabled(widget, source->options->enabled);
    set_common(source, widget);
}

static void set_up_image_view(const widget_source *source, cc_widget *widget) {
    load_picture(source, widget, IMAGE_VIEW_PICTURE, 0, true);
    ofs_widget_set_scale9(widget, source->options->scale9);
    set_common(source, widget);
    set_final_size(source->options, widget);
}

static void set_up_text(const widget_source *source, cc_widget *widget) {
    const studio_node *options = source->options;
    cc_text *text = (cc_text *)widget;
    text->scales_when_touched = options->touch_scale;
    ofs_text_widget_set_font_size(text, (float)options->font_size);
    if (options->area_width || options->area_height) {
        ofs_text_widget_set_area_size(text, (cc_size){(float)options->area_width, (float)options->area_height});
    }
    ofs_text_widget_set_font_name(text, font_of(source));
    if (widget->label) {
        widget->label->align_x = options->horizontal_alignment;
        widget->label->align_y = options->vertical_alignment;
        widget->label->text_color = color4(options->color);
    }
    set_effects(options, widget->label);
    ofs_text_widget_set_string(text, options->text);
    set_common(source, widget);
    ofs_widget_set_ignores_size(widget, !options->custom_size);
    if (options->custom_size) {
        set_final_size(options, widget);
    }
}

static void set_up_text_atlas(const widget_source *source, cc_widget *widget) {
    const studio_node *options = source->options;
    if (ofs_studio_has_file(source->game, &options->pictures[0])) {
        ofs_text_atlas_set_property((cc_text *)widget, options->text, options->pictures[0].path, options->item_width,
                                    options->item_height, options->first_character);
    }
    set_common(source, widget);
    ofs_widget_set_ignores_size(widget, true);
}

static void set_up_text_bmfont(const widget_source *source, cc_widget *widget) {
    if (ofs_studio_has_file(source->game, &source->options->font)) {
        ofs_text_bmfont_set_file((cc_text *)widget, source->options->font.path);
    }
    ofs_text_widget_set_string((cc_text *)widget, source->options->text);
    set_common(source, widget);
    ofs_widget_set_ignores_size(widget, true);
}

static void set_up_text_field(const widget_source *source, cc_widget *widget) {
    const studio_node *options = source->options;
    cc_text_field *field = (cc_text_field *)widget;
    ofs_text_field_set_placeholder(field, options->placeholder);
    ofs_text_field_set_string(field, options->text);
    ofs_text_widget_set_font_size(&field->text, (float)options->font_size);
    ofs_text_widget_set_font_name(&field->text, font_of(source));
    field->has_max_length = options->has_max_length;
    if (options->has_max_length) {
        ofs_text_field_set_max_length(field, options->max_length);
    }
    field->is_password = options->is_password;
    if (options->is_password) {
        ofs_text_field_set_password_character(field, options->password_style);
    }
    set_common(source, widget);
    if (widget->label) {
        widget->label->breaks_anywhere = true;
    }
    set_final_size(options, widget);
}

static void set_up_loading_bar(const widget_source *source, cc_widget *widget) {
    load_picture(source, widget, LOADING_BAR_PICTURE, 0, true);
    ofs_loading_bar_set_direction((cc_loading_bar *)widget, source->options->direction);
    ofs_loading_bar_set_percent((cc_loading_bar *)widget, (float)source->options->percent);
    set_common(source, widget);
}

static void set_up_slider(const widget_source *source, cc_widget *widget) {
    static const size_t slots[] = {SLIDER_BAR, SLIDER_BALL, SLIDER_BALL_PRESSED, SLIDER_BALL_DISABLED, SLIDER_PROGRESS};
    for (size_t i = 0; i < LENGTH_OF(slots); i++) {
        load_picture(source, widget, slots[i], i, true);
    }
    ofs_widget_set_enabled(widget, source->options->enabled);
    set_common(source, widget);
    ofs_slider_set_percent((cc_slider *)widget, source->options->percent);
}

static void set_scrolling(const studio_node *options, cc_scroll_view *view) {
    ofs_scroll_view_set_inner_size(view, studio_size(options->inner_size));
    view->bounces = options->bounces;
    if (options->kind == STUDIO_SCROLL_VIEW) {
        bool is_known = options->direction >= SCROLL_NOWHERE && options->direction <= SCROLL_BOTH;
        ofs_scroll_view_set_direction(view, is_known ? (scroll_direction)options->direction : SCROLL_NOWHERE);
        view->bars.enabled = options->has_bar;
        view->bars.hide = options->hides_bar;
        view->bars.hide_time = options->bar_hide_time;
    }
}

static void set_list_order(const studio_node *options, cc_list_view *list) {
    static const struct {
        const char *direction, *word;
        list_gravity gravity;
    } gravities[] = {
        {"", "", LIST_TOP},
        {"", "Align_Bottom", LIST_BOTTOM},
        {"", "Align_VerticalCenter", LIST_CENTER_VERTICAL},
        {"Vertical", "", LIST_LEFT},
        {"Vertical", "Align_Right", LIST_RIGHT},
        {"Vertical", "Align_HorizontalCenter", LIST_CENTER_HORIZONTAL},
    };
    bool is_horizontal = !*options->list_direction;
    ofs_scroll_view_set_direction(&list->view, is_horizontal ? SCROLL_HORIZONTAL : SCROLL_VERTICAL);
    for (size_t i = 0; i < LENGTH_OF(gravities); i++) {
        if (strcmp(gravities[i].direction, options->list_direction) == 0 &&
            strcmp(gravities[i].word, is_horizontal ? options->vertical_gravity : options->horizontal_gravity) == 0) {
            list->gravity = (int)gravities[i].gravity;
        }
    }
    list->items_margin = (float)options->item_margin;
}

static void set_up_layout(const widget_source *source, cc_widget *widget) {
    const studio_node *options = source->options;
    cc_layout *layout = (cc_layout *)widget;
    layout->clips = options->clips;
    layout->background.scale9 = options->scale9;
    layout->background.type = options->color_type;
    layout->background.color = studio_rgb(options->back_color);
    layout->background.start_color = studio_rgb(options->start_color);
    layout->background.end_color = studio_rgb(options->end_color);
    layout->background.opacity = options->back_opacity;
    layout->background.vector = options->color_vector;
    load_picture(source, widget, LAYOUT_BACKGROUND, 0, false);
    if (options->kind == STUDIO_SCROLL_VIEW || options->kind == STUDIO_LIST_VIEW) {
        set_scrolling(options, (cc_scroll_view *)widget);
    }
    if (options->kind == STUDIO_LIST_VIEW) {
        set_list_order(options, (cc_list_view *)widget);
    }
    set_common(source, widget);
    set_final_size(options, widget);
}

static void *create(game *game, studio_kind kind) {
    switch (kind) {
    case STUDIO_BUTTON:
        return ofs_button_create(game);
    case STUDIO_CHECK_BOX:
        return ofs_check_box_create(game);
    case STUDIO_IMAGE_VIEW:
        return ofs_image_view_create(game);
    case STUDIO_TEXT:
        return ofs_text_widget_create(game);
    case STUDIO_TEXT_ATLAS:
        return ofs_text_atlas_create(game);
    case STUDIO_TEXT_BMFONT:
        return ofs_text_bmfont_create(game);
    case STUDIO_TEXT_FIELD:
        return ofs_text_field_create(game);
    case STUDIO_LOADING_BAR:
        return ofs_loading_bar_create(game);
    case STUDIO_SLIDER:
        return ofs_slider_create(game);
    case STUDIO_SCROLL_VIEW:
        return ofs_scroll_view_create(game);
    case STUDIO_LIST_VIEW:
        return ofs_list_view_create(game);
    case STUDIO_PAGE_VIEW:
        return ofs_page_view_create(game);
    default:
        return ofs_layout_create(game);
    }
}

cc_node *ofs_studio_create_widget(game *game, const studio_node *options, const studio_file *file) {
    static void (*const set_up[STUDIO_LAYOUT + 1])(const widget_source *, cc_widget *) = {
        [STUDIO_BUTTON] = set_up_button,         [STUDIO_CHECK_BOX] = set_up_check_box,
        [STUDIO_IMAGE_VIEW] = set_up_image_view, [STUDIO_TEXT] = set_up_text,
        [STUDIO_TEXT_ATLAS] = set_up_text_atlas, [STUDIO_TEXT_BMFONT] = set_up_text_bmfont,
        [STUDIO_TEXT_FIELD] = set_up_text_field, [STUDIO_LOADING_BAR] = set_up_loading_bar,
        [STUDIO_SLIDER] = set_up_slider,         [STUDIO_LAYOUT] = set_up_layout,
    };
    cc_widget *widget = create(game, options->kind);
    if (!widget || ofs_game_has_halted(game)) {
        return NULL;
    }
    set_up[options->kind < STUDIO_LAYOUT ? options->kind : STUDIO_LAYOUT](&(widget_source){game, options, file},
                                                                          widget);
    return &widget->node;
}
