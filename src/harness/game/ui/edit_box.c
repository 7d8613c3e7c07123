#include "game/ui/edit_box.h"

#include "game/nodes/label.h"
#include "game/ui/geometry.h"
#include "game/ui/text_field.h"

enum {
    PICTURE_Z = -2,
    PADDING = 5,
    CAPITALS_FLAG = 4,
};

static void notify(cc_edit_box *box, const char *event) {
    ofs_ref_retain(box);
    CALL_HANDLER(game_of_widget(&box->widget), box->handler, TEXT_VALUE(event), OBJECT_VALUE(box));
    ofs_ref_release(box);
}

static void keyboard_changed(cc_widget *widget, bool has_keyboard) {
    ofs_widget_set_state(widget, has_keyboard ? WIDGET_PRESSED : WIDGET_NORMAL);
    notify((cc_edit_box *)widget, has_keyboard ? "began" : "ended");
    if (!has_keyboard && !widget->node.ref.destroyed) {
        notify((cc_edit_box *)widget, "return");
    }
}

static void type(cc_widget *widget, const char *character) {
    cc_edit_box *box = (cc_edit_box *)widget;
    if (*character == '\n') {
        ofs_give_up_keyboard(widget);
    } else if (ofs_edit_input(game_of_widget(widget), &box->string, character, box->max_length)) {
        ofs_widget_invalidate(widget);
        notify(box, "changed");
    }
}

static void clicked(cc_widget *widget) {
    ofs_set_keyboard_owner(game_of_widget(widget), widget);
}

static bool touch(cc_widget *widget, touch_phase phase, cc_touch *touch) {
    bool claimed = ofs_widget_touch(widget, phase, touch);
    if (!claimed) {
        ofs_give_up_keyboard(widget);
    }
    return claimed;
}

static void show_state(cc_widget *widget, widget_state state) {
    size_t shown = state == WIDGET_PRESSED    ? BUTTON_PRESSED
                   : state == WIDGET_DISABLED ? BUTTON_DISABLED
                                              : BUTTON_NORMAL;
    shown = widget->pictures[shown].loaded ? shown : BUTTON_NORMAL;
    for (size_t slot = 0; slot < BUTTON_PICTURE_COUNT; slot++) {
        ofs_widget_show_picture(widget, slot, slot == shown);
    }
}

static void place_parts(cc_widget *widget) {
    const cc_edit_box *box = (cc_edit_box *)widget;
    cc_label *label = widget->label;
    const cc_size size = ofs_cc_node_size(&widget->node);
    bool is_empty = !*or_empty(box->string);
    const edit_box_font *font = is_empty ? &box->placeholder_font : &box->font;
    ofs_widget_cover_with_pictures(widget);
    label->text_color = font->color;
    label->align_x = box->alignment;
    label->align_y = ALIGN_CENTER;
    ofs_label_set_any_font(label, or_empty(font->name), font->size > 0 ? (float)font->size : size.height * 2 / 3);
    ofs_label_set_dimensions(label, (cc_size){larger(size.width - 2 * PADDING, 0), size.height});
    ofs_show_input(label, or_empty(is_empty ? box->placeholder : box->string),
                   box->input_flag == INPUT_PASSWORD && !is_empty ? PASSWORD_BULLET : NULL);
    place_in_middle(&label->node, &widget->node);
}

static void destroy_box(cc_ref *object) {
    cc_edit_box *box = (cc_edit_box *)object;
    ofs_store_text(object->game, &box->string, NULL);
    ofs_store_text(object->game, &box->placeholder, NULL);
    ofs_store_text(object->game, &box->font.name, NULL);
    ofs_store_text(object->game, &box->placeholder_font.name, NULL);
    ofs_handler_drop(object->game, &box->handler);
}

const cc_class ofs_edit_box_class = {.name = "ccui.EditBox", .base = &ofs_widget_class, .destroy = destroy_box};

cc_edit_box *ofs_edit_box_create(game *game, cc_size size) {
    static const widget_functions functions = {
        .create = ofs_widget_create, // The engine's clone is a plain widget too.
        .place_parts = place_parts,
        .show_state = show_state,
        .touch = touch,
        .clicked = clicked,
        .keyboard_changed = keyboard_changed,
        .type = type,
    };
    cc_edit_box *box = ofs_widget_allocate(game, &ofs_edit_box_class, sizeof *box, &functions);
    if (!box) {
        return NULL;
    }
    cc_widget *widget = &box->widget;
    box->font = (edit_box_font){.size = -1, .color = {{255, 255, 255}, 255}};
    box->placeholder_font = (edit_box_font){.size = -1, .color = {{166, 166, 166}, 255}};
    box->max_length = -1;
    box->input_flag = CAPITALS_FLAG;
    widget->pictures = box->pictures;
    for (int slot = 0; slot < BUTTON_PICTURE_COUNT; slot++) {
        ofs_widget_add_picture(widget, &widget->node, PICTURE_Z, true);
    }
    ofs_widget_set_label(widget, ofs_label_create(game));
    ofs_widget_set_scale9(widget, true);
    ofs_cc_node_set_size(&widget->node, size);
    return ofs_widget_finish_control(widget);
}
