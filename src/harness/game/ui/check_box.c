#include "game/ui/check_box.h"

#include "game/nodes/sprite.h"

enum {
    EVENT_SELECTED,
    EVENT_UNSELECTED,
};

const cc_class ofs_check_button_class = {.name = "ccui.AbstractCheckButton", .base = &ofs_widget_class};
const cc_class ofs_check_box_class = {.name = "ccui.CheckBox", .base = &ofs_check_button_class};
const cc_class ofs_radio_button_class = {.name = "ccui.RadioButton", .base = &ofs_check_button_class};

static void show_state(cc_widget *widget, widget_state state) {
    const cc_check_button *button = (cc_check_button *)widget;
    const widget_picture *pictures = button->pictures;
    bool is_disabled = state == WIDGET_DISABLED;
    bool shows_pressed = state == WIDGET_PRESSED && pictures[CHECK_BACKGROUND_PRESSED].loaded;
    bool shows_disabled =
        is_disabled && pictures[CHECK_BACKGROUND_DISABLED].loaded && pictures[CHECK_CROSS_DISABLED].loaded;
    ofs_widget_show_picture(widget, CHECK_BACKGROUND, !shows_pressed && !shows_disabled);
    ofs_widget_show_picture(widget, CHECK_BACKGROUND_PRESSED, shows_pressed);
    ofs_widget_show_picture(widget, CHECK_BACKGROUND_DISABLED, shows_disabled);
    ofs_widget_show_picture(widget, CHECK_CROSS, button->selected && !is_disabled);
    ofs_widget_show_picture(widget, CHECK_CROSS_DISABLED, button->selected && is_disabled);
    float zoom = state == WIDGET_PRESSED && !shows_pressed ? button->zoom_scale : 0;
    for (size_t slot = CHECK_BACKGROUND; slot <= CHECK_CROSS; slot += CHECK_CROSS) {
        pictures[slot].sprite->is_gray = is_disabled;
        SET_NODE(&pictures[slot].sprite->node, ofs_node_set_scale_xy, button->background_scale.x + zoom,
                 button->background_scale.y + zoom);
    }
}

void ofs_check_button_set_selected(cc_check_button *button, bool selected) {
    if (button->selected != selected) {
        button->selected = selected;
        ofs_widget_show_picture(&button->widget, CHECK_CROSS, selected);
    }
}

void ofs_check_button_notify(cc_check_button *button, bool selected) {
    ofs_widget_notify(&button->widget, CALLBACK_EVENT, selected ? EVENT_SELECTED : EVENT_UNSELECTED);
    cc_radio_group *group = (cc_radio_group *)ofs_cc_node_of(game_of_widget(&button->widget), button->group);
    if (selected && group) {
        ofs_radio_group_button_selected(group, button);
    }
}

// A check box flips. A radio button can only be selected.
static void clicked(cc_widget *widget) {
    cc_check_button *button = (cc_check_button *)widget;
    if (!button->selected || ofs_is_a(button, &ofs_check_box_class)) {
        ofs_check_button_set_selected(button, !button->selected);
        ofs_check_button_notify(button, button->selected);
    }
}

static void place_parts(cc_widget *widget) {
    for (size_t slot = 0; slot < CHECK_PICTURE_COUNT; slot++) {
        const widget_picture *picture = &widget->pictures[slot];
        const ofs_point scale = ofs_widget_stretch_part(widget, &picture->sprite->node, picture->size);
        if (slot == CHECK_BACKGROUND) {
            ((cc_check_button *)widget)->background_scale = scale;
        }
    }
}

static void picture_changed(cc_widget *widget, size_t slot) {
    if (slot == CHECK_BACKGROUND) {
        ofs_widget_natural_size_changed(widget, widget->pictures[slot].size);
    }
}

static void copy(cc_widget *widget, cc_widget *model) {
    cc_check_button *button = (cc_check_button *)widget;
    const cc_check_button *original = (cc_check_button *)model;
    ofs_widget_copy_pictures(widget, model);
    ofs_check_button_set_selected(button, original->selected);
    button->zoom_scale = original->zoom_scale;
    button->group = original->group;
}

static cc_check_button *allocate(game *game, const cc_class *kind, const widget_functions *functions) {
    cc_check_button *button = ofs_widget_allocate(game, kind, sizeof *button, functions);
    if (!button) {
        return NULL;
    }
    button->zoom_scale = 0.1f;
    button->background_scale = (ofs_point){1, 1};
    button->widget.pictures = button->pictures;
    for (int slot = 0; slot < CHECK_PICTURE_COUNT; slot++) {
        ofs_widget_add_picture(&button->widget, &button->widget.node, -1, false);
    }
    return ofs_widget_finish_control(&button->widget);
}

#define CHECK_BUTTON_FUNCTIONS(create_function)                                                                        \
    {                                                                                                                  \
        .create = (create_function), .copy = copy, .natural_size = ofs_widget_first_picture_size,                      \
        .place_parts = place_parts, .show_state = show_state, .picture_changed = picture_changed, .clicked = clicked,  \
    }

static cc_widget *create_check_box(game *game) {
    return (cc_widget *)ofs_check_box_create(game);
}

static cc_widget *create_radio_button(game *game) {
    return (cc_widget *)ofs_radio_button_create(game);
}

cc_check_button *ofs_check_box_create(game *game) {
    static const widget_functions functions = CHECK_BUTTON_FUNCTIONS(create_check_box);
    return allocate(game, &ofs_check_box_class, &functions);
}

cc_check_button *ofs_radio_button_create(game *game) {
    static const widget_functions functions = CHECK_BUTTON_FUNCTIONS(create_radio_button);
    return allocate(game, &ofs_radio_button_class, &functions);
}
